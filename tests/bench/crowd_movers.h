/* Crowds that take a body's whole step, as in a world: with no movers, near none of 200, and riding them. */
#ifndef ZENO_TESTS_BENCH_CROWD_MOVERS_H
#define ZENO_TESTS_BENCH_CROWD_MOVERS_H

#include "bench/crowd.h"
#include "sim/rules.h"

extern const zeno_movement_rules CROWD_RULES;

extern const crowd_engine BODY_CROWD;
extern const crowd_engine BYSTANDER_CROWD;
extern const crowd_engine LIFT_CROWD;
extern const crowd_engine TURNTABLE_CROWD;

#endif
