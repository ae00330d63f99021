#include "match/visibility/cells.h"

#include "base/min_max.h"

#include <string.h>

enum {
    WORK_PER_TICK = 3000 /* in triangles; some 12 cubes */
};

#define MOST_METRES 1e5

void zeno_cells_clear(zeno_cells *cells)
{
    if (cells->cube_count > 0)
        memset(cells->table, 0, sizeof cells->table);
    cells->cube_count = cells->cell_count = cells->portal_count = cells->outline_count = cells->probes_count = 0;
    cells->is_full = false;
}

void zeno_cells_start_tick(zeno_cells *cells, const zeno_collision *map)
{
    if (cells->is_full)
        zeno_cells_clear(cells);
    cells->map = map;
    cells->allowance = ZENO_MIN(cells->allowance, 0) + WORK_PER_TICK;
}

/* Takes the cell of one of the eight probes around the point, to which it has a clear line. */
static uint32_t locate_in(const zeno_cells *cells, const zeno_cube *cube, zeno_position point)
{
    zeno_vector offset = zeno_position_offset(zeno_cube_point(cube->place, (uint32_t[3]){0}), point);
    const double metres[3] = {(double)offset.x, (double)offset.y, (double)offset.z};
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t probe[3], lattice_point[3];
        for (size_t axis = 0; axis < 3; axis++) {
            double at = metres[axis] / ZENO_LATTICE_SPACING * ZENO_PROBE_SIDE / ZENO_LATTICE_SIDE;
            if (corner >> axis & 1)
                at += at - floor(at) < 0.5 ? -1.0 : 1.0;
            probe[axis] = (uint32_t)ZENO_MAX(0.0, ZENO_MIN(at, ZENO_PROBE_SIDE - 1));
            lattice_point[axis] = zeno_probe_point(probe[axis]);
        }
        zeno_collision_hit hit;
        zeno_vector motion = zeno_position_offset(point, zeno_cube_point(cube->place, lattice_point));
        uint32_t label = cells->probes[cube->probes].cells[probe[2]][probe[1]][probe[0]];
        if (label != ZENO_FILLED_PROBE && !zeno_collision_cast(cells->map, point, motion, 0.0f, &hit))
            return cube->first_cell + label;
    }
    return ZENO_NO_CELL;
}

uint32_t zeno_cells_locate(zeno_cells *cells, zeno_position point)
{
    const double metres[3] = {point.x, point.y, point.z};
    int32_t place[3];
    for (size_t axis = 0; axis < 3; axis++) {
        if (!(fabs(metres[axis]) < MOST_METRES))
            return ZENO_NO_CELL;
        place[axis] = (int32_t)floor((metres[axis] - ZENO_CUBE_ORIGIN) / ZENO_CUBE_METRES);
    }
    const zeno_cube *cube = zeno_cells_cube_at(cells, place);
    if (cube == NULL || cube->cell_count == 0)
        return ZENO_NO_CELL;
    return cube->cell_count == 1 ? cube->first_cell : locate_in(cells, cube, point);
}

static uint64_t outline_row(const zeno_cells *cells, uint32_t cell, uint32_t face, uint32_t row)
{
    const zeno_cube *cube = &cells->cubes[cells->cells[cell].cube];
    return cube->cell_count == 1 ? UINT64_MAX
                                 : cells->outlines[cube->first_outline + cell - cube->first_cell].faces[face][row];
}

/* Returns false if the two cells share no point of the face. */
static bool find_portal(const zeno_cells *cells, uint32_t from, zeno_portal *portal)
{
    uint32_t axis = portal->face / 2;
    uint64_t spans[3] = {0};
    spans[axis] = portal->face % 2 == 0 ? 1 : UINT64_C(1) << (ZENO_LATTICE_SIDE - 1);
    uint64_t *columns = &spans[axis == 0 ? 1 : 0];
    uint64_t *rows = &spans[axis == 2 ? 1 : 2];
    for (uint32_t row = 0; row < ZENO_LATTICE_SIDE; row++) {
        uint64_t shared =
            outline_row(cells, from, portal->face, row) & outline_row(cells, portal->cell, portal->face ^ 1, row);
        *columns |= shared;
        *rows |= (uint64_t)(shared != 0) << row;
    }
    if (*rows != 0)
        portal->bounds = zeno_cube_bounds(&cells->cubes[cells->cells[from].cube], spans);
    return *rows != 0;
}

static bool touches(const zeno_cells *cells, uint32_t cell, uint32_t face)
{
    for (uint32_t row = 0; row < ZENO_LATTICE_SIDE; row++)
        if (outline_row(cells, cell, face, row) != 0)
            return true;
    return false;
}

bool zeno_cells_link(zeno_cells *cells, uint32_t index)
{
    zeno_cell *cell = &cells->cells[index];
    uint32_t end = cells->portal_count;
    for (uint32_t face = 0; face < ZENO_CUBE_FACES; face++) {
        if (!touches(cells, index, face))
            continue;
        int32_t place[3];
        memcpy(place, cells->cubes[cell->cube].place, sizeof place);
        place[face / 2] += face % 2 == 0 ? -1 : 1;
        const zeno_cube *next = zeno_cells_cube_at(cells, place);
        cells->is_full |= next != NULL && end + next->cell_count > ZENO_MOST_PORTALS;
        if (next == NULL || cells->is_full)
            return false;
        for (uint32_t i = 0; i < next->cell_count; i++) {
            cells->portals[end] = (zeno_portal){.cell = next->first_cell + i, .face = face};
            end += find_portal(cells, index, &cells->portals[end]);
        }
    }
    cell->first_portal = cells->portal_count;
    cell->portal_count = (uint16_t)(end - cells->portal_count);
    cell->is_linked = true;
    cells->portal_count = end;
    return true;
}
