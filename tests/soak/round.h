/* One player's random play on one level, judged on every tick. The seed gives the rules, the places and the inputs. */
#ifndef ZENO_TESTS_SOAK_ROUND_H
#define ZENO_TESTS_SOAK_ROUND_H

#include "soak/judge.h"

typedef struct round_options {
    const zeno_triangle_mesh *mesh;
    const zeno_collision *collision;
    const reference *map;
    bool has_movers;
    uint64_t seed;
    uint32_t steps;
    uint32_t traced_steps; /* how many of the last steps to print */
} round_options;

typedef struct round_result {
    fault found;
    uint32_t steps; /* with the faulty one; 0 if the level has no room for the player */
    uint32_t moving_steps;
    uint32_t airborne_steps;
    uint32_t jumps;
    uint32_t knockbacks;
    uint32_t pushes;
    uint32_t riding_steps;
    uint32_t crushes;
} round_result;

round_result round_play(const round_options *options);

#endif
