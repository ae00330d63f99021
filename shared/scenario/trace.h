/* A world's state and events as one line of JSON, whose numbers read back exactly. */
#ifndef ZENO_SCENARIO_TRACE_H
#define ZENO_SCENARIO_TRACE_H

#include "scenario/mode_output.h"

#include <stdio.h>

void zeno_trace_write(const zeno_world *world, FILE *trace);

/* Adds the status texts, chat and messages of the mode. */
void zeno_trace_write_with_mode(const zeno_world *world, const zeno_mode_output *output, FILE *trace);

#endif
