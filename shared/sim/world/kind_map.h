/* Arrow kinds and skills are numbered by their place in the rules, so adding or removing one renumbers others. A kind
 * map gives the new number of each old kind, which it finds by name. */
#ifndef ZENO_SIM_WORLD_KIND_MAP_H
#define ZENO_SIM_WORLD_KIND_MAP_H

#include "sim/rules.h"
#include "sim/ticks.h"

#define ZENO_NO_KIND UINT8_MAX

/* By old number; ZENO_NO_KIND for one that the new rules lack. */
typedef struct zeno_kind_map {
    uint8_t arrows[ZENO_MOST_ARROW_KINDS];
    uint8_t skills[ZENO_MOST_SKILLS];
} zeno_kind_map;

zeno_kind_map zeno_kind_map_between(const zeno_rules *old, const zeno_rules *rules);

/* Moves each kind's time to its new place. A new kind gets 0. */
void zeno_kind_map_move_cooldowns(const zeno_kind_map *map, zeno_game_time arrows[ZENO_MOST_ARROW_KINDS],
                                  zeno_tick skills[ZENO_MOST_SKILLS]);

#endif
