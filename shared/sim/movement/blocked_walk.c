/* To find that a corner is no step takes dozens of sweeps, and a player who pushes into it asks again on every tick. */
#include "sim/movement/controller.h"

#include <string.h>

_Static_assert(sizeof(zeno_walk_start) == sizeof(uint64_t) + sizeof(zeno_position) + 5 * sizeof(zeno_vector) +
                                              sizeof(zeno_movement_rules) + 5 * sizeof(float),
               "starts are compared as bytes, so they must have no padding");

static zeno_walk_start start_of(const zeno_controller *controller, zeno_vector velocity)
{
    const zeno_character *character = controller->character;
    return (zeno_walk_start){
        .map = controller->context->collision->identity,
        .position = character->position,
        .velocity = velocity,
        .velocity_remainder = character->velocity_remainder,
        .mean_velocity = controller->mean_velocity,
        .wished_velocity = controller->wished_velocity,
        .ground_normal = character->ground_normal,
        .rim_drop = character->rim_drop,
        .dt_seconds = controller->dt_seconds,
        .tick_rate = controller->context->tick_rate,
        .in_control = controller->in_control,
        .slowed = controller->slowed,
        .rules = controller->context->rules,
    };
}

/* Bits are compared, since the two zeros are equal and yet may lead to different results. */
static bool repeats_blocked_walk(const zeno_controller *controller)
{
    zeno_walk_start start = start_of(controller, controller->character->velocity);
    return memcmp((const void *)&start, (const void *)&controller->cache->blocked_walk, sizeof start) == 0;
}

void zeno_walk_unless_blocked(zeno_controller *controller)
{
    zeno_character *character = controller->character;
    zeno_move_cache *cache = controller->capsule.solids == NULL ? controller->cache : NULL;
    if (cache != NULL && cache->was_blocked && repeats_blocked_walk(controller)) {
        character->velocity = (zeno_vector){0};
        return;
    }
    zeno_vector velocity = character->velocity;
    bool is_blocked = !zeno_walk(controller, controller->dt_seconds);
    if (cache == NULL)
        return;
    cache->was_blocked = is_blocked;
    if (is_blocked)
        cache->blocked_walk = start_of(controller, velocity);
}
