/* The lines that --trace prints. */
#ifndef ZENO_TESTS_SOAK_TRACE_H
#define ZENO_TESTS_SOAK_TRACE_H

#include "soak/judge.h"

void trace_rules(const zeno_move_context *context);
void trace_step(uint32_t tick, const judged_step *step);

#endif
