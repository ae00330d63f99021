#include "admin/stage.h"

#include "admin/job.h"
#include "base/text.h"
#include "map/arena.h"
#include "map/map_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct demolition {
    zeno_job job;
    zeno_stage *stage;
} demolition;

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

static void name_after_file(zeno_stage *stage)
{
    const char *slash = strrchr(stage->path, '/');
    const char *file = slash != NULL ? slash + 1 : stage->path;
    zeno_text_copy_plain(stage->name, sizeof stage->name, file[0] != '\0' ? file : "arena");
    char *ending = strrchr(stage->name, '.');
    if (ending != NULL && ending != stage->name)
        *ending = '\0';
}

zeno_stage *zeno_stage_load(const char *path, zeno_error *error)
{
    zeno_map *map = load_map(path, error);
    if (map == NULL)
        return NULL;
    zeno_stage *stage = calloc(1, sizeof *stage);
    if (stage == NULL) {
        zeno_map_destroy(map);
        zeno_fail(error, "out of memory");
        return NULL;
    }
    stage->map = map;
    snprintf(stage->path, sizeof stage->path, "%s", path);
    name_after_file(stage);
    return zeno_stage_hold(stage);
}

zeno_stage *zeno_stage_hold(zeno_stage *stage)
{
    stage->holders++;
    return stage;
}

static void destroy(zeno_stage *stage)
{
    zeno_map_destroy(stage->map);
    free(stage->picture);
    free(stage);
}

static void demolish(void *context)
{
    destroy(((demolition *)context)->stage);
}

void zeno_stage_release(zeno_stage *stage, uv_loop_t *events)
{
    if (stage == NULL || --stage->holders > 0)
        return;
    demolition *task = events != NULL ? malloc(sizeof *task) : NULL;
    if (task == NULL) {
        destroy(stage);
        return;
    }
    *task = (demolition){{.work = demolish, .finish = free, .context = task}, stage};
    zeno_job_start(&task->job, events);
}

const char *zeno_stage_title(const zeno_stage *stage)
{
    return stage->path[0] != '\0' ? stage->path : "the built-in arena";
}
