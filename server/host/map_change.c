#include "host/map_change.h"

#include "admin/job.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct zeno_map_change {
    zeno_job job;
    zeno_server *server;
    zeno_listener listener;
    char path[ZENO_PATH_CAPACITY];
    zeno_stage *stage;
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
        change->stage = zeno_stage_load(change->path, &change->error);
    /* Parsing a large JSON map frees hundreds of megabytes in small pieces, which the allocator would keep. */
    malloc_trim(0);
}

static void finish(void *context)
{
    zeno_map_change *change = context;
    zeno_server *server = change->server;
    bool changed = change->stage != NULL &&
                   (!server->is_stopping || zeno_fail(&change->error, "the server is stopping")) &&
                   zeno_match_change_map(server->match, change->stage->map, &change->error);
    zeno_stage_release(changed ? server->stage : change->stage, server->events);
    if (changed) {
        server->stage = change->stage;
        zeno_log(&server->logger, ZENO_LOG_INFO, "the map is now %s", zeno_stage_title(server->stage));
    } else {
        zeno_log(&server->logger, ZENO_LOG_ERROR, "cannot change the map: %s", change->error.message);
    }
    server->map_change = NULL;
    change->listener.tell(change->listener.context, changed ? NULL : &change->error);
    free(change);
}

bool zeno_map_change_begin(zeno_server *server, const char *path, zeno_listener listener, zeno_error *error)
{
    size_t size = strlen(path) + 1;
    if (size > ZENO_PATH_CAPACITY)
        return zeno_fail(error, "the map's path is longer than %d bytes", ZENO_PATH_CAPACITY - 1);
    if (server->map_change != NULL)
        return zeno_fail(error, "another map is being loaded");
    zeno_map_change *change = malloc(sizeof *change);
    if (change == NULL)
        return zeno_fail(error, "out of memory");
    *change = (zeno_map_change){{.work = load, .finish = finish, .context = change}, server, .listener = listener};
    memcpy(change->path, path, size);
    server->map_change = change;
    zeno_job_start(&change->job, server->events);
    return true;
}
