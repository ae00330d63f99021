/* A scenario's `checks`: values that lines of its trace must have. They reach whatever the trace shows. */
#ifndef ZENO_SCENARIO_CHECKS_H
#define ZENO_SCENARIO_CHECKS_H

#include "json/json.h"

typedef struct zeno_trace_check {
    uint32_t tick;
    uint32_t order; /* its place in the file */
    double tolerance;
    cJSON *values;
} zeno_trace_check;

typedef struct zeno_checks {
    zeno_trace_check *items; /* by tick */
    uint32_t count;
    uint32_t next;
    uint32_t failure_count;
    zeno_error first_failure;
} zeno_checks;

/* `checks` starts zeroed. Free it whether or not this succeeds. */
bool zeno_checks_read(const zeno_json *json, const cJSON *node, uint32_t last_tick, zeno_checks *checks);
void zeno_checks_free(zeno_checks *checks);

bool zeno_checks_are_due(const zeno_checks *checks, int64_t tick);

/* Runs those that are due against the tick's line. A NULL line, for want of memory, fails them. */
void zeno_checks_run(zeno_checks *checks, int64_t tick, const char *line);

/* Fails, with the first value that differed, if any has. */
bool zeno_checks_passed(const zeno_checks *checks, zeno_error *error);

#endif
