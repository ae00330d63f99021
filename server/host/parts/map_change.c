#include "host/parts/map_change.h"

#include "host/parts/mode_change.h"
#include "jobs/job.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct zeno_map_change {
    zeno_job job;
    zeno_server *server;
    zeno_completion completion;
    const zeno_settings *for_next_mode;
    char path[ZENO_PATH_CAPACITY];
    zeno_loaded_map *loaded_map;
    zeno_error error;
} zeno_map_change;

/* A pipe or a device might never end, and the server could then not stop. */
static void load(void *context)
{
    zeno_map_change *change = context;
    struct stat status;
    if (stat(change->path, &status) == 0 && !S_ISREG(status.st_mode))
        zeno_fail(&change->error, "%s: a running server takes a map only from an ordinary file", change->path);
    else
        change->loaded_map = zeno_loaded_map_load(change->path, &change->error);
    /* Parsing a large JSON map frees hundreds of megabytes in small pieces, which the allocator would keep. */
    malloc_trim(0);
}

static bool enter_map(zeno_map_change *change)
{
    zeno_server *server = change->server;
    if (server->is_stopping)
        return zeno_fail(&change->error, "the server is stopping");
    return change->for_next_mode != NULL
               ? zeno_mode_change_commit(server, change->for_next_mode, change->loaded_map, &change->error)
               : zeno_match_change_map(server->match, change->loaded_map->map, &change->error);
}

static void finish(void *context)
{
    zeno_map_change *change = context;
    zeno_server *server = change->server;
    bool changed = change->loaded_map != NULL && enter_map(change);
    zeno_loaded_map_release(changed ? server->loaded_map : change->loaded_map, server->events);
    if (changed) {
        server->loaded_map = change->loaded_map;
        zeno_log(&server->logger, ZENO_LOG_INFO, "the map is now %s", zeno_loaded_map_title(server->loaded_map));
    } else {
        zeno_log(&server->logger, ZENO_LOG_ERROR, "cannot change the map: %s", change->error.message);
    }
    server->map_change = NULL;
    change->completion.call(change->completion.context, changed ? NULL : &change->error);
    free(change);
}

bool zeno_map_change_begin(zeno_server *server, const char *path, const zeno_settings *for_next_mode,
                           zeno_completion completion, zeno_error *error)
{
    size_t size = strlen(path) + 1;
    if (size > ZENO_PATH_CAPACITY)
        return zeno_fail(error, "the map's path is longer than %d bytes", ZENO_PATH_CAPACITY - 1);
    if (server->map_change != NULL)
        return zeno_fail(error, "another map is being loaded");
    zeno_map_change *change = malloc(sizeof *change);
    if (change == NULL)
        return zeno_fail(error, "out of memory");
    *change = (zeno_map_change){
        {.work = load, .finish = finish, .context = change}, server, completion, .for_next_mode = for_next_mode};
    memcpy(change->path, path, size);
    server->map_change = change;
    zeno_job_start(&change->job, server->events);
    return true;
}
