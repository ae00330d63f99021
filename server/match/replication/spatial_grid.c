#include "match/replication/spatial_grid.h"

#include <string.h>

/* The offset, a whole number of wraps, makes truncation round down on both sides of the origin. */
static uint32_t line_of(const zeno_spatial_grid *grid, float coordinate)
{
    return (uint32_t)(int64_t)((double)(coordinate / grid->cell_size) + 1048576.0);
}

static uint32_t cell_of(const zeno_spatial_grid *grid, zeno_vector position)
{
    return line_of(grid, position.z) % ZENO_GRID_SIDE * ZENO_GRID_SIDE + line_of(grid, position.x) % ZENO_GRID_SIDE;
}

void zeno_spatial_grid_fill(zeno_spatial_grid *grid, float cell_size, const zeno_grid_entry *entries_by_id,
                            const zeno_player_id *ids, uint32_t count)
{
    uint16_t cells[ZENO_MOST_PLAYER_IDS];
    grid->cell_size = cell_size;
    memset(grid->starts, 0, sizeof grid->starts);
    for (uint32_t i = 0; i < count; i++) {
        cells[i] = (uint16_t)cell_of(grid, entries_by_id[ids[i]].position);
        grid->starts[cells[i]]++;
    }
    uint16_t end = 0;
    for (size_t cell = 0; cell <= ZENO_GRID_SIDE * ZENO_GRID_SIDE; cell++) {
        end += grid->starts[cell];
        grid->starts[cell] = end;
    }
    for (uint32_t i = 0; i < count; i++)
        grid->entries[--grid->starts[cells[i]]] = entries_by_id[ids[i]];
}

uint32_t zeno_spatial_grid_find(const zeno_spatial_grid *grid, zeno_vector centre, float reach,
                                zeno_grid_run runs[ZENO_MOST_GRID_RUNS])
{
    uint32_t left = line_of(grid, centre.x - reach) % ZENO_GRID_SIDE;
    uint32_t right = line_of(grid, centre.x + reach) % ZENO_GRID_SIDE;
    uint32_t top = line_of(grid, centre.z - reach);
    uint32_t rows = (line_of(grid, centre.z + reach) - top) % ZENO_GRID_SIDE + 1;
    uint32_t offset = (line_of(grid, centre.z) - top) % rows;

    uint32_t count = 0;
    for (uint32_t i = 0; i < rows; i++) {
        const uint16_t *row = &grid->starts[(top + offset) % ZENO_GRID_SIDE * ZENO_GRID_SIDE];
        if (left <= right) {
            runs[count++] = (zeno_grid_run){row[left], row[right + 1]};
        } else {
            runs[count++] = (zeno_grid_run){row[left], row[ZENO_GRID_SIDE]};
            runs[count++] = (zeno_grid_run){row[0], row[right + 1]};
        }
        offset = offset + 1 == rows ? 0 : offset + 1;
    }
    return count;
}
