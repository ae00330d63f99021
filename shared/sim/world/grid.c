#include "sim/world/grid.h"

#include <stdlib.h>
#include <string.h>

/* An entry's index plus 1, so that 0 ends a list. */
typedef uint32_t entry_link;

typedef struct grid_entry {
    zeno_cube cube;
    int32_t column, row;
    entry_link next;
    zeno_player_id id;
} grid_entry;

struct zeno_grid {
    grid_entry *entries;
    uint32_t count;
    uint32_t capacity;
    entry_link *buckets;
    uint32_t bucket_count; /* a power of two */
    entry_link oversized;
    double cell_size;
    double most_reach; /* among the entries in cells */
};

typedef struct grid_search {
    zeno_cube cube;
    uint32_t looks_left;
    zeno_grid_visitor *visit;
    void *context;
} grid_search;

zeno_grid *zeno_grid_create(uint32_t capacity)
{
    zeno_grid *grid = calloc(1, sizeof *grid);
    if (!grid)
        return NULL;
    grid->capacity = capacity;
    grid->bucket_count = 16;
    while (grid->bucket_count < 2 * capacity)
        grid->bucket_count *= 2;
    grid->entries = calloc(capacity + 1, sizeof *grid->entries);
    grid->buckets = calloc(grid->bucket_count, sizeof *grid->buckets);
    if (!grid->entries || !grid->buckets) {
        zeno_grid_destroy(grid);
        return NULL;
    }
    return grid;
}

void zeno_grid_destroy(zeno_grid *grid)
{
    if (!grid)
        return;
    free(grid->entries);
    free(grid->buckets);
    free(grid);
}

void zeno_grid_clear(zeno_grid *grid, double cell_size)
{
    memset(grid->buckets, 0, grid->bucket_count * sizeof *grid->buckets);
    grid->count = 0;
    grid->oversized = 0;
    grid->cell_size = cell_size;
    grid->most_reach = 0.0;
}

/* Cells are counted from far out on the negative side, where truncating rounds down. */
static int32_t cell_of(const zeno_grid *grid, double coordinate)
{
    const double last_cell = 0x1p30;
    double cell = coordinate / grid->cell_size + last_cell / 2.0;
    if (!(cell > 0.0))
        return 0;
    return (int32_t)(cell < last_cell ? cell : last_cell);
}

static uint32_t bucket_of(const zeno_grid *grid, int32_t column, int32_t row)
{
    return ((uint32_t)column + (((uint32_t)row * 0x9E3779B1U) >> 15)) & (grid->bucket_count - 1);
}

void zeno_grid_add(zeno_grid *grid, zeno_player_id id, zeno_cube cube)
{
    if (grid->count == grid->capacity)
        return;
    int32_t column = cell_of(grid, cube.center.x);
    int32_t row = cell_of(grid, cube.center.z);
    bool fits = cube.reach <= grid->cell_size;
    entry_link *list = fits ? &grid->buckets[bucket_of(grid, column, row)] : &grid->oversized;
    grid->entries[grid->count++] = (grid_entry){cube, column, row, *list, id};
    *list = grid->count;
    if (fits && cube.reach > grid->most_reach)
        grid->most_reach = cube.reach;
}

/* Returns whether the search should go on. */
static bool look_at(grid_search *search, const grid_entry *entry)
{
    if (search->looks_left == 0)
        return false;
    search->looks_left--;
    zeno_position a = search->cube.center;
    zeno_position b = entry->cube.center;
    double reach = search->cube.reach + entry->cube.reach;
    bool overlaps = fabs(a.y - b.y) <= reach && fabs(a.x - b.x) <= reach && fabs(a.z - b.z) <= reach;
    return !overlaps || search->visit(search->context, entry->id, b);
}

static bool search_cell(const zeno_grid *grid, grid_search *search, int32_t column, int32_t row)
{
    for (entry_link link = grid->buckets[bucket_of(grid, column, row)]; link; link = grid->entries[link - 1].next) {
        const grid_entry *entry = &grid->entries[link - 1];
        if (entry->column == column && entry->row == row && !look_at(search, entry))
            return false;
    }
    return true;
}

void zeno_grid_search(const zeno_grid *grid, zeno_cube cube, uint32_t most_looks, zeno_grid_visitor *visit,
                      void *context)
{
    grid_search search = {cube, most_looks, visit, context};
    double reach = cube.reach + grid->most_reach;
    int32_t first_column = cell_of(grid, cube.center.x - reach);
    int32_t last_column = cell_of(grid, cube.center.x + reach);
    int32_t first_row = cell_of(grid, cube.center.z - reach);
    int32_t last_row = cell_of(grid, cube.center.z + reach);

    if ((int64_t)(last_column - first_column + 1) * (last_row - first_row + 1) > grid->count) {
        for (uint32_t index = 0; index < grid->count; index++)
            if (!look_at(&search, &grid->entries[index]))
                return;
        return;
    }
    for (int32_t row = first_row; row <= last_row; row++)
        for (int32_t column = first_column; column <= last_column; column++)
            if (!search_cell(grid, &search, column, row))
                return;
    for (entry_link link = grid->oversized; link; link = grid->entries[link - 1].next)
        if (!look_at(&search, &grid->entries[link - 1]))
            return;
}
