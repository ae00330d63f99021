/* A small game on top of the free-for-all, so that the fuzzed match and client use every part of the wire. */
#ifndef ZENO_TESTS_FUZZ_GAME_H
#define ZENO_TESTS_FUZZ_GAME_H

#include "zeno/mode.h"

/* Buttons crouch and dash, a dash is an action and counts in a shown var, and a touch lifts the player. */
extern const zeno_step FUZZ_STEP;

/* It has entities of each sort, which it moves, schedules and removes. It sets statuses, and passes on chat. */
const zeno_mode *fuzz_game_mode(void);

#endif
