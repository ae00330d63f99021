#include "host/map_change.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct zeno_map_change {
    uv_work_t work;
    zeno_server *server;
    zeno_map_change_ended *ended;
    zeno_settings settings; /* only for its `map` */
    zeno_map *map;
    zeno_error error;
} zeno_map_change;

static void load(uv_work_t *work)
{
    zeno_map_change *change = work->data;
    change->map = zeno_configuration_load_map(&change->settings, &change->error);
}

static void finish(uv_work_t *work, int status)
{
    (void)status; /* The work is never cancelled. */
    zeno_map_change *change = work->data;
    zeno_server *server = change->server;
    const char *path = change->settings.map;
    bool changed = change->map != NULL && zeno_match_change_map(server->match, change->map, &change->error);
    zeno_map_destroy(changed ? server->map : change->map);
    if (changed) {
        server->map = change->map;
        memcpy(server->settings.map, path, sizeof server->settings.map);
        zeno_log(&server->logger, ZENO_LOG_INFO, "the map is now %s", path[0] != '\0' ? path : "the built-in arena");
    } else {
        zeno_log(&server->logger, ZENO_LOG_ERROR, "cannot change the map: %s", change->error.message);
    }
    server->map_change = NULL;
    if (change->ended != NULL)
        change->ended(server, changed ? NULL : &change->error);
    free(change);
}

/* libuv starts its threads at the first piece of work, and they inherit the mask. Signals are the ticking thread's. */
static void queue_without_signals(zeno_map_change *change)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    (void)uv_queue_work(change->server->events, &change->work, load, finish); /* It fails only with no callback. */
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool zeno_map_change_begin(zeno_server *server, const char *path, zeno_map_change_ended *ended, zeno_error *error)
{
    size_t size = strlen(path) + 1;
    if (size > ZENO_PATH_CAPACITY)
        return zeno_fail(error, "the map's path is longer than %d bytes", ZENO_PATH_CAPACITY - 1);
    if (server->map_change != NULL)
        return zeno_fail(error, "another map is being loaded");
    zeno_map_change *change = malloc(sizeof *change);
    if (change == NULL)
        return zeno_fail(error, "out of memory");
    *change = (zeno_map_change){.work.data = change, .server = server, .ended = ended};
    memcpy(change->settings.map, path, size);
    server->map_change = change;
    queue_without_signals(change);
    return true;
}
