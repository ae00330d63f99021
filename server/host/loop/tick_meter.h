/* What ticks cost, in the processor time of the thread that runs them, so that other processes do not count. */
#ifndef ZENO_HOST_LOOP_TICK_METER_H
#define ZENO_HOST_LOOP_TICK_METER_H

#include "base/histogram.h"
#include "host/loop/overload.h"
#include "host/loop/tick_schedule.h"
#include "match/match.h"

/* A zeroed meter is ready. */
typedef struct zeno_tick_meter {
    uint64_t late_ticks;
    uint64_t dropped_ticks;
    zeno_histogram tick_nanoseconds;
    zeno_nanoseconds phase_totals[ZENO_PHASE_COUNT];
    zeno_nanoseconds tick_began;
    zeno_nanoseconds phase_ends[ZENO_PHASE_COUNT]; /* on the monotonic clock */

    /* By the wall clock, since a tick that had to wait for a processor is as late as a costly one. */
    zeno_nanoseconds began_at;
    zeno_nanoseconds last_duration;
    bool was_late;
    zeno_overload overload;
} zeno_tick_meter;

void zeno_tick_meter_begin(zeno_tick_meter *meter, const zeno_tick_turn *turn);

/* The match's `phase_ended`, with the meter as its context. */
void zeno_tick_meter_end_phase(void *context, zeno_phase phase);

void zeno_tick_meter_end(zeno_tick_meter *meter);

#endif
