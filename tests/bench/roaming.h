/* The controller's workload: a crowd walks, turns, jumps and respawns, by the same seeded script for every engine. */
#ifndef ZENO_TESTS_BENCH_ROAMING_H
#define ZENO_TESTS_BENCH_ROAMING_H

#include "bench/crowd.h"
#include "sim/collision.h"

enum {
    ROAMING_WARM_UP_TICKS = 60,
    ROAMING_TIMED_TICKS = 600,
};

typedef struct roaming_result {
    double step_nanoseconds;
    double set_up_milliseconds;
    double grounded_share;
    double mean_level_speed;
    uint32_t respawns;
} roaming_result;

bool roaming_has_ground(const zeno_triangle_mesh *mesh);

/* The mesh must have ground. Returns false if the engine cannot run here. */
bool roaming_run(const crowd_engine *engine, const zeno_triangle_mesh *mesh, roaming_result *result);

#endif
