/* Closed rooms full of awkward geometry, made from a seed. Half of them lie 4 km from the origin along every axis, and
 * half are turned so that no wall follows an axis. */
#ifndef ZENO_TESTS_SOAK_LEVELS_H
#define ZENO_TESTS_SOAK_LEVELS_H

#include "soak/builder.h"

enum {
    LEVEL_KIND_COUNT = 9
};

const char *level_kind_name(uint32_t kind);

/* The result points into `storage`. */
zeno_triangle_mesh level_generate(level_mesh *storage, uint32_t kind, uint64_t seed);

#endif
