/* What a match does for its game mode, beyond the world. */
#include "match/state.h"

#include <assert.h>
#include <string.h>

static_assert(ZENO_GAME_MOST_MESSAGE_BYTES == ZENO_MOST_GAME_MESSAGE_BYTES, "the public header repeats this number");

static void introduce(void *context, zeno_player_id id, zeno_game_player *player)
{
    const zeno_seat *seat = &((const zeno_match *)context)->seats[id];
    player->name = seat->name;
    player->token_id = seat->pass.identity;
    player->is_bot = seat->is_bot;
}

static bool send_message(void *context, zeno_player_id id, const void *bytes, size_t size)
{
    return zeno_bulletins_send_game_message(context, id, bytes, size);
}

static bool want_map(void *context, const char *path)
{
    zeno_match *match = context;
    size_t size = strlen(path) + 1;
    if (match->wants_map || size > sizeof match->wanted_map)
        return false;
    memcpy(match->wanted_map, path, size);
    match->wants_map = true;
    return true;
}

static void log_line(void *context, const char *line)
{
    zeno_match *match = context;
    if (zeno_log_limit_allows(&match->mode_log, &match->options.logger, match->now))
        zeno_log(&match->options.logger, ZENO_LOG_INFO, "mode: %s", line);
}

zeno_mode_host zeno_mode_host_of(zeno_match *match)
{
    return (zeno_mode_host){match, introduce, send_message, want_map, log_line};
}

const char *zeno_match_wanted_map(const zeno_match *match)
{
    return match->wants_map ? match->wanted_map : NULL;
}

void zeno_match_deny_map(zeno_match *match, const char *reason)
{
    if (!match->wants_map)
        return;
    match->wants_map = false;
    zeno_referee_map_failed(match->referee, reason);
}
