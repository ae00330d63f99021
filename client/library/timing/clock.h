/* A client's two positions in the server's ticks, both fractional. The input clock runs ahead of the server by just
 * enough that inputs arrive in time, and the view clock runs behind by just enough that snapshots do. Each follows its
 * target by running slightly fast or slow. Only after a stall does the input clock skip forward or wait; it never runs
 * backwards.
 *
 * An offset is a position in the server's ticks less local time in ticks, so it stays level while the link does.
 * The clock is told when snapshots and inputs arrived, and touches nothing else. */
#ifndef ZENO_LIBRARY_CLOCK_H
#define ZENO_LIBRARY_CLOCK_H

#include "base/duration.h"
#include "sim/ticks.h"

#include <stdbool.h>

enum {
    ZENO_MOST_CLOCK_SAMPLES = 192
};

typedef struct zeno_clock {
    double tick_rate;
    double snapshot_interval_ticks;
    zeno_nanoseconds origin;
    double local_ticks;

    double input_offset;
    double input_target;
    double input_speed; /* 1 is the speed of local time */
    double input_spread;
    bool waiting;
    double valid_from; /* local ticks: the timing of an earlier input measures a stall, not the link */
    uint32_t sample_count;
    uint32_t sample_window;
    double samples[ZENO_MOST_CLOCK_SAMPLES]; /* the least input offsets that would have been in time */

    zeno_tick newest_snapshot;
    bool received_since_advance;
    double arrival_offset;
    double arrival_spread;
    double snapshot_loss;
    double view_offset;
    double round_trip_ticks;
} zeno_clock;

/* Starts both clocks from the first snapshot, which arrived `now`. */
void zeno_clock_start(zeno_clock *clock, uint32_t tick_rate, uint32_t snapshot_rate, zeno_nanoseconds now,
                      zeno_tick snapshot, zeno_nanoseconds round_trip);

double zeno_clock_local_ticks(const zeno_clock *clock, zeno_nanoseconds time);

/* Takes the newest of the snapshots that arrived `now`. */
void zeno_clock_record_snapshot(zeno_clock *clock, zeno_nanoseconds now, zeno_tick snapshot);
void zeno_clock_count_snapshot(zeno_clock *clock, int64_t lost_before_it);

/* The input that was made at `offset` arrived with `margin` ticks to spare, and the worst of those before it with
 * `slack` fewer. Its round trip is in ticks too. */
void zeno_clock_record_input(zeno_clock *clock, double offset, zeno_tick margin, uint32_t slack, double round_trip);

/* The input clock stops short of `ceiling`. */
void zeno_clock_advance(zeno_clock *clock, zeno_nanoseconds now, zeno_tick ceiling);

/* Tick N is due when this reaches N. */
static inline double zeno_clock_input_tick(const zeno_clock *clock)
{
    return clock->local_ticks + clock->input_offset;
}

/* The local player is drawn between its last two ticks. */
static inline double zeno_clock_drawn_tick(const zeno_clock *clock)
{
    return zeno_clock_input_tick(clock) - 1.0;
}

/* Snapshots up to this tick have all but surely arrived. Another player is drawn earlier by the gap between their
 * updates. */
static inline double zeno_clock_view_tick(const zeno_clock *clock)
{
    return clock->local_ticks + clock->view_offset;
}

#endif
