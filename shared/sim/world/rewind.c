#include "sim/world/rewind.h"

#include "sim/collision/precise.h"
#include "sim/world/internal.h"

static bool find_mount(const zeno_past *past, uint32_t id, double ticks_before, zeno_placement *placement)
{
    const zeno_entity_state *state = id != ZENO_NO_ENTITY ? past->find_entity(past, id) : NULL;
    if (state == NULL)
        return false;
    zeno_moment moment = past->moment;
    moment.game_time -= ticks_before * past->scale;
    *placement = zeno_entity_placement(state, &moment);
    return true;
}

bool zeno_past_note_mount(const zeno_past *past, zeno_player_id id, uint32_t mount, zeno_history_sample *sample)
{
    const zeno_history_sample *last = past->find_sample(past, id, 1);
    float step = (float)(1.0 / (ZENO_BOARDING_SECONDS * past->moment.tick_rate));
    float share = last->mount_share + (mount != ZENO_NO_ENTITY ? step : -step);
    mount = mount != ZENO_NO_ENTITY ? mount : last->mount;
    zeno_placement placement;
    if (share <= 0.0f || !find_mount(past, mount, 0.0, &placement))
        return false;
    sample->mount = mount;
    sample->mount_share = share < 1.0f ? share : 1.0f;
    sample->feet_on_mount = zeno_precise_rounded(zeno_placement_to_local(&placement, sample->capsule.feet));
    return true;
}

static zeno_position seen_feet(const zeno_past *past, const zeno_history_sample *sample, double ticks_before)
{
    zeno_placement placement;
    if (!find_mount(past, sample->mount, ticks_before, &placement))
        return sample->capsule.feet;
    zeno_position carried = zeno_placement_to_world(&placement, zeno_precise_of(sample->feet_on_mount));
    return zeno_position_between(sample->capsule.feet, carried, (double)sample->mount_share);
}

zeno_capsule_shape zeno_past_capsule(const zeno_past *past, zeno_player_id id, double ticks_before, uint32_t rewind)
{
    double age_ticks = ticks_before + (double)rewind / ZENO_REWIND_STEPS;
    uint32_t whole = (uint32_t)age_ticks;
    const zeno_history_sample *newer = past->find_sample(past, id, whole);
    const zeno_history_sample *older = past->find_sample(past, id, whole + 1);
    zeno_capsule_shape capsule = age_ticks - whole < 0.5 ? newer->capsule : older->capsule;
    capsule.feet = zeno_position_between(rewind > 0 ? seen_feet(past, newer, ticks_before) : newer->capsule.feet,
                                         rewind > 0 ? seen_feet(past, older, ticks_before) : older->capsule.feet,
                                         age_ticks - whole);
    return capsule;
}

static const zeno_history_sample *find_sample(const zeno_past *past, zeno_player_id id, uint32_t age_ticks)
{
    const zeno_world *world = past->context;
    return zeno_history_at(&world->internals->history, id, age_ticks);
}

static const zeno_entity_state *find_entity(const zeno_past *past, uint32_t id)
{
    const zeno_world *world = past->context;
    const zeno_entity_slot *slot = zeno_entities_find(world->entities, id);
    return slot != NULL ? &slot->state : NULL;
}

zeno_past zeno_world_past(const zeno_world *world)
{
    return (zeno_past){find_sample, find_entity, world, zeno_world_moment(world), world->scale};
}

void zeno_world_record_player(zeno_world *world, zeno_player_id id)
{
    uint32_t mount = world->players[id].body.character.mount;
    zeno_history_sample *sample = zeno_history_record(&world->internals->history, id, zeno_world_capsule(world, id));
    if (mount == ZENO_NO_ENTITY && !world->internals->has_had_riders)
        return;
    zeno_past past = zeno_world_past(world);
    world->internals->has_had_riders |= zeno_past_note_mount(&past, id, mount, sample);
}

double zeno_world_seen_reach(const zeno_world *world, zeno_player_id id, uint32_t age_ticks)
{
    const zeno_history *history = &world->internals->history;
    const zeno_history_sample *now = zeno_history_at(history, id, 0);
    double reach = now->travelled - zeno_history_at(history, id, age_ticks)->travelled;
    if (!world->internals->has_had_riders)
        return reach;
    zeno_past past = zeno_world_past(world);
    double shift = 0.0;
    for (uint32_t age = 0; age <= age_ticks; age++) {
        const zeno_history_sample *sample = zeno_history_at(history, id, age);
        for (int ticks_before = 0; sample->mount != ZENO_NO_ENTITY && ticks_before <= 1; ticks_before++)
            shift = fmax(shift, (double)zeno_vector_length(zeno_position_offset(
                                    sample->capsule.feet, seen_feet(&past, sample, ticks_before))));
    }
    return reach + shift;
}
