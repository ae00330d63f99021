/* Says what, if anything, was wrong with a tick among movers. It asks only the references and the soak's own poses. */
#ifndef ZENO_TESTS_SOAK_MOVER_JUDGE_H
#define ZENO_TESTS_SOAK_MOVER_JUDGE_H

#include "soak/judge.h"
#include "soak/movers.h"

typedef struct mover_tick {
    const judge *runner;
    const movers *all;
    double from_seconds, to_seconds;
    judged_step step;
} mover_tick;

/* Whether a capsule at `place` is at least `gap` from every mover as the tick ends, and in none. */
bool judge_is_clear_of_movers(const mover_tick *tick, point place, double gap);

fault judge_mover_tick(const mover_tick *tick);

#endif
