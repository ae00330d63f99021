/* The flags that load this folder's game. */
#ifndef ZENO_TESTS_GAME_LIBRARIES_H
#define ZENO_TESTS_GAME_LIBRARIES_H

#define MODE "--mode", (GAME_FOLDER "/tally-mode.so")
#define STEP(build) "--step", (GAME_FOLDER "/tally-" build ".so")

#endif
