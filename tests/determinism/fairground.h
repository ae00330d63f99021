/* A walled yard full of movers and time bubbles, for a brawl. */
#ifndef ZENO_TESTS_DETERMINISM_FAIRGROUND_H
#define ZENO_TESTS_DETERMINISM_FAIRGROUND_H

#include "map/map.h"
#include "sim/world/world.h"

zeno_map *fairground_create(zeno_error *error);

/* A ramp that turns as it goes. The caller destroys its `collision`, which is NULL when out of memory. */
zeno_part fairground_part(zeno_simd simd);

/* For a world whose only part is that one. Adds the movers, and makes bubbles of two skills. */
void fairground_furnish(zeno_world *world);

#endif
