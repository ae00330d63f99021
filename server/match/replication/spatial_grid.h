/* Players sorted into square cells, row by row, so that all those near a point are a few runs of one array. The grid
 * wraps around, so it covers any map; a run may therefore hold players who are far away. */
#ifndef ZENO_MATCH_SPATIAL_GRID_H
#define ZENO_MATCH_SPATIAL_GRID_H

#include "sim/world/input.h"

enum {
    ZENO_GRID_SIDE = 64,
    ZENO_MOST_GRID_RUNS = 2 * ZENO_GRID_SIDE,
};

typedef struct zeno_grid_entry {
    zeno_vector position;
    uint32_t id;
} zeno_grid_entry;

typedef struct zeno_grid_run {
    uint16_t first;
    uint16_t end;
} zeno_grid_run;

typedef struct zeno_spatial_grid {
    float cell_size;
    uint16_t starts[ZENO_GRID_SIDE * ZENO_GRID_SIDE + 1];
    zeno_grid_entry entries[ZENO_MOST_PLAYER_IDS];
} zeno_spatial_grid;

/* Takes `entries_by_id[id]` for each of the ids. */
void zeno_spatial_grid_fill(zeno_spatial_grid *grid, float cell_size, const zeno_grid_entry *entries_by_id,
                            const zeno_player_id *ids, uint32_t count);

/* Finds runs that hold everyone within `reach`, which is less than 31 cells, and returns how many runs there are. The
 * row through the centre comes first. */
uint32_t zeno_spatial_grid_find(const zeno_spatial_grid *grid, zeno_vector centre, float reach,
                                zeno_grid_run runs[ZENO_MOST_GRID_RUNS]);

#endif
