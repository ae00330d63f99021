#include "mode/entity_intake.h"

#include "base/text.h"
#include "mode/game.h"
#include "sim/world/vec3.h"

#include <string.h>

/* A text that the mode filled to the brim has no NUL. */
static void copy_text(char target[ZENO_ENTITY_TEXT_CAPACITY], const char text[ZENO_ENTITY_TEXT_CAPACITY])
{
    char ended[ZENO_ENTITY_TEXT_CAPACITY + 1] = "";
    memcpy(ended, text, ZENO_ENTITY_TEXT_CAPACITY);
    zeno_text_copy_plain(target, ZENO_ENTITY_TEXT_CAPACITY, ended);
}

static const char *take_bubble(const zeno_world *world, const zeno_entity *entity, zeno_entity_state *state)
{
    if (!(entity->time_scale >= 0.0 && entity->time_scale <= 1.0))
        return "time_scale";
    if (!(entity->seconds_until_start >= 0.0 && entity->seconds_until_start <= (double)ZENO_MOST_COMMAND_SECONDS))
        return "seconds_until_start";
    if (!(entity->seconds_until_end >= entity->seconds_until_start) ||
        (entity->seconds_until_end > (double)ZENO_MOST_COMMAND_SECONDS && entity->seconds_until_end < ZENO_FOR_EVER))
        return "seconds_until_end";
    zeno_tick next = world->tick + 1;
    uint32_t rate = world->rules.tick_rate;
    state->bubble = state->predicted = true;
    state->effect = (zeno_time_effect){
        .start = next + llround(entity->seconds_until_start * rate),
        .end =
            entity->seconds_until_end >= ZENO_FOR_EVER ? ZENO_NEVER : next + llround(entity->seconds_until_end * rate),
        .scale = zeno_time_scale_of(entity->time_scale),
        .caster = zeno_player_id_of(entity->caster),
        .caster_exempt = entity->caster_exempt,
    };
    return entity->caster == ZENO_NO_CASTER || zeno_world_player(world, state->effect.caster) != NULL ? NULL : "caster";
}

static const char *take_solid(const zeno_world *world, const zeno_entity *entity, zeno_entity_state *state)
{
    state->solid = state->predicted = true;
    state->open_to_teams = entity->open_to_teams;
    if (entity->shape != ZENO_SHAPE_PART)
        return NULL;
    state->part = (uint16_t)entity->part;
    state->extent = (zeno_vector){0};
    return entity->part < world->entities->parts.count ? NULL : "part";
}

const char *zeno_take_entity(const zeno_world *world, const zeno_map *map, const zeno_entity *entity,
                             zeno_entity_state *state)
{
    if (entity == NULL || entity->size < sizeof *entity)
        return "size";
    bool is_carried = entity->carrier != ZENO_NO_CARRIER;
    *state = (zeno_entity_state){
        .id = entity->id,
        .kind = (uint16_t)entity->kind,
        .shape = (uint32_t)entity->shape < UINT8_MAX ? (uint8_t)entity->shape : UINT8_MAX,
        .predicted = entity->predicted,
        .seen_by_all = entity->seen_by_all,
        .disabled = entity->disabled,
        .carrier = zeno_player_id_of(entity->carrier),
        .position = zeno_vector_of_vec3(is_carried ? entity->offset : entity->position),
        .extent = zeno_vector_of_vec3(entity->extent),
        .yaw_degrees = is_carried ? 0.0f : (float)fmod(entity->yaw_degrees, 360.0),
        .vector = zeno_vector_of_vec3(entity->vector),
        .color = entity->color,
        .marker = (uint16_t)entity->marker,
    };
    memcpy(state->fields, entity->fields, sizeof state->fields);
    copy_text(state->name, entity->name);
    copy_text(state->label, entity->label);
    if (entity->kind > UINT16_MAX)
        return "kind";
    if (entity->marker != ZENO_NO_MARKER && entity->marker >= map->marker_count)
        return "marker";
    if (is_carried && zeno_world_player(world, state->carrier) == NULL)
        return "carrier";
    const char *fault = entity->bubble ? take_bubble(world, entity, state) : NULL;
    if (fault == NULL && (entity->solid || entity->shape == ZENO_SHAPE_PART))
        fault = take_solid(world, entity, state);
    return fault != NULL ? fault : zeno_entity_fault(state);
}

void zeno_keep_entity_progress(zeno_entity_state *state, const zeno_entity_state *old, const zeno_world *world)
{
    if (state->solid && old->solid && zeno_entity_path(old, world->entities->parts).count > 0) {
        state->path = old->path;
        state->position = old->position;
        state->yaw_degrees = old->yaw_degrees;
    }
    if (!state->bubble)
        return;
    /* A time that has passed reads as 0 seconds. A bubble that has ended and is given more time starts anew. */
    zeno_tick next = world->tick + 1;
    if (state->effect.end == next && old->effect.end < next)
        state->effect.end = old->effect.end;
    bool starts_anew = old->effect.end < next && state->effect.end > next;
    if (state->effect.start == next && old->effect.start < next && !starts_anew)
        state->effect.start = old->effect.start;
}
