/* Maps by their hash, in memory and optionally on disk, and casts against them. A file's name is its hash in hex, so
 * no server can choose a path, and a file is trusted no more than a download. It touches only its directory. */
#ifndef ZENO_LIBRARY_MAPS_H
#define ZENO_LIBRARY_MAPS_H

#include "library/output/output.h"
#include "map/map.h"
#include "sim/world/arrow_curve.h"
#include "sim/world/solids.h"

#define ZENO_MOST_QUERY_METRES 5e7

typedef struct zeno_map_file_name {
    char text[2 * ZENO_MAP_HASH_SIZE + sizeof ".zmap"];
} zeno_map_file_name;

zeno_map_file_name zeno_map_file_name_of(const uint8_t hash[ZENO_MAP_HASH_SIZE]);

/* A map that is being loaded, has been, or could not be. */
typedef struct zeno_stored_map zeno_stored_map;

/* Shares the map if the store has it or is loading it. Otherwise it starts to load `*download`, which it takes and sets
 * to NULL, or with no download the file in its directory. Returns NULL with neither, or when out of memory. Unless
 * `in_background`, the load is over when this returns. */
zeno_stored_map *zeno_map_store_obtain(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE],
                                       uint8_t **download, size_t size, bool in_background);
bool zeno_stored_map_is_loading(const zeno_stored_map *stored);

/* Only once the load is over. Returns NULL if it failed. */
const zeno_map *zeno_stored_map_get(const zeno_stored_map *stored, zeno_error *error);
void zeno_stored_map_release(zeno_stored_map *stored);

/* markers.c: as zeno_client_get_marker and the two after it. `map` may be NULL. */
bool zeno_marker_get(const zeno_map *map, uint32_t index, zeno_client_marker *marker);
bool zeno_marker_get_property(const zeno_map *map, uint32_t marker, uint32_t index, zeno_client_property *property);
bool zeno_marker_find_property(const zeno_map *map, uint32_t marker, const char *key, zeno_client_property *property);

/* casts.c. The map and the movers, as a cast meets them. */
typedef struct zeno_level {
    const zeno_collision *map;
    const zeno_solid_source *solids; /* NULL if there are none */
    uint32_t team;
    double ticks_before[2]; /* as in zeno_level_cast */
} zeno_level;

bool zeno_cast_sphere(const zeno_level *level, zeno_position from, zeno_vector motion, float radius,
                      zeno_collision_hit *hit);
bool zeno_cast_ray_at(const zeno_level *level, zeno_xyz from, zeno_xyz to, zeno_xyz *hit);

/* Sweeps a sphere straight from one point of a curve to another. Sets `hit_t` only if it meets the level. */
void zeno_cast_along_curve(const zeno_level *level, const zeno_arrow_curve *curve, float radius, double from_t,
                           double to_t, double *hit_t);

#endif
