/* The controller's workload: a crowd walks, turns, jumps and respawns, by the same seeded script for every engine. */
#ifndef ZENO_TESTS_BENCH_ROAMING_H
#define ZENO_TESTS_BENCH_ROAMING_H

#include "bench/crowd.h"
#include "sim/collision/collision.h"

enum {
    ROAMING_WARM_UP_TICKS = 60,
    ROAMING_TIMED_TICKS = 600,
};

typedef struct roaming_result {
    double set_up_milliseconds;
    double grounded_share;
    double riding_share;
    double mean_level_speed;
    uint32_t respawns;
} roaming_result;

bool roaming_has_ground(const zeno_triangle_mesh *mesh);

typedef enum roaming_drop {
    ROAMING_BY_TRIANGLE, /* on the centre of any walkable triangle */
    ROAMING_BY_AREA,     /* anywhere on a mesh that is all floor, so that how it is cut does not move the crowd */
} roaming_drop;

typedef struct roaming roaming;

/* Sets a crowd up and warms it up. The mesh must have ground. Returns NULL when out of memory. */
roaming *roaming_start(const crowd_engine *engine, const zeno_triangle_mesh *mesh, roaming_drop drop);

/* Runs some timed ticks, and returns the nanoseconds that a step took in them. */
double roaming_advance(roaming *run, uint32_t ticks);

/* Ends the run, and returns what its timed ticks came to. */
roaming_result roaming_finish(roaming *run);

#endif
