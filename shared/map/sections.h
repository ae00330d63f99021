/* The tagged sections that format 2 adds to a map's binary form, for map.c. docs/maps.md gives their layout. */
#ifndef ZENO_MAP_SECTIONS_H
#define ZENO_MAP_SECTIONS_H

#include "map/map.h"

/* Returns their size, which is 0 for a map that needs none. With NULL for `bytes` it only measures. */
size_t zeno_map_sections_write(const zeno_map *map, uint8_t *bytes);

/* Gives the map its parts, entities and properties, trusting none of the bytes, but leaves the parts' meshes to be
 * checked. The map's markers have been checked, and the
 * bytes live as long as it does. zeno_map_destroy frees what this allocates, even after a failure. */
bool zeno_map_sections_read(zeno_map *map, const uint8_t *bytes, size_t size, zeno_error *error);

#endif
