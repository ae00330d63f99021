#include "loaded_map/loaded_map.h"

#include "base/text.h"
#include "jobs/job.h"
#include "map/arena.h"
#include "map/map_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct release_job {
    zeno_job job;
    zeno_loaded_map *loaded;
} release_job;

static zeno_map *load_map(const char *path, zeno_error *error)
{
    if (path[0] == '\0')
        return zeno_arena_create(error);
    zeno_map *map = zeno_map_load(path, error);
    if (map == NULL || map->spawn_count > 0)
        return map;
    zeno_map_destroy(map);
    zeno_fail(error, "%s: the map has no spawn points; a server needs at least one, as in \"spawns\": [[0, 0, 0]]",
              path);
    return NULL;
}

void zeno_map_name_of(const char *path, char name[ZENO_MAP_NAME_CAPACITY])
{
    const char *slash = strrchr(path, '/');
    const char *file = slash != NULL ? slash + 1 : path;
    zeno_text_copy_plain(name, ZENO_MAP_NAME_CAPACITY, file[0] != '\0' ? file : "arena");
    char *ending = strrchr(name, '.');
    if (ending != NULL && ending != name)
        *ending = '\0';
}

zeno_loaded_map *zeno_loaded_map_load(const char *path, zeno_error *error)
{
    zeno_map *map = load_map(path, error);
    if (map == NULL)
        return NULL;
    zeno_loaded_map *loaded = calloc(1, sizeof *loaded);
    if (loaded == NULL) {
        zeno_map_destroy(map);
        zeno_fail(error, "out of memory");
        return NULL;
    }
    loaded->map = map;
    snprintf(loaded->path, sizeof loaded->path, "%s", path);
    zeno_map_name_of(path, loaded->name);
    return zeno_loaded_map_hold(loaded);
}

zeno_loaded_map *zeno_loaded_map_hold(zeno_loaded_map *loaded)
{
    loaded->holders++;
    return loaded;
}

static void destroy(zeno_loaded_map *loaded)
{
    zeno_map_destroy(loaded->map);
    free(loaded);
}

static void run_release(void *context)
{
    destroy(((release_job *)context)->loaded);
}

void zeno_loaded_map_release(zeno_loaded_map *loaded, uv_loop_t *events)
{
    if (loaded == NULL || --loaded->holders > 0)
        return;
    release_job *task = events != NULL ? malloc(sizeof *task) : NULL;
    if (task == NULL) {
        destroy(loaded);
        return;
    }
    *task = (release_job){{.work = run_release, .finish = free, .context = task}, loaded};
    zeno_job_start(&task->job, events);
}

const char *zeno_loaded_map_title(const zeno_loaded_map *loaded)
{
    return loaded->path[0] != '\0' ? loaded->path : "the built-in arena";
}
