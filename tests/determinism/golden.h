/* Plays the golden scenarios: every file in tests/scenarios/, then four long brawls. Its report is the text that
 * golden.txt holds, and is the same on every machine. */
#ifndef ZENO_TESTS_DETERMINISM_GOLDEN_H
#define ZENO_TESTS_DETERMINISM_GOLDEN_H

#include "base/error.h"
#include "sim/world/world.h"

#include <stdio.h>

/* Sees the world after each tick. */
typedef void golden_watcher(const zeno_world *world);

/* Writes the simulation version, then a line for each scenario with a hash of all its ticks. `watch` may be NULL. Fails
 * if any tick ran on a path other than `simd`. */
bool golden_report(zeno_simd simd, golden_watcher *watch, FILE *report, zeno_error *error);

#endif
