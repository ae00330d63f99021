#include "host/parts/mode_change.h"

#include <stdlib.h>
#include <string.h>

bool zeno_mode_change_prepare(zeno_server *server, const zeno_settings *settings, zeno_error *error)
{
    zeno_mode_digests digests;
    if (!zeno_mode_digests_take(&digests, settings, error))
        return false;
    if (memcmp(&digests, &server->mode_digests, sizeof digests) == 0)
        return true;
    if (!zeno_check_is_ordinary(settings->mode_config, error))
        return false;
    zeno_game_mode *next = server->next_mode = malloc(sizeof *next);
    server->next_mode_digests = digests;
    if (next == NULL)
        return zeno_fail(error, "out of memory");
    if (!zeno_game_mode_load(next, server->configuration.linked.mode, settings->mode, settings->mode_config, error))
        return false;
    bool is_stale = memcmp(digests.library, server->mode_digests.library, sizeof digests.library) != 0 &&
                    next->library.file.handle == server->game_mode->library.file.handle;
    return !is_stale ||
           zeno_fail(error, "%s: this system cannot load a library from memory, so a new one takes a restart",
                     settings->mode);
}

bool zeno_mode_change_commit(zeno_server *server, const zeno_settings *settings, const zeno_loaded_map *loaded,
                             zeno_error *error)
{
    zeno_game_mode *next = server->next_mode;
    /* Only the config's own map need lead the mode to every key of its config. */
    bool is_first_map = strcmp(loaded->path, settings->map) == 0;
    if ((is_first_map && !zeno_game_mode_try(next, settings, loaded->map, error)) ||
        !zeno_match_change_mode(server->match, next->mode, next->config, loaded->map, error))
        return false;
    server->next_mode = server->game_mode;
    server->game_mode = next;
    server->mode_digests = server->next_mode_digests;
    zeno_mode_change_end(server);
    zeno_log(&server->logger, ZENO_LOG_INFO, "reloaded the game mode \"%.64s\", and the match starts afresh",
             next->mode->name != NULL ? next->mode->name : "");
    return true;
}

void zeno_mode_change_end(zeno_server *server)
{
    if (server->next_mode != NULL)
        zeno_game_mode_close(server->next_mode);
    free(server->next_mode);
    server->next_mode = NULL;
}
