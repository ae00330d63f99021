/* Divides one cube of space into the parts that the map's triangles keep apart. The cube holds a lattice of points, and
 * two neighbours are joined unless a triangle lies between them. So a mesh need not be closed, welded or wound one way.
 */
#ifndef ZENO_MATCH_LATTICE_H
#define ZENO_MATCH_LATTICE_H

#include "sim/collision/collision.h"

enum {
    ZENO_LATTICE_SIDE = 64, /* points; neighbouring cubes share those on their common face */
    ZENO_LATTICE_ROWS = ZENO_LATTICE_SIDE * ZENO_LATTICE_SIDE,
};

#define ZENO_LATTICE_SPACING 0.075

/* A row runs along x, and has a bit for each point. A run is a stretch of a row that no triangle cuts. */
typedef struct zeno_lattice {
    uint64_t cuts[3][ZENO_LATTICE_ROWS]; /* by axis: the points that are cut off from the next one along it */
    uint64_t filled[ZENO_LATTICE_ROWS];  /* these are cut off on all sides, and belong to no part */
    uint32_t first_runs[ZENO_LATTICE_ROWS];
    uint32_t run_count;
    uint32_t parents[ZENO_LATTICE_ROWS * ZENO_LATTICE_SIDE]; /* a union-find forest of the runs */
} zeno_lattice;

/* `corner` is the cube's least. Returns how many triangles are near it. With none, the lattice is not filled in. */
uint32_t zeno_lattice_build(zeno_lattice *lattice, const zeno_collision *map, zeno_position corner);

/* cracks.c. Fills in the points within a spacing of each of the triangle's edges that no other triangle has. */
void zeno_lattice_close_cracks(zeno_lattice *lattice, const zeno_collision *map, uint32_t triangle,
                               zeno_position corner);

/* The same number, below `run_count`, for all points that are joined. */
uint32_t zeno_lattice_component(zeno_lattice *lattice, uint32_t row, uint32_t x);

static inline uint32_t zeno_lattice_row(uint32_t y, uint32_t z)
{
    return z * ZENO_LATTICE_SIDE + y;
}

/* The points from `x` up to the first of the cuts. */
static inline uint64_t zeno_lattice_run(uint64_t cuts, uint32_t x)
{
    uint64_t ahead = cuts & UINT64_MAX << x;
    return (ahead ^ (ahead - 1)) & UINT64_MAX << x;
}

#endif
