/* Level floors about 200 m across, cut into triangles in different ways. A mesh is empty when out of memory. */
#ifndef ZENO_TESTS_BENCH_FLOORS_H
#define ZENO_TESTS_BENCH_FLOORS_H

#include "sim/collision/collision.h"

typedef enum floor_cut {
    FLOOR_GRID,       /* a square, in cells */
    FLOOR_POLYGON,    /* a disc, as the importer cuts one face */
    FLOOR_CENTRE_FAN, /* a disc, as a fan around its centre */
    FLOOR_CORNER_FAN, /* a disc, as a fan around a corner */
    FLOOR_STRIPS,     /* a square turned by 45 degrees, in strips from side to side */
    FLOOR_CUT_COUNT,
} floor_cut;

/* The floor has about `triangles` triangles, which may be at most 4,096. */
zeno_triangle_mesh floor_create(floor_cut cut, uint32_t triangles);
void floor_destroy(zeno_triangle_mesh *mesh);

#endif
