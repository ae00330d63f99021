#include "base/file.h"
#include "host/parts/map_change.h"
#include "host/parts/parts.h"

#include <stdlib.h>

static bool choose_mode(zeno_server *server, zeno_error *error)
{
    zeno_game_mode *chosen = server->game_mode = malloc(sizeof *chosen);
    if (chosen == NULL)
        return zeno_fail(error, "out of memory");
    /* Before the files are loaded, so that no change goes unseen. Loading says what is wrong with them. */
    (void)zeno_mode_digests_take(&server->mode_digests, &server->settings, error);
    if (!zeno_game_mode_open(chosen, server->configuration.linked.mode, &server->settings, server->loaded_map->map,
                             error))
        return false;
    server->playing.mode = chosen->mode;
    server->playing.mode_config = chosen->config;
    return true;
}

static bool name_game(zeno_server *server, zeno_error *error)
{
    (void)error;
    const zeno_mode *mode = server->game_mode->mode;
    if (mode != zeno_free_for_all() && mode->name != NULL)
        zeno_log(&server->logger, ZENO_LOG_INFO, "the game mode is \"%.64s\"", mode->name);
    const zeno_step *step = server->playing.step;
    if (step != NULL)
        zeno_log(&server->logger, ZENO_LOG_INFO, "the step is \"%s\", with the hash %s", step->name, step->source_hash);
    return true;
}

static void tell_mode(void *context, const zeno_error *failure)
{
    zeno_server *server = context;
    if (failure != NULL)
        zeno_match_deny_map(server->match, failure->message);
}

static void fetch_wanted_map(zeno_server *server, zeno_nanoseconds now)
{
    (void)now;
    const char *wanted = zeno_match_wanted_map(server->match);
    if (wanted == NULL || server->map_change != NULL)
        return;
    const char *config = server->settings.mode_config;
    char path[ZENO_PATH_CAPACITY] = "";
    zeno_error error;
    if (wanted[0] != '\0' && !zeno_file_resolve(config[0] != '\0' ? config : NULL, wanted, path, sizeof path))
        zeno_match_deny_map(server->match, "the map's path is too long");
    else if (!zeno_map_change_begin(server, path, NULL, (zeno_completion){tell_mode, server}, &error))
        tell_mode(server, &error);
}

static void close_mode(zeno_server *server)
{
    if (server->game_mode != NULL)
        zeno_game_mode_close(server->game_mode);
    free(server->game_mode);
}

const zeno_server_part ZENO_MODE_PART = {
    .prepare = choose_mode,
    .start = name_game,
    .after_tick = fetch_wanted_map,
    .close = close_mode,
};
