/* Times the loading of a .zmap file: reading it, checking it and building its tree. */
#ifndef ZENO_TESTS_BENCH_MAP_LOADING_H
#define ZENO_TESTS_BENCH_MAP_LOADING_H

#include "base/error.h"
#include "sim/collision/collision.h"

/* Writes the mesh to a temporary file, and fills in the seconds of CPU time that each of `runs` loads took. */
bool time_map_loading(const zeno_triangle_mesh *mesh, uint32_t runs, double *seconds, zeno_error *error);

#endif
