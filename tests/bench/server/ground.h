/* The maps of the server's workloads. Both are the benchmarks' terrain. */
#ifndef ZENO_TESTS_BENCH_SERVER_GROUND_H
#define ZENO_TESTS_BENCH_SERVER_GROUND_H

#include "map/map.h"

typedef enum ground_kind {
    GROUND_OPEN, /* spawns all over it */
    GROUND_PEN,  /* spawns within a fence, whose corners are under 20 m apart */
} ground_kind;

zeno_map *ground_create(ground_kind kind, zeno_error *error);

#endif
