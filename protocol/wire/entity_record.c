#include "wire/entity_record.h"

#include <string.h>

enum {
    INDEX_BITS = 13
};

_Static_assert(ZENO_MOST_ENTITIES == 1 << INDEX_BITS, "every index that can be read names a slot");

static zeno_entity_place code_place(zeno_stream *stream, zeno_entity_place place)
{
    place.position = zeno_code_vector(stream, place.position);
    place.yaw_degrees = zeno_code_float(stream, place.yaw_degrees);
    zeno_stream_require(stream, fabsf(place.yaw_degrees) <= 360.0f);
    return place;
}

static void code_path(zeno_stream *stream, zeno_own_path *path)
{
    path->start = zeno_code_game_time(stream, path->start);
    path->count = (uint8_t)zeno_code_count(stream, path->count, ZENO_MOST_PATH_POINTS + 1);
    path->repeat = zeno_code_flag(stream, path->repeat);
    for (zeno_keyframe *key = path->keyframes; key < path->keyframes + path->count; key++) {
        key->seconds = zeno_code_double(stream, key->seconds);
        key->position = zeno_code_vector(stream, key->position);
        key->yaw_degrees = zeno_code_float(stream, key->yaw_degrees);
        key->ease = zeno_code_flag(stream, key->ease);
    }
}

static void code_effect(zeno_stream *stream, zeno_time_effect *effect)
{
    effect->start = zeno_code_tick(stream, effect->start);
    effect->end = zeno_code_flag(stream, effect->end != ZENO_NEVER) ? zeno_code_tick(stream, effect->end) : ZENO_NEVER;
    effect->scale = zeno_code_count(stream, effect->scale, ZENO_FULL_SPEED);
    effect->caster = zeno_code_player(stream, effect->caster);
    effect->caster_exempt = zeno_code_flag(stream, effect->caster_exempt);
}

void zeno_code_solid_or_bubble(zeno_stream *stream, zeno_entity_state *state)
{
    if (zeno_stream_is_reading(stream))
        memset(&state->part, 0, sizeof *state - offsetof(zeno_entity_state, part));
    state->solid = zeno_code_flag(stream, state->solid);
    if (state->solid) {
        state->part = (uint16_t)zeno_code_count(stream, state->part, UINT16_MAX);
        state->open_to_teams = zeno_code_count(stream, state->open_to_teams, UINT32_MAX);
        code_path(stream, &state->path);
    }
    state->bubble = zeno_code_flag(stream, state->bubble);
    if (state->bubble)
        code_effect(stream, &state->effect);
}

static void code_state(zeno_stream *stream, zeno_entity_state *state, zeno_entity_place place)
{
    state->kind = (uint16_t)zeno_code_count(stream, state->kind, UINT16_MAX);
    state->shape = (uint8_t)zeno_code_bits(stream, state->shape, 2);
    state->predicted = zeno_code_flag(stream, state->predicted);
    state->seen_by_all = zeno_code_flag(stream, state->seen_by_all);
    state->disabled = zeno_code_flag(stream, state->disabled);
    state->carrier = zeno_code_player(stream, state->carrier);
    if (state->carrier != ZENO_NO_PLAYER)
        place = (zeno_entity_place){.position = zeno_code_vector(stream, state->position)};
    state->position = place.position;
    state->yaw_degrees = place.yaw_degrees;
    state->extent = zeno_code_vector(stream, state->extent);
    state->vector = zeno_code_vector(stream, state->vector);
    for (size_t i = 0; i < ZENO_ENTITY_FIELDS; i++)
        state->fields[i] = zeno_code_signed(stream, state->fields[i]);
    state->color = zeno_code_bits(stream, state->color, 24);
    state->marker = (uint16_t)(zeno_code_count(stream, (uint16_t)(state->marker + 1), UINT16_MAX) - 1);
    zeno_code_text(stream, state->name, sizeof state->name);
    zeno_code_text(stream, state->label, sizeof state->label);
    zeno_code_solid_or_bubble(stream, state);
    zeno_stream_require(stream, zeno_entity_fault(state) == NULL);
}

static void code_whole(zeno_stream *stream, zeno_entity_slot *slot, zeno_entity_place place)
{
    uint32_t generation = zeno_code_count(stream, slot->state.id >> 16, UINT16_MAX);
    zeno_stream_require(stream, generation > 0);
    slot->present = true;
    slot->state.id = generation << 16 | zeno_entity_index(slot->state.id);
    code_state(stream, &slot->state, place);
    if (!zeno_code_flag(stream, slot->next_tick != ZENO_NEVER))
        return;
    slot->next_tick = zeno_code_tick(stream, slot->next_tick);
    slot->next.id = slot->state.id;
    code_state(stream, &slot->next,
               code_place(stream, (zeno_entity_place){slot->next.position, slot->next.yaw_degrees}));
}

void zeno_code_entity_record(zeno_stream *stream, zeno_entity_record *record)
{
    zeno_entity_slot *slot = &record->slot;
    if (zeno_stream_is_reading(stream)) {
        memset(record, 0, sizeof *record);
        slot->next_tick = ZENO_NEVER;
    }
    record->form = (zeno_entity_form)zeno_code_bits(stream, record->form, 2);
    zeno_stream_require(stream, record->form <= ZENO_ENTITY_WHOLE);
    slot->state.id |= zeno_code_bits(stream, zeno_entity_index(slot->state.id), INDEX_BITS);
    slot->since = zeno_code_tick(stream, slot->since);
    if (record->form != ZENO_ENTITY_GONE)
        record->place = code_place(stream, record->place);
    if (record->form == ZENO_ENTITY_WHOLE)
        code_whole(stream, slot, record->place);
    zeno_code_bits(stream, 0, (uint32_t)(zeno_stream_size(stream) * 8 - stream->position_bits));
}
