/* A map that a server plays, kept for as long as anybody still reads it. */
#ifndef ZENO_LOADED_MAP_LOADED_MAP_H
#define ZENO_LOADED_MAP_LOADED_MAP_H

#include "map/map.h"
#include "settings/settings.h"

#include <uv.h>

enum {
    ZENO_MAP_NAME_CAPACITY = 64
};

/* Only the thread that ticks may hold, release or change one. */
typedef struct zeno_loaded_map {
    zeno_map *map;
    char path[ZENO_PATH_CAPACITY];     /* empty for the built-in arena */
    char name[ZENO_MAP_NAME_CAPACITY]; /* for players: the file's, with no folder or ending */
    uint32_t holders;
} zeno_loaded_map;

/* Any thread may load. Refuses a map that nobody could join. The caller holds the result. */
zeno_loaded_map *zeno_loaded_map_load(const char *path, zeno_error *error);

zeno_loaded_map *zeno_loaded_map_hold(zeno_loaded_map *loaded);

/* Takes NULL too. With `events`, which may be NULL, another thread gives the memory back. */
void zeno_loaded_map_release(zeno_loaded_map *loaded, uv_loop_t *events);

/* The name that the map at this path has once it is loaded. */
void zeno_map_name_of(const char *path, char name[ZENO_MAP_NAME_CAPACITY]);

/* For a log: the path, or "the built-in arena". */
const char *zeno_loaded_map_title(const zeno_loaded_map *loaded);

#endif
