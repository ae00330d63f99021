/* What there is to show of a studio's own game at the moment shown, from the game track's rows. */
#include "replay/playback.h"

#include "base/sized.h"
#include "base/text.h"
#include "library/maps/maps.h"
#include "sim/world/entity.h"

#include <string.h>

static float length_or(int32_t recorded, float otherwise)
{
    return recorded > 0 ? (float)recorded / ZENO_VIEW_UNITS_PER_METRE : otherwise;
}

static const zeno_row *player_row(const zeno_replay *replay, uint32_t id)
{
    bool is_present =
        id < ZENO_MOST_PLAYER_IDS && zeno_view_find(&replay->before.frame.lists[ZENO_VIEW_PLAYERS], id) != NULL;
    return is_present ? &replay->game.rows[ZENO_ROW_FIRST_PLAYER + id] : NULL;
}

bool zeno_replay_get_details(const zeno_replay *replay, uint32_t id, zeno_client_player_details *details)
{
    const zeno_row *row = player_row(replay, id);
    if (row == NULL)
        return false;
    zeno_replay_status status = zeno_replay_get_status(replay);
    zeno_client_player_details full = {
        .radius = length_or(row->numbers[ZENO_ROW_PLAYER_RADIUS], status.capsule_radius),
        .height = length_or(row->numbers[ZENO_ROW_PLAYER_HEIGHT], status.capsule_height),
        .known_vars = (1U << ZENO_STEP_VARS) - 1,
        .allowed_arrows = ~(uint32_t)row->numbers[ZENO_ROW_PLAYER_BLOCKED_ARROWS],
        .allowed_skills = ~(uint32_t)row->numbers[ZENO_ROW_PLAYER_BLOCKED_SKILLS],
    };
    full.height = fmaxf(full.height, 2.0f * full.radius);
    memcpy(full.vars, &row->numbers[ZENO_ROW_PLAYER_VARS], sizeof full.vars);
    return zeno_sized_copy(details, &full, sizeof full);
}

static zeno_vector vector_of(const int32_t numbers[3])
{
    return zeno_position_offset((zeno_position){0}, zeno_replay_position_of(numbers));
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
        .position = vector_of(&numbers[ZENO_ROW_ENTITY_POSITION]),
        .extent = vector_of(&numbers[ZENO_ROW_ENTITY_EXTENT]),
        .yaw_degrees = (float)numbers[ZENO_ROW_ENTITY_YAW] / ZENO_VIEW_UNITS_PER_DEGREE,
        .vector = vector_of(&numbers[ZENO_ROW_ENTITY_VECTOR]),
        .color = (uint32_t)numbers[ZENO_ROW_ENTITY_COLOR],
        .marker =
            numbers[ZENO_ROW_ENTITY_MARKER] < 0 ? ZENO_STATE_NO_MARKER : (uint16_t)numbers[ZENO_ROW_ENTITY_MARKER],
    };
    memcpy(state.fields, &numbers[ZENO_ROW_ENTITY_FIELDS], sizeof state.fields);
    zeno_text_copy_plain(state.name, sizeof state.name, row->name);
    zeno_text_copy_plain(state.label, sizeof state.label, row->text);
    return zeno_entity_of_state(&state, &(zeno_moment){0}, zeno_position_of(carrier.position), carrier.yaw_degrees);
}

size_t zeno_replay_get_entities(const zeno_replay *replay, zeno_entity *entities, size_t capacity)
{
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

bool zeno_replay_get_marker(const zeno_replay *replay, uint32_t index, zeno_client_marker *marker)
{
    return zeno_marker_get(replay->map, index, marker);
}

bool zeno_replay_get_property(const zeno_replay *replay, uint32_t marker, uint32_t index,
                              zeno_client_property *property)
{
    return zeno_marker_get_property(replay->map, marker, index, property);
}

bool zeno_replay_find_property(const zeno_replay *replay, uint32_t marker, const char *key,
                               zeno_client_property *property)
{
    return zeno_marker_find_property(replay->map, marker, key, property);
}

const char *zeno_replay_get_match_text(const zeno_replay *replay)
{
    return replay->game.rows[ZENO_ROW_MATCH].text;
}

const char *zeno_replay_get_player_text(const zeno_replay *replay, uint32_t id)
{
    const zeno_row *row = player_row(replay, id);
    return row != NULL ? row->text : "";
}

bool zeno_replay_next_game_event(zeno_replay *replay, zeno_game_event *event)
{
    zeno_game_cursor *game = &replay->game;
    if (game->events_taken == game->events_added ||
        !zeno_sized_copy(event, &game->events[game->events_taken % ZENO_CLIENT_MOST_EVENTS], sizeof *event))
        return false;
    game->events_taken++;
    return true;
}
