#include "sim/world/kind_map.h"

#include <string.h>

zeno_kind_map zeno_kind_map_between(const zeno_rules *old, const zeno_rules *rules)
{
    zeno_kind_map map;
    memset(&map, ZENO_NO_KIND, sizeof map);
    for (uint32_t from = 0; from < old->arrow_kind_count; from++)
        for (uint32_t to = 0; to < rules->arrow_kind_count; to++)
            if (strcmp(old->arrows[from].name, rules->arrows[to].name) == 0)
                map.arrows[from] = (uint8_t)to;
    for (uint32_t from = 0; from < old->skill_count; from++)
        for (uint32_t to = 0; to < rules->skill_count; to++)
            if (strcmp(old->skills[from].name, rules->skills[to].name) == 0)
                map.skills[from] = (uint8_t)to;
    return map;
}

void zeno_kind_map_move_cooldowns(const zeno_kind_map *map, zeno_game_time arrows[ZENO_MOST_ARROW_KINDS],
                                  zeno_tick skills[ZENO_MOST_SKILLS])
{
    zeno_game_time moved_arrows[ZENO_MOST_ARROW_KINDS] = {0};
    zeno_tick moved_skills[ZENO_MOST_SKILLS] = {0};
    for (uint32_t kind = 0; kind < ZENO_MOST_ARROW_KINDS; kind++)
        if (map->arrows[kind] != ZENO_NO_KIND)
            moved_arrows[map->arrows[kind]] = arrows[kind];
    for (uint32_t skill = 0; skill < ZENO_MOST_SKILLS; skill++)
        if (map->skills[skill] != ZENO_NO_KIND)
            moved_skills[map->skills[skill]] = skills[skill];
    memcpy(arrows, moved_arrows, sizeof moved_arrows);
    memcpy(skills, moved_skills, sizeof moved_skills);
}
