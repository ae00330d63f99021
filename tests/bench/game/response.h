/* Whether capture the flag's dash, crouch, pad and shot act at once on a poor link. It runs on the virtual clock. */
#ifndef ZENO_TESTS_BENCH_GAME_RESPONSE_H
#define ZENO_TESTS_BENCH_GAME_RESPONSE_H

#include "base/error.h"

#include <stdint.h>

/* Prints a table. A fault is a move that did not show on its own tick, or a correction that no lost input explains. */
bool response_measure(const char *step_path, uint32_t *faults, zeno_error *error);

#endif
