#include "admin/vitals.h"

#include "admin/census.h"

/* Three of these are the periods of 120, 60 and 30 Hz. */
const double ZENO_COST_BOUNDS[ZENO_BUCKET_COUNT] = {
    0.000025, 0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.00833, 0.0167, 0.0333, 0.1,
};

const double ZENO_ROUND_TRIP_BOUNDS[ZENO_BUCKET_COUNT] = {
    0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5, 1, 2,
};

const char *const ZENO_VITAL_PHASE_NAMES[ZENO_PHASE_COUNT] = {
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

static int64_t span_number(const zeno_vitals *vitals, zeno_nanoseconds now)
{
    return (now - vitals->started_at) / ZENO_SPAN_DURATION;
}

void zeno_vitals_note_tick(zeno_vitals *vitals, const zeno_tick_report *report, zeno_nanoseconds now)
{
    int64_t number = span_number(vitals, now);
    zeno_span *span = &vitals->spans[number % ZENO_SPAN_COUNT];
    if (span->number != number)
        *span = (zeno_span){.number = number};

    zeno_nanoseconds whole = 0;
    for (size_t phase = 0; phase < ZENO_PHASE_COUNT; phase++) {
        zeno_nanoseconds cost = report->phases[phase] - vitals->report.phases[phase];
        observe(&vitals->phase_costs[phase], ZENO_COST_BOUNDS, (double)cost / ZENO_SECOND);
        span->phases[phase] += cost;
        whole += cost;
    }
    observe(&vitals->tick_cost, ZENO_COST_BOUNDS, (double)whole / ZENO_SECOND);
    span->ticks++;
    if (whole > span->slowest)
        span->slowest = whole;
    vitals->report = *report;
    vitals->ticked_at = now;
}

/* A round trip is known only once snapshots have been acknowledged. */
static bool is_measured(const zeno_slot_info *occupant)
{
    zeno_attendance attendance = zeno_attendance_of(occupant);
    return (attendance == ZENO_ATTENDANCE_PLAYING || attendance == ZENO_ATTENDANCE_WATCHING) &&
           occupant->held_for > ZENO_SECOND;
}

void zeno_vitals_sample_round_trips(zeno_vitals *vitals, const zeno_match *match)
{
    const zeno_settings *settings = zeno_match_settings(match);
    uint32_t rate = settings->rules.tick_rate;
    for (uint32_t id = (uint32_t)(vitals->tick_cost.count % rate); id < settings->max_players; id += rate) {
        zeno_slot_info occupant;
        if (zeno_match_slot_info(match, id, &occupant) && is_measured(&occupant))
            observe(&vitals->round_trips, ZENO_ROUND_TRIP_BOUNDS, (double)occupant.round_trip_ms / 1000.0);
    }
}

bool zeno_vitals_are_ticking(const zeno_vitals *vitals, zeno_nanoseconds now)
{
    return now - (vitals->tick_cost.count > 0 ? vitals->ticked_at : vitals->started_at) <= ZENO_SECOND;
}

zeno_span zeno_vitals_span(const zeno_vitals *vitals, int64_t age, zeno_nanoseconds now)
{
    int64_t number = span_number(vitals, now) - 1 - age;
    if (number < 0 || vitals->spans[number % ZENO_SPAN_COUNT].number != number)
        return (zeno_span){.number = number};
    return vitals->spans[number % ZENO_SPAN_COUNT];
}
