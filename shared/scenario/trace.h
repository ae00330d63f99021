/* A world's state and events as one line of JSON, whose numbers read back exactly. */
#ifndef ZENO_SCENARIO_TRACE_H
#define ZENO_SCENARIO_TRACE_H

#include "sim/world/world.h"

#include <stdio.h>

void zeno_trace_write(const zeno_world *world, FILE *trace);

#endif
