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

static void begin_stage(zeno_capacity_search *search, zeno_nanoseconds now)
{
    uint32_t step = search->wanted / STEP_DIVISOR > LEAST_STEP ? search->wanted / STEP_DIVISOR : LEAST_STEP;
    search->wanted = search->most - search->wanted > step ? search->wanted + step : search->most;
    search->stage_began_at = now;
    search->next_look_at = now + LOOK_INTERVAL;
    search->is_watching = false;
    search->failures = 0;
}

static void begin_watch(zeno_capacity_search *search, const zeno_tally *tally, zeno_nanoseconds now)
{
    search->is_watching = true;
    search->sums_before = tally->sums;
    search->punctuality_before = tally->punctuality;
    search->next_look_at = now + WATCH;
}

static zeno_capacity_limit limit_met(const zeno_capacity_search *search, const zeno_tally *tally)
{
    zeno_punctuality lately = zeno_punctuality_since(tally->punctuality, search->punctuality_before);
    if (tally->sums.snapshots == search->sums_before.snapshots || zeno_tally_shows_strain(tally, &search->sums_before))
        return ZENO_CAPACITY_SERVER;
    return zeno_punctuality_is_poor(lately) ? ZENO_CAPACITY_BOTS : ZENO_CAPACITY_UNKNOWN;
}

static void end_watch(zeno_capacity_search *search, const zeno_tally *tally, zeno_nanoseconds now)
{
    zeno_capacity_limit limit = limit_met(search, tally);
    if (limit != ZENO_CAPACITY_UNKNOWN) {
        if (++search->failures == FAILURES_TO_CONCLUDE)
            search->found.limit = limit;
        begin_watch(search, tally, now);
        return;
    }
    search->found.players = tally->playing;
    if (tally->playing < search->wanted)
        search->found.limit = ZENO_CAPACITY_ADMISSION;
    else if (search->wanted == search->most)
        search->found.limit = ZENO_CAPACITY_COUNT;
    else
        begin_stage(search, now);
}

void zeno_capacity_look(zeno_capacity_search *search, const zeno_tally *tally, zeno_nanoseconds now)
{
    bool all_have_an_answer = tally->connected + tally->refused >= search->wanted;
    if (search->wanted == 0)
        begin_stage(search, now);
    else if (search->is_watching)
        end_watch(search, tally, now);
    else if (all_have_an_answer || now - search->stage_began_at >= LONGEST_JOINING)
        begin_watch(search, tally, now);
    else
        search->next_look_at = now + LOOK_INTERVAL;
}
