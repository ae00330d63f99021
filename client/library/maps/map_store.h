/* Maps by their hash, in memory and optionally on disk. A file's name is its hash in hex, so no server can choose a
 * path, and a file is trusted no more than a download. */
#ifndef ZENO_LIBRARY_MAP_STORE_H
#define ZENO_LIBRARY_MAP_STORE_H

#include "map/map.h"
#include "zeno/client.h"

typedef struct zeno_map_file_name {
    char text[2 * ZENO_MAP_HASH_SIZE + sizeof ".zmap"];
} zeno_map_file_name;

zeno_map_file_name zeno_map_file_name_of(const uint8_t hash[ZENO_MAP_HASH_SIZE]);

/* Each map that these two return is given back with zeno_map_store_release. */
const zeno_map *zeno_map_store_find(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE]);
const zeno_map *zeno_map_store_add(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE], const uint8_t *bytes,
                                   size_t size, zeno_error *error);
void zeno_map_store_release(zeno_map_store *store, const zeno_map *map);

#endif
