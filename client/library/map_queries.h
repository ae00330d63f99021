/* The map query that a client and a replay share. */
#ifndef ZENO_LIBRARY_MAP_QUERIES_H
#define ZENO_LIBRARY_MAP_QUERIES_H

#include "map/map.h"
#include "zeno/client.h"

bool zeno_cast_ray_at(const zeno_map *map, zeno_xyz from, zeno_xyz to, zeno_xyz *hit);

#endif
