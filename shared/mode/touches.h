/* Tells a mode which entities its players overlap. */
#ifndef ZENO_MODE_TOUCHES_H
#define ZENO_MODE_TOUCHES_H

#include "mode/runner.h"

enum {
    ZENO_MOST_REPORTED_TOUCHES = 15
};

/* One player's, by rising id. */
typedef struct zeno_touch_list {
    uint32_t count;
    uint32_t ids[ZENO_MOST_REPORTED_TOUCHES];
} zeno_touch_list;

/* Calls the `touch` hook, if there is one. */
void zeno_touches_report(zeno_mode_runner *runner);

#endif
