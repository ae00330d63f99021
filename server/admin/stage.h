/* A map that a server plays, kept for as long as anybody still reads it. */
#ifndef ZENO_ADMIN_STAGE_H
#define ZENO_ADMIN_STAGE_H

#include "map/map.h"
#include "settings/settings.h"

#include <uv.h>

/* Only the thread that ticks may hold, release or change one. */
typedef struct zeno_stage {
    zeno_map *map;
    char path[ZENO_PATH_CAPACITY]; /* empty for the built-in arena */
    char name[64];                 /* for players: the file's, with no folder or ending */
    uint32_t holders;
    char *picture; /* as JSON, once somebody has asked for it */
} zeno_stage;

/* Any thread may load. Refuses a map that nobody could join. The caller holds the result. */
zeno_stage *zeno_stage_load(const char *path, zeno_error *error);

zeno_stage *zeno_stage_hold(zeno_stage *stage);

/* Takes NULL too. With `events`, which may be NULL, another thread gives the memory back. */
void zeno_stage_release(zeno_stage *stage, uv_loop_t *events);

/* For a log: the path, or "the built-in arena". */
const char *zeno_stage_title(const zeno_stage *stage);

#endif
