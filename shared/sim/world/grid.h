/* A uniform grid over the ground plane, hashed so that a map of any size fits, for finding the players near a place.
 * Each entry is a cube. A search costs what is near it, and visits entries in an order that depends only on what was
 * added. */
#ifndef ZENO_SIM_WORLD_GRID_H
#define ZENO_SIM_WORLD_GRID_H

#include "sim/world/input.h"

typedef struct zeno_grid zeno_grid;

typedef struct zeno_cube {
    zeno_position center;
    double reach; /* half its side */
} zeno_cube;

/* Returns whether the search should go on. */
typedef bool zeno_grid_visitor(void *context, zeno_player_id id, zeno_position center);

/* Returns NULL when out of memory. */
zeno_grid *zeno_grid_create(uint32_t capacity);
void zeno_grid_destroy(zeno_grid *grid);

/* Call before the first entry is added. Every search looks at the entries that reach further than `cell_size`. */
void zeno_grid_clear(zeno_grid *grid, double cell_size);

/* Does nothing when the grid is full. */
void zeno_grid_add(zeno_grid *grid, zeno_player_id id, zeno_cube cube);

/* Visits, once each, the entries that overlap `cube`. Gives up after looking at `most_looks` entries. */
void zeno_grid_search(const zeno_grid *grid, zeno_cube cube, uint32_t most_looks, zeno_grid_visitor *visit,
                      void *context);

#endif
