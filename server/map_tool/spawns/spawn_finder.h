/* Finds spawns for a map that names none. They all lie in one region, so each can be walked to from every other; they
 * keep away from its walls and edges and from each other, and face open space. Where the ground between walls is a
 * small part of the map, they keep to it. */
#ifndef ZENO_MAP_TOOL_SPAWNS_SPAWN_FINDER_H
#define ZENO_MAP_TOOL_SPAWNS_SPAWN_FINDER_H

#include "map_tool/spawns/ground.h"

/* Finds fewer than `wanted` where they would crowd, and none where nobody can stand. */
bool zeno_spawns_find(const zeno_ground *ground, uint32_t wanted, zeno_spawn *spawns, uint32_t *count,
                      zeno_error *error);

#endif
