#include "bots/capacity.h"

#define LOOK_INTERVAL (250 * ZENO_MILLISECOND)
#define WATCH (2 * ZENO_SECOND)
#define LONGEST_JOINING (20 * ZENO_SECOND)

enum {
    LEAST_STEP = 100,
    STEP_DIVISOR = 10,
    /* A machine may hiccup once or twice. A server that is past its capacity fails every time. */
    FAILURES_TO_CONCLUDE = 3,
};

static void begin_step(zeno_capacity_search *search, zeno_nanoseconds now)
{
    uint32_t step = search->wanted / STEP_DIVISOR > LEAST_STEP ? search->wanted / STEP_DIVISOR : LEAST_STEP;
    search->wanted = search->most - search->wanted > step ? search->wanted + step : search->most;
    search->step_began_at = now;
    search->next_look_at = now + LOOK_INTERVAL;
    search->is_watching = false;
    search->failures = 0;
}

static void begin_watch(zeno_capacity_search *search, const zeno_totals *totals, zeno_nanoseconds now)
{
    search->is_watching = true;
    search->sums_before = totals->sums;
    search->punctuality_before = totals->punctuality;
    search->next_look_at = now + WATCH;
}

static zeno_capacity_limit limit_met(const zeno_capacity_search *search, const zeno_totals *totals)
{
    zeno_punctuality lately = zeno_punctuality_since(totals->punctuality, search->punctuality_before);
    if (totals->sums.snapshots == search->sums_before.snapshots ||
        zeno_totals_shows_strain(totals, &search->sums_before))
        return ZENO_CAPACITY_SERVER;
    return zeno_punctuality_is_poor(lately) ? ZENO_CAPACITY_BOTS : ZENO_CAPACITY_UNKNOWN;
}

static void end_watch(zeno_capacity_search *search, const zeno_totals *totals, zeno_nanoseconds now)
{
    zeno_capacity_limit limit = limit_met(search, totals);
    if (limit != ZENO_CAPACITY_UNKNOWN) {
        if (++search->failures == FAILURES_TO_CONCLUDE)
            search->found.limit = limit;
        begin_watch(search, totals, now);
        return;
    }
    search->found.players = totals->playing;
    if (totals->playing < search->wanted)
        search->found.limit = ZENO_CAPACITY_ADMISSION;
    else if (search->wanted == search->most)
        search->found.limit = ZENO_CAPACITY_COUNT;
    else
        begin_step(search, now);
}

void zeno_capacity_look(zeno_capacity_search *search, const zeno_totals *totals, zeno_nanoseconds now)
{
    bool all_have_an_answer = totals->connected + totals->refused >= search->wanted;
    if (search->wanted == 0)
        begin_step(search, now);
    else if (search->is_watching)
        end_watch(search, totals, now);
    else if (all_have_an_answer || now - search->step_began_at >= LONGEST_JOINING)
        begin_watch(search, totals, now);
    else
        search->next_look_at = now + LOOK_INTERVAL;
}
