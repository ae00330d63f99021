#include "sim/world/internal.h"

#include "base/bit_set.h"

#include <string.h>

static const uint32_t BUBBLE_COLOR = 0x7FD4FF;

/* The first bubble from `index` on, or NULL. */
static const zeno_entity_state *next_bubble(const zeno_entities *entities, uint32_t *index)
{
    if (entities->bubble_count == 0 ||
        !zeno_bit_set_find(entities->bubbles, zeno_bit_set_words(entities->limit), index))
        return NULL;
    return &entities->slots[(*index)++].state;
}

void zeno_world_find_bubbles(const zeno_world *world, zeno_tick tick, zeno_bubbles *bubbles)
{
    bubbles->count = 0;
    uint32_t index = 0;
    for (const zeno_entity_state *state; (state = next_bubble(world->entities, &index)) != NULL;)
        zeno_bubbles_add(bubbles, state, &world->timeline, tick);
}

void zeno_world_remove_old_bubbles(zeno_world *world)
{
    zeno_tick forgotten = world->tick - zeno_ticks_of(ZENO_BUBBLE_LINGER_SECONDS, world->rules.tick_rate);
    uint32_t index = 0;
    for (const zeno_entity_state *state; (state = next_bubble(world->entities, &index)) != NULL;)
        if (zeno_bubble_has_ended(state, forgotten))
            zeno_entities_remove(world->entities, state->id, world->tick);
}

zeno_time_scale zeno_world_scale_ahead(const zeno_world *world, zeno_tick tick, zeno_player_id id)
{
    zeno_bubbles bubbles;
    zeno_world_find_bubbles(world, tick, &bubbles);
    return zeno_bubbles_scale(&bubbles, world->players[id].body.character.position, id,
                              zeno_timeline_scale(&world->timeline, tick, id));
}

/* It has its skill's name, by which clients know whose cooldown it started. */
static bool add_bubble(zeno_world *world, zeno_tick tick, uint8_t skill, zeno_player_id caster)
{
    if (caster == ZENO_NO_PLAYER || world->entities->bubble_count >= ZENO_MOST_BUBBLES)
        return false;
    const zeno_skill_rules *kind = &world->rules.skills[skill];
    zeno_entity_state state = {
        .predicted = true,
        .bubble = true,
        .carrier = ZENO_NO_PLAYER,
        .position = zeno_position_offset((zeno_position){0}, world->players[caster].body.character.position),
        .extent = {2.0f * kind->radius, 2.0f * kind->radius, 2.0f * kind->radius},
        .color = BUBBLE_COLOR,
        .marker = ZENO_STATE_NO_MARKER,
        .effect = zeno_time_effect_of(&world->rules, tick, skill, caster),
    };
    state.effect.skill = 0;
    memcpy(state.name, kind->name, strlen(kind->name));
    return zeno_entity_fault(&state) == NULL && zeno_entities_add(world->entities, &state, tick) != ZENO_NO_ENTITY;
}

bool zeno_world_cast(zeno_world *world, zeno_tick tick, uint8_t skill, zeno_player_id caster)
{
    if (world->rules.skills[skill].radius > 0.0f
            ? !add_bubble(world, tick, skill, caster)
            : !zeno_timeline_schedule(&world->timeline, &world->rules, tick, skill, caster))
        return false;
    zeno_world_add_event(world, ZENO_EVENT_CAST, caster)->kind = skill;
    return true;
}

static zeno_refusal check_cast(const zeno_world *world, zeno_time_scale scale, zeno_tick tick, zeno_player_id id,
                               uint8_t skill)
{
    const zeno_player *player = &world->players[id];
    if (skill >= world->rules.skill_count)
        return ZENO_REFUSAL_UNKNOWN_KIND;
    if (!zeno_body_can_act(&player->body, scale) || (player->body.blocked_skills >> skill & 1))
        return ZENO_REFUSAL_CANNOT_ACT;
    bool is_global = world->rules.skills[skill].radius == 0.0f;
    if (tick < player->skills_ready[skill] || (is_global && tick < world->timeline.casts_allowed_from))
        return ZENO_REFUSAL_COOLDOWN;
    return ZENO_REFUSAL_NONE;
}

bool zeno_world_may_cast(const zeno_world *world, zeno_player_id id, uint8_t skill)
{
    zeno_tick tick = world->tick + 1;
    return check_cast(world, zeno_world_scale_ahead(world, tick, id), tick, id, skill) == ZENO_REFUSAL_NONE;
}

static zeno_refusal try_cast(zeno_world *world, const zeno_timeline *before, zeno_player_id id, const zeno_input *input)
{
    zeno_player *player = &world->players[id];
    uint8_t skill = input->skill;
    zeno_time_scale scale = zeno_bubbles_scale(&world->internals->bubbles, player->body.character.position, id,
                                               zeno_timeline_scale(before, world->tick, id));
    zeno_refusal refusal = check_cast(world, scale, world->tick, id, skill);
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
    zeno_world_find_bubbles(world, world->tick, &world->internals->bubbles);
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
