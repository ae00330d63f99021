/* A seeded fight between brains, who push each other and are now and then thrown about. */
#ifndef ZENO_TESTS_DETERMINISM_BRAWL_H
#define ZENO_TESTS_DETERMINISM_BRAWL_H

#include "map/map.h"
#include "sim/world/world.h"

#include <zeno/mode.h>

typedef struct brawl brawl;

typedef struct brawl_game {
    const zeno_mode *mode; /* NULL for the free-for-all */
    const zeno_step *step; /* optional */
    bool has_fairground;
} brawl_game;

/* The map outlives the brawl. Returns NULL when out of memory or when `simd` is not available. */
brawl *brawl_create(const zeno_map *map, brawl_game game, zeno_simd simd);
void brawl_destroy(brawl *fight);

/* Runs one tick, and returns the state after it. */
const zeno_world *brawl_step(brawl *fight);

#endif
