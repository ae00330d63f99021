/* Players as a shooter saw them. A client draws other players in the past and movers in the present, so a rider is
 * rewound in the frame of its mover. */
#include "sim/world/internal.h"

#include "sim/collision/precise.h"

static bool find_mount(const zeno_world *world, uint32_t id, double ticks_before, zeno_placement *placement)
{
    const zeno_entity_slot *slot = id != ZENO_NO_ENTITY ? zeno_entities_find(world->entities, id) : NULL;
    if (slot == NULL)
        return false;
    zeno_moment moment = zeno_world_moment(world);
    moment.game_time -= ticks_before * world->scale;
    *placement = zeno_entity_placement(&slot->state, &moment);
    return true;
}

void zeno_world_record_player(zeno_world *world, zeno_player_id id)
{
    const zeno_character *character = &world->players[id].body.character;
    zeno_history_sample *sample = zeno_history_record(&world->internals->history, id, zeno_world_capsule(world, id));
    zeno_placement placement;
    if (!find_mount(world, character->mount, 0.0, &placement))
        return;
    sample->mount = character->mount;
    sample->feet_on_mount = zeno_precise_rounded(zeno_placement_to_local(&placement, character->position));
    world->internals->has_had_riders = true;
}

static zeno_position seen_feet(const zeno_world *world, const zeno_history_sample *sample, double ticks_before)
{
    zeno_placement placement;
    return find_mount(world, sample->mount, ticks_before, &placement)
               ? zeno_placement_to_world(&placement, zeno_precise_of(sample->feet_on_mount))
               : sample->capsule.feet;
}

zeno_capsule_shape zeno_world_seen_capsule(const zeno_world *world, zeno_player_id id, double ticks_before,
                                           uint32_t rewind)
{
    double age_ticks = ticks_before + (double)rewind / ZENO_REWIND_STEPS;
    uint32_t whole = (uint32_t)age_ticks;
    const zeno_history_sample *newer = zeno_history_at(&world->internals->history, id, whole);
    const zeno_history_sample *older = zeno_history_at(&world->internals->history, id, whole + 1);
    zeno_capsule_shape capsule = age_ticks - whole < 0.5 ? newer->capsule : older->capsule;
    capsule.feet = zeno_position_between(rewind > 0 ? seen_feet(world, newer, ticks_before) : newer->capsule.feet,
                                         rewind > 0 ? seen_feet(world, older, ticks_before) : older->capsule.feet,
                                         age_ticks - whole);
    return capsule;
}

double zeno_world_seen_reach(const zeno_world *world, zeno_player_id id, uint32_t age_ticks)
{
    const zeno_history *history = &world->internals->history;
    const zeno_history_sample *now = zeno_history_at(history, id, 0);
    double reach = now->travelled - zeno_history_at(history, id, age_ticks)->travelled;
    double shift = 0.0;
    for (uint32_t age = 0; world->internals->has_had_riders && age <= age_ticks; age++) {
        const zeno_history_sample *sample = zeno_history_at(history, id, age);
        for (int ticks_before = 0; sample->mount != ZENO_NO_ENTITY && ticks_before <= 1; ticks_before++)
            shift = fmax(shift, (double)zeno_vector_length(zeno_position_offset(
                                    sample->capsule.feet, seen_feet(world, sample, ticks_before))));
    }
    return reach + shift;
}
