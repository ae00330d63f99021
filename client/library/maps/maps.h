/* Maps by their hash, in memory and optionally on disk, and casts against them. A file's name is its hash in hex, so
 * no server can choose a path, and a file is trusted no more than a download. This room touches only its directory. */
#ifndef ZENO_LIBRARY_MAPS_H
#define ZENO_LIBRARY_MAPS_H

#include "library/output/output.h"
#include "map/map.h"
#include "sim/world/arrow_curve.h"

#define ZENO_MOST_QUERY_METRES 5e7

typedef struct zeno_map_file_name {
    char text[2 * ZENO_MAP_HASH_SIZE + sizeof ".zmap"];
} zeno_map_file_name;

zeno_map_file_name zeno_map_file_name_of(const uint8_t hash[ZENO_MAP_HASH_SIZE]);

/* Each map that these two return is given back with zeno_map_store_release. */
const zeno_map *zeno_map_store_find(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE]);
const zeno_map *zeno_map_store_add(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE], const uint8_t *bytes,
                                   size_t size, zeno_error *error);
void zeno_map_store_release(zeno_map_store *store, const zeno_map *map);

bool zeno_cast_ray_at(const zeno_map *map, zeno_xyz from, zeno_xyz to, zeno_xyz *hit);

/* Sweeps a sphere straight from one point of a curve to another. Sets `hit_t` only if it meets the map. */
void zeno_cast_along_curve(const zeno_collision *collision, const zeno_arrow_curve *curve, float radius, double from_t,
                           double to_t, double *hit_t);

#endif
