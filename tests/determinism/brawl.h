/* A seeded fight between brains, who push each other and are now and then thrown about. */
#ifndef ZENO_TESTS_DETERMINISM_BRAWL_H
#define ZENO_TESTS_DETERMINISM_BRAWL_H

#include "map/map.h"
#include "sim/world/world.h"

#include <zeno/mode.h>

typedef struct brawl brawl;

/* The map outlives the brawl, and `step` may be NULL. Returns NULL when out of memory or when `simd` is not available.
 */
brawl *brawl_create(const zeno_map *map, const zeno_mode *mode, const zeno_step *step, zeno_simd simd);
void brawl_destroy(brawl *fight);

/* Runs one tick, and returns the state after it. */
const zeno_world *brawl_step(brawl *fight);

#endif
