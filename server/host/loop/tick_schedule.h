/* When ticks are due, as a pure function of time. Every deadline is counted from the start, so nothing drifts. After a
 * stall, the ticks of the last quarter of a second are run back to back and the older ones are dropped. */
#ifndef ZENO_HOST_LOOP_TICK_SCHEDULE_H
#define ZENO_HOST_LOOP_TICK_SCHEDULE_H

#include "base/duration.h"

#include <stdbool.h>

/* Set the first two fields. The first tick is due one period after the start. */
typedef struct zeno_tick_schedule {
    zeno_nanoseconds start;
    uint32_t tick_rate;
    int64_t periods_used; /* by ticks that were run or dropped */
} zeno_tick_schedule;

typedef struct zeno_tick_turn {
    bool due;                /* if not, the rest is zero */
    int64_t dropped;         /* ticks given up just before this one */
    int64_t behind;          /* further ticks that are already due; this tick is late if there are any */
    zeno_nanoseconds missed; /* the time since the oldest deadline that had not been met */
} zeno_tick_turn;

zeno_nanoseconds zeno_tick_schedule_deadline(const zeno_tick_schedule *schedule);

/* Takes the next tick, if it is due. */
zeno_tick_turn zeno_tick_schedule_take(zeno_tick_schedule *schedule, zeno_nanoseconds now);

#endif
