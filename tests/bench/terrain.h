/* The rolling ground that the benchmarks play on: 256 m square, from the origin towards +x and +z. */
#ifndef ZENO_TESTS_BENCH_TERRAIN_H
#define ZENO_TESTS_BENCH_TERRAIN_H

#include "sim/collision/collision.h"

enum {
    ZENO_TERRAIN_METRES = 256
};

double zeno_terrain_height(double x, double z);

/* `cells` is the count along one side; ZENO_TERRAIN_METRES gives the standard cells of 1 m. The mesh is empty when out
 * of memory. */
zeno_triangle_mesh zeno_terrain_create(uint32_t cells);

/* The same ground, carried on over a square of another size. */
zeno_triangle_mesh zeno_terrain_create_over(uint32_t cells, uint32_t metres);
void zeno_terrain_destroy(zeno_triangle_mesh *mesh);

#endif
