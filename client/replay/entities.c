/* The entities at the moment shown, from the game track's rows. */
#include "replay/movers.h"

#include "base/float_mode.h"
#include "base/text.h"
#include "library/output/output.h"

#include <string.h>

static void describe_bubble(zeno_entity *entity, const int32_t *numbers, double now_seconds)
{
    double end = zeno_row_seconds(&numbers[ZENO_ROW_ENTITY_END]);
    entity->bubble = true;
    entity->time_scale = fmin(fmax((double)numbers[ZENO_ROW_BUBBLE_TIME_SCALE] / ZENO_VIEW_ONE, 0.0), 1.0);
    entity->caster = numbers[ZENO_ROW_BUBBLE_CASTER] < 0 ? ZENO_NO_CASTER : (uint32_t)numbers[ZENO_ROW_BUBBLE_CASTER];
    entity->caster_exempt = (numbers[ZENO_ROW_ENTITY_FLAGS] & ZENO_ROW_CASTER_EXEMPT) != 0;
    entity->seconds_until_start = fmax(zeno_row_seconds(&numbers[ZENO_ROW_ENTITY_START]) - now_seconds, 0.0);
    entity->seconds_until_end = end >= ZENO_ROW_NEVER ? ZENO_FOR_EVER : fmax(end - now_seconds, 0.0);
}

static zeno_entity entity_of(const zeno_replay *replay, uint32_t index)
{
    const zeno_row *row = &replay->game.rows[ZENO_ROW_FIRST_ENTITY + index];
    const int32_t *numbers = row->numbers;
    zeno_client_player carrier = {0};
    bool is_carried = zeno_replay_get_player(replay, zeno_replay_id_of(numbers[ZENO_ROW_ENTITY_CARRIER]), &carrier);
    zeno_entity_state state = {
        .id = (uint32_t)numbers[ZENO_ROW_ENTITY_GENERATION] << 16 | index,
        .kind = (uint16_t)numbers[ZENO_ROW_ENTITY_KIND],
        .shape = (numbers[ZENO_ROW_ENTITY_FLAGS] & ZENO_ROW_BOX) != 0 ? ZENO_SHAPE_BOX : ZENO_SHAPE_SPHERE,
        .predicted = (numbers[ZENO_ROW_ENTITY_FLAGS] & ZENO_ROW_PREDICTED) != 0,
        .seen_by_all = (numbers[ZENO_ROW_ENTITY_FLAGS] & ZENO_ROW_SEEN_BY_ALL) != 0,
        .carrier = is_carried ? zeno_player_id_of(carrier.id) : ZENO_NO_PLAYER,
        .position = zeno_replay_vector_of(&numbers[ZENO_ROW_ENTITY_POSITION]),
        .extent = zeno_replay_vector_of(&numbers[ZENO_ROW_ENTITY_EXTENT]),
        .yaw_degrees = (float)numbers[ZENO_ROW_ENTITY_YAW] / ZENO_VIEW_UNITS_PER_DEGREE,
        .vector = zeno_replay_vector_of(&numbers[ZENO_ROW_ENTITY_VECTOR]),
        .color = (uint32_t)numbers[ZENO_ROW_ENTITY_COLOR],
        .marker =
            numbers[ZENO_ROW_ENTITY_MARKER] < 0 ? ZENO_STATE_NO_MARKER : (uint16_t)numbers[ZENO_ROW_ENTITY_MARKER],
    };
    memcpy(state.fields, &numbers[ZENO_ROW_ENTITY_FIELDS], sizeof state.fields);
    zeno_text_copy_plain(state.name, sizeof state.name, row->name);
    zeno_text_copy_plain(state.label, sizeof state.label, row->text);
    zeno_replay_describe_mover(replay, index, &state);
    zeno_moment moment = {.parts = replay->map->parts, .tick_rate = replay->heading.tick_rate};
    zeno_entity entity = zeno_entity_of_state(&state, &moment, zeno_position_of(carrier.position), carrier.yaw_degrees);
    entity.has_path = (numbers[ZENO_ROW_ENTITY_FLAGS] & ZENO_ROW_HAS_PATH) != 0;
    if ((numbers[ZENO_ROW_ENTITY_FLAGS] & ZENO_ROW_BUBBLE) != 0)
        describe_bubble(&entity, numbers, replay->tick / replay->heading.tick_rate);
    return entity;
}

size_t zeno_replay_get_entities(const zeno_replay *replay, zeno_entity *entities, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    uint32_t size = capacity > 0 ? entities->size : 0;
    size_t count = 0;
    for (uint32_t index = 0; ZENO_ROW_FIRST_ENTITY + index < replay->game.row_limit; index++) {
        if (replay->game.rows[ZENO_ROW_FIRST_ENTITY + index].numbers[ZENO_ROW_ENTITY_GENERATION] == 0)
            continue;
        if (count < capacity && size >= sizeof size) {
            zeno_entity entity = entity_of(replay, index);
            entity.size = size;
            memcpy((uint8_t *)entities + count * size, &entity, size < sizeof entity ? size : sizeof entity);
        }
        count++;
    }
    return count;
}
