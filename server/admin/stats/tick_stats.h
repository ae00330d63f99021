/* What the admin port remembers of the ticks so far: histograms for Prometheus, and the last minute for the graph. */
#ifndef ZENO_ADMIN_STATS_TICK_STATS_H
#define ZENO_ADMIN_STATS_TICK_STATS_H

#include "match/match.h"

#define ZENO_SPAN_DURATION (250 * ZENO_MILLISECOND)

enum {
    ZENO_BUCKET_COUNT = 12,
    ZENO_SPAN_COUNT = 240,
};

/* The host's word after each tick. Costs and counts are since the start; costs are the processor time of the thread
 * that ticks. */
typedef struct zeno_tick_report {
    zeno_nanoseconds phases[ZENO_PHASE_COUNT];
    uint64_t late;
    uint64_t dropped;
    uint64_t shed;
    uint32_t overload_level;
    bool is_recording;
    bool is_stopping;
} zeno_tick_report;

/* Of seconds. A value is in the first bucket whose bound it does not exceed, or in none. */
typedef struct zeno_buckets {
    uint64_t counts[ZENO_BUCKET_COUNT];
    uint64_t count;
    double sum;
} zeno_buckets;

typedef struct zeno_span {
    int64_t number; /* how many spans passed before it */
    uint32_t ticks;
    zeno_nanoseconds phases[ZENO_PHASE_COUNT];
    zeno_nanoseconds slowest;
} zeno_span;

/* Set `started_at` and leave the rest zeroed. */
typedef struct zeno_tick_stats {
    zeno_nanoseconds started_at;
    zeno_nanoseconds ticked_at;
    zeno_tick_report report;
    zeno_buckets tick_cost;
    zeno_buckets phase_costs[ZENO_PHASE_COUNT];
    zeno_buckets round_trips;
    zeno_span spans[ZENO_SPAN_COUNT];
} zeno_tick_stats;

extern const double ZENO_COST_BOUNDS[ZENO_BUCKET_COUNT];
extern const double ZENO_ROUND_TRIP_BOUNDS[ZENO_BUCKET_COUNT];
extern const char *const ZENO_TICK_PHASE_NAMES[ZENO_PHASE_COUNT];

void zeno_tick_stats_note_tick(zeno_tick_stats *stats, const zeno_tick_report *report, zeno_nanoseconds now);

/* Call once a tick. Each connected client is counted once a second. */
void zeno_tick_stats_sample_round_trips(zeno_tick_stats *stats, const zeno_match *match);

/* Whether a tick has ended within the last second. */
bool zeno_tick_stats_is_ticking(const zeno_tick_stats *stats, zeno_nanoseconds now);

/* The span that ended `age` spans before the one in progress began; empty if nothing ticked in it. */
zeno_span zeno_tick_stats_span(const zeno_tick_stats *stats, int64_t age, zeno_nanoseconds now);

#endif
