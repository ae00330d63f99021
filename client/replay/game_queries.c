/* What there is to show of a studio's own game at the moment shown, from the game track's rows. */
#include "replay/playback.h"

#include "base/float_mode.h"
#include "base/sized.h"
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
    ZENO_USE_DEFAULT_FLOAT_MODE;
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
        .mount = (uint32_t)row->numbers[ZENO_ROW_PLAYER_MOUNT],
    };
    full.height = fmaxf(full.height, 2.0f * full.radius);
    memcpy(full.vars, &row->numbers[ZENO_ROW_PLAYER_VARS], sizeof full.vars);
    return zeno_sized_copy(details, &full, sizeof full);
}

bool zeno_replay_get_marker(const zeno_replay *replay, uint32_t index, zeno_client_marker *marker)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    return zeno_marker_get(replay->map, index, marker);
}

bool zeno_replay_get_property(const zeno_replay *replay, uint32_t marker, uint32_t index,
                              zeno_client_property *property)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    return zeno_marker_get_property(replay->map, marker, index, property);
}

bool zeno_replay_find_property(const zeno_replay *replay, uint32_t marker, const char *key,
                               zeno_client_property *property)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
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
