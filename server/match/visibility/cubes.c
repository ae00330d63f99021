/* Finds a cube by its place, and makes the cells of a new one. */
#include "match/visibility/cells.h"

#include "sim/collision/bounds.h"

#include <string.h>

enum {
    LAST = ZENO_LATTICE_SIDE - 1,
    MOST_CUBE_CELLS = 24, /* further parts join the last, which can only show more */
    LATTICE_WORK = 200,   /* in triangles */
};

zeno_bounds zeno_cube_bounds(const zeno_cube *cube, const uint64_t spans[3])
{
    uint32_t least[3], most[3];
    for (size_t axis = 0; axis < 3; axis++) {
        least[axis] = (uint32_t)__builtin_ctzll(spans[axis]);
        most[axis] = LAST - (uint32_t)__builtin_clzll(spans[axis]);
    }
    zeno_bounds bounds = {zeno_position_offset((zeno_position){0}, zeno_cube_point(cube->place, least)),
                          zeno_position_offset((zeno_position){0}, zeno_cube_point(cube->place, most))};
    return zeno_bounds_grown(bounds, (float)ZENO_LATTICE_SPACING);
}

static uint32_t label_of(zeno_cells *cells, zeno_cube *cube, uint32_t row, uint32_t x)
{
    if (cells->lattice.filled[row] >> x & 1)
        return ZENO_FILLED_PROBE;
    uint8_t *label = &cells->labels[zeno_lattice_component(&cells->lattice, row, x)];
    if (*label == 0) {
        if (cube->cell_count < MOST_CUBE_CELLS)
            cells->outlines[cube->first_outline + cube->cell_count++] = (zeno_cell_outline){0};
        *label = (uint8_t)cube->cell_count;
    }
    return *label - 1U;
}

static void add_to_outline(zeno_cell_outline *outline, uint64_t run, uint32_t y, uint32_t z)
{
    outline->faces[0][z] |= (run & 1) << y;
    outline->faces[1][z] |= run >> LAST << y;
    if (y == 0 || y == LAST)
        outline->faces[y == 0 ? 2 : 3][z] |= run;
    if (z == 0 || z == LAST)
        outline->faces[z == 0 ? 4 : 5][y] |= run;
}

static void divide(zeno_cells *cells, zeno_cube *cube, uint64_t spans[MOST_CUBE_CELLS][3])
{
    memset(cells->labels, 0, cells->lattice.run_count);
    for (uint32_t row = 0; row < ZENO_LATTICE_ROWS; row++) {
        uint32_t y = row % ZENO_LATTICE_SIDE;
        uint32_t z = row / ZENO_LATTICE_SIDE;
        for (uint64_t rest = ~cells->lattice.filled[row]; rest != 0;) {
            uint32_t x = (uint32_t)__builtin_ctzll(rest);
            uint64_t run = zeno_lattice_run(cells->lattice.cuts[0][row], x);
            uint32_t label = label_of(cells, cube, row, x);
            add_to_outline(&cells->outlines[cube->first_outline + label], run, y, z);
            spans[label][0] |= run;
            spans[label][1] |= UINT64_C(1) << y;
            spans[label][2] |= UINT64_C(1) << z;
            rest &= ~run;
        }
    }
}

static void set_probes(zeno_cells *cells, zeno_cube *cube)
{
    cube->probes = cells->probes_count++;
    for (uint32_t z = 0; z < ZENO_PROBE_SIDE; z++)
        for (uint32_t y = 0; y < ZENO_PROBE_SIDE; y++)
            for (uint32_t x = 0; x < ZENO_PROBE_SIDE; x++)
                cells->probes[cube->probes].cells[z][y][x] = (uint8_t)label_of(
                    cells, cube, zeno_lattice_row(zeno_probe_point(y), zeno_probe_point(z)), zeno_probe_point(x));
}

static void add_cube(zeno_cells *cells, const int32_t place[3])
{
    zeno_cube *cube = &cells->cubes[cells->cube_count];
    *cube = (zeno_cube){{place[0], place[1], place[2]}, cells->cell_count, .first_outline = cells->outline_count};
    uint64_t spans[MOST_CUBE_CELLS][3] = {0};
    uint32_t triangles = zeno_lattice_build(&cells->lattice, cells->map, zeno_cube_point(place, (uint32_t[3]){0}));
    cells->allowance -= triangles > 0 ? LATTICE_WORK + (int32_t)triangles : 1;
    if (triangles > 0) {
        divide(cells, cube, spans);
    } else {
        cube->cell_count = 1;
        memset(spans[0], UINT8_MAX, sizeof spans[0]);
    }
    if (cube->cell_count > 1) {
        cells->outline_count += cube->cell_count;
        set_probes(cells, cube);
    }
    for (uint32_t i = 0; i < cube->cell_count; i++)
        cells->cells[cells->cell_count++] = (zeno_cell){zeno_cube_bounds(cube, spans[i]), .cube = cells->cube_count};
    cells->cube_count++;
}

const zeno_cube *zeno_cells_cube_at(zeno_cells *cells, const int32_t place[3])
{
    const uint32_t size = sizeof cells->table / sizeof *cells->table;
    uint32_t at = ((uint32_t)place[0] * 73856093U ^ (uint32_t)place[1] * 19349663U ^ (uint32_t)place[2] * 83492791U);
    for (at %= size; cells->table[at] != 0; at = (at + 1) % size) {
        const zeno_cube *cube = &cells->cubes[cells->table[at] - 1];
        if (memcmp(cube->place, place, sizeof cube->place) == 0)
            return cube;
    }
    cells->is_full |= cells->cell_count + MOST_CUBE_CELLS > ZENO_MOST_CELLS ||
                      cells->outline_count + MOST_CUBE_CELLS > ZENO_MOST_OUTLINES;
    if (cells->is_full || cells->allowance <= 0)
        return NULL;
    add_cube(cells, place);
    cells->table[at] = cells->cube_count;
    return &cells->cubes[cells->cube_count - 1];
}
