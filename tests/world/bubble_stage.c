#include "world/bubble_stage.h"

zeno_rules bubble_rules(void)
{
    zeno_rules rules = zeno_rules_default();
    for (uint32_t skill = 0; skill < rules.skill_count; skill++)
        rules.skills[skill].radius = 5;
    return rules;
}

uint32_t stage_add_bubble(test_stage *stage, float x, float radius, double scale, zeno_tick ticks)
{
    zeno_tick next = stage->world->tick + 1;
    zeno_entity_state bubble = {
        .predicted = true,
        .bubble = true,
        .carrier = ZENO_NO_PLAYER,
        .position = {x, (float)CHEST, 0},
        .extent = {2 * radius, 2 * radius, 2 * radius},
        .effect = {.start = next, .end = next + ticks, .scale = zeno_time_scale_of(scale), .caster = ZENO_NO_PLAYER},
    };
    return zeno_entities_add(stage->world->entities, &bubble, next);
}
