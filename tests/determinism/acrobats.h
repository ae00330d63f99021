/* A game that uses all that a step can do: grappling hooks, dashes, gliding and crouching, among pads that its mode
 * turns and moves on a schedule. */
#ifndef ZENO_TESTS_DETERMINISM_ACROBATS_H
#define ZENO_TESTS_DETERMINISM_ACROBATS_H

#include <zeno/mode.h>

extern const zeno_step ACROBATS_STEP;
extern const zeno_mode ACROBATS_MODE;

#endif
