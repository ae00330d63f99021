/* A map of seeded rough ground, 4 km from the origin. Its cells shrink from 1 m to 10 cm towards the middle, so it has
 * slivers, steep faces and places with more triangles in reach than a player's cache holds. */
#ifndef ZENO_TESTS_DETERMINISM_RUBBLE_H
#define ZENO_TESTS_DETERMINISM_RUBBLE_H

#include "map/map.h"

/* Fails only when out of memory. */
zeno_map *rubble_create(zeno_error *error);

#endif
