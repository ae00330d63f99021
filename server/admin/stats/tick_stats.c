#include "admin/stats/tick_stats.h"

#include "admin/stats/slot_counts.h"

/* Three of these are the periods of 120, 60 and 30 Hz. */
const double ZENO_COST_BOUNDS[ZENO_BUCKET_COUNT] = {
    0.000025, 0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.00833, 0.0167, 0.0333, 0.1,
};

const double ZENO_ROUND_TRIP_BOUNDS[ZENO_BUCKET_COUNT] = {
    0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5, 1, 2,
};

const char *const ZENO_TICK_PHASE_NAMES[ZENO_PHASE_COUNT] = {
    [ZENO_PHASE_RECEIVE] = "receive",
    [ZENO_PHASE_SIMULATE] = "simulate",
    [ZENO_PHASE_SNAPSHOT] = "snapshot",
    [ZENO_PHASE_SEND] = "send",
};

static void observe(zeno_buckets *buckets, const double bounds[ZENO_BUCKET_COUNT], double seconds)
{
    size_t index = 0;
    while (index < ZENO_BUCKET_COUNT && seconds > bounds[index])
        index++;
    if (index < ZENO_BUCKET_COUNT)
        buckets->counts[index]++;
    buckets->count++;
    buckets->sum += seconds;
}

static int64_t span_number(const zeno_tick_stats *stats, zeno_nanoseconds now)
{
    return (now - stats->started_at) / ZENO_SPAN_DURATION;
}

void zeno_tick_stats_note_tick(zeno_tick_stats *stats, const zeno_tick_report *report, zeno_nanoseconds now)
{
    int64_t number = span_number(stats, now);
    zeno_span *span = &stats->spans[number % ZENO_SPAN_COUNT];
    if (span->number != number)
        *span = (zeno_span){.number = number};

    zeno_nanoseconds whole = 0;
    for (size_t phase = 0; phase < ZENO_PHASE_COUNT; phase++) {
        zeno_nanoseconds cost = report->phases[phase] - stats->report.phases[phase];
        observe(&stats->phase_costs[phase], ZENO_COST_BOUNDS, (double)cost / ZENO_SECOND);
        span->phases[phase] += cost;
        whole += cost;
    }
    observe(&stats->tick_cost, ZENO_COST_BOUNDS, (double)whole / ZENO_SECOND);
    span->ticks++;
    if (whole > span->slowest)
        span->slowest = whole;
    stats->report = *report;
    stats->ticked_at = now;
}

/* A round trip is known only once snapshots have been acknowledged. */
static bool is_measured(const zeno_slot_info *slot)
{
    zeno_slot_status status = zeno_slot_status_of(slot);
    return (status == ZENO_SLOT_STATUS_PLAYING || status == ZENO_SLOT_STATUS_WATCHING) && slot->held_for > ZENO_SECOND;
}

void zeno_tick_stats_sample_round_trips(zeno_tick_stats *stats, const zeno_match *match)
{
    const zeno_settings *settings = zeno_match_settings(match);
    uint32_t rate = settings->rules.tick_rate;
    for (uint32_t id = (uint32_t)(stats->tick_cost.count % rate); id < settings->max_players; id += rate) {
        zeno_slot_info slot;
        if (zeno_match_slot_info(match, id, &slot) && is_measured(&slot))
            observe(&stats->round_trips, ZENO_ROUND_TRIP_BOUNDS, (double)slot.round_trip_ms / 1000.0);
    }
}

bool zeno_tick_stats_is_ticking(const zeno_tick_stats *stats, zeno_nanoseconds now)
{
    return now - (stats->tick_cost.count > 0 ? stats->ticked_at : stats->started_at) <= ZENO_SECOND;
}

zeno_span zeno_tick_stats_span(const zeno_tick_stats *stats, int64_t age, zeno_nanoseconds now)
{
    int64_t number = span_number(stats, now) - 1 - age;
    if (number < 0 || stats->spans[number % ZENO_SPAN_COUNT].number != number)
        return (zeno_span){.number = number};
    return stats->spans[number % ZENO_SPAN_COUNT];
}
