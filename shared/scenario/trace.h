/* A world's state and news as one line of JSON, whose numbers read back exactly. Link zeno_scenario. */
#ifndef ZENO_SCENARIO_TRACE_H
#define ZENO_SCENARIO_TRACE_H

#include "sim/world/world.h"

#include <stdio.h>

void zeno_trace_write(const zeno_world *world, FILE *trace);

#endif
