/* The built-in map: a walled square of 80 m around a stepped keep, the same from all four sides, with 64 spawns. */
#ifndef ZENO_MAP_ARENA_H
#define ZENO_MAP_ARENA_H

#include "map/map.h"

/* Fails only when out of memory. Free it with zeno_map_destroy. */
zeno_map *zeno_arena_create(zeno_error *error);

#endif
