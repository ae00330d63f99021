#include "sim/world/internal.h"

bool zeno_world_cast(zeno_world *world, zeno_tick tick, uint8_t skill, zeno_player_id caster)
{
    if (!zeno_timeline_schedule(&world->timeline, &world->rules, tick, skill, caster))
        return false;
    zeno_world_add_event(world, ZENO_EVENT_CAST, caster)->kind = skill;
    return true;
}

static zeno_refusal check_cast(const zeno_world *world, const zeno_timeline *before, zeno_tick tick, zeno_player_id id,
                               uint8_t skill)
{
    const zeno_player *player = &world->players[id];
    if (skill >= world->rules.skill_count)
        return ZENO_REFUSAL_UNKNOWN_KIND;
    if (!zeno_body_can_act(&player->body, zeno_timeline_scale(before, tick, id)) ||
        (player->body.blocked_skills >> skill & 1))
        return ZENO_REFUSAL_CANNOT_ACT;
    if (tick < player->skills_ready[skill] || tick < world->timeline.casts_allowed_from)
        return ZENO_REFUSAL_COOLDOWN;
    return ZENO_REFUSAL_NONE;
}

bool zeno_world_may_cast(const zeno_world *world, zeno_player_id id, uint8_t skill)
{
    return check_cast(world, &world->timeline, world->tick + 1, id, skill) == ZENO_REFUSAL_NONE;
}

static zeno_refusal try_cast(zeno_world *world, const zeno_timeline *before, zeno_player_id id, const zeno_input *input)
{
    zeno_player *player = &world->players[id];
    uint8_t skill = input->skill;
    zeno_refusal refusal = check_cast(world, before, world->tick, id, skill);
    if (refusal != ZENO_REFUSAL_NONE)
        return refusal;
    if (input->cast_vetoed)
        return ZENO_REFUSAL_VETOED;
    if (!zeno_world_cast(world, world->tick, skill, id))
        return ZENO_REFUSAL_NO_ROOM;

    player->skills_ready[skill] =
        world->tick + zeno_ticks_of(world->rules.skills[skill].cooldown_seconds, world->rules.tick_rate);
    world->internals->first_caster = (zeno_player_id)(id + 1);
    return ZENO_REFUSAL_NONE;
}

/* Casts are tried from the id after the last winner's, so no id always wins a tie. */
void zeno_world_take_casts(zeno_world *world, const zeno_input *inputs)
{
    /* A cast with no wind-up must not freeze those who pressed on the same tick. */
    const zeno_timeline before = world->timeline;
    uint32_t place = 0;
    while (place < world->present_count && world->present[place] < world->internals->first_caster)
        place++;

    for (uint32_t turn = 0; turn < world->present_count; turn++, place++) {
        zeno_player_id id = world->present[place < world->present_count ? place : place - world->present_count];
        if (!inputs[id].cast)
            continue;
        zeno_refusal refusal = try_cast(world, &before, id, &inputs[id]);
        if (refusal != ZENO_REFUSAL_NONE) {
            zeno_event *event = zeno_world_add_event(world, ZENO_EVENT_CAST_REFUSED, id);
            event->kind = inputs[id].skill;
            event->refusal = refusal;
        }
    }
}

void zeno_world_announce_time_effects(zeno_world *world)
{
    for (uint32_t index = 0; index < world->timeline.effect_count; index++) {
        const zeno_time_effect *effect = &world->timeline.effects[index];
        if (effect->start == world->tick)
            zeno_world_add_event(world, ZENO_EVENT_TIME_EFFECT_START, effect->caster)->kind = effect->skill;
        if (effect->end == world->tick)
            zeno_world_add_event(world, ZENO_EVENT_TIME_EFFECT_END, effect->caster)->kind = effect->skill;
    }
}
