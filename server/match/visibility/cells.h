/* The map's open space as cells and portals. Space is divided into cubes, a cell is a part of a cube that the map keeps
 * apart from the rest of it, and a portal is where two cells meet. Each is worked out when it is first needed, so the
 * cost follows where the players are and not the size of the map. */
#ifndef ZENO_MATCH_CELLS_H
#define ZENO_MATCH_CELLS_H

#include "match/visibility/beam.h"
#include "match/visibility/lattice.h"

#define ZENO_NO_CELL UINT32_MAX

enum {
    ZENO_MOST_CELLS = 1 << 17,
    ZENO_MOST_PORTALS = 6 * ZENO_MOST_CELLS,
    ZENO_MOST_OUTLINES = ZENO_MOST_CELLS / 4,
    ZENO_PROBE_SIDE = 8,
    ZENO_FILLED_PROBE = UINT8_MAX,
};

typedef struct zeno_portal {
    zeno_bounds bounds;
    uint32_t cell; /* that it leads to */
    uint32_t face;
} zeno_portal;

typedef struct zeno_cell {
    zeno_bounds bounds;
    uint32_t cube;
    uint32_t first_portal;
    uint16_t portal_count;
    bool is_linked; /* its portals are known */
} zeno_cell;

/* A bit for each lattice point that a cell has on its cube's faces. */
typedef struct zeno_cell_outline {
    uint64_t faces[ZENO_CUBE_FACES][ZENO_LATTICE_SIDE];
} zeno_cell_outline;

/* Which of a cube's cells holds every eighth lattice point, by z, y and x. */
typedef struct zeno_cube_probes {
    uint8_t cells[ZENO_PROBE_SIDE][ZENO_PROBE_SIDE][ZENO_PROBE_SIDE];
} zeno_cube_probes;

/* One with a single cell has no outlines and no probes. */
typedef struct zeno_cube {
    int32_t place[3];
    uint32_t first_cell, cell_count;
    uint32_t first_outline;
    uint32_t probes;
} zeno_cube;

typedef struct zeno_cells {
    const zeno_collision *map;
    int32_t allowance; /* of work, that is left on this tick */
    bool is_full;
    uint32_t cube_count, cell_count, portal_count, outline_count, probes_count;
    uint32_t table[2 * ZENO_MOST_CELLS]; /* hashed by place: one more than a cube's index, or 0 */
    zeno_cube cubes[ZENO_MOST_CELLS];
    zeno_cell cells[ZENO_MOST_CELLS];
    zeno_portal portals[ZENO_MOST_PORTALS];
    zeno_cell_outline outlines[ZENO_MOST_OUTLINES];
    zeno_cube_probes probes[ZENO_MOST_OUTLINES / 2];
    zeno_lattice lattice;
    uint8_t labels[ZENO_LATTICE_ROWS * ZENO_LATTICE_SIDE]; /* by component: one more than its cell in the cube, or 0 */
} zeno_cells;

/* `cells` starts zeroed. No cell's number outlasts either of these. */
void zeno_cells_clear(zeno_cells *cells);
void zeno_cells_start_tick(zeno_cells *cells, const zeno_collision *map);

/* These fail when the tick's work or the memory is used up, and the first also for a point in a very tight place. */
uint32_t zeno_cells_locate(zeno_cells *cells, zeno_position point);
bool zeno_cells_link(zeno_cells *cells, uint32_t index);

/* cubes.c. Builds the cube if it is new. Returns NULL if it cannot. */
const zeno_cube *zeno_cells_cube_at(zeno_cells *cells, const int32_t place[3]);

/* Cubes start off the round numbers, at which maps have their walls. */
#define ZENO_CUBE_ORIGIN (-0.2371913)
#define ZENO_CUBE_METRES ((ZENO_LATTICE_SIDE - 1) * ZENO_LATTICE_SPACING)

static inline zeno_position zeno_cube_point(const int32_t place[3], const uint32_t point[3])
{
    return (zeno_position){ZENO_CUBE_ORIGIN + place[0] * ZENO_CUBE_METRES + point[0] * ZENO_LATTICE_SPACING,
                           ZENO_CUBE_ORIGIN + place[1] * ZENO_CUBE_METRES + point[1] * ZENO_LATTICE_SPACING,
                           ZENO_CUBE_ORIGIN + place[2] * ZENO_CUBE_METRES + point[2] * ZENO_LATTICE_SPACING};
}

/* The lattice point of a probe, along one axis. */
static inline uint32_t zeno_probe_point(uint32_t probe)
{
    return (2 * probe + 1) * ZENO_LATTICE_SIDE / ZENO_PROBE_SIDE / 2;
}

/* Holds the space around some lattice points. For each axis, `spans` has a bit for each coordinate that one has. */
zeno_bounds zeno_cube_bounds(const zeno_cube *cube, const uint64_t spans[3]);

#endif
