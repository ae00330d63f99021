#include "host/loop/overload.h"

#include <math.h>

#define SMOOTHING (200 * ZENO_MILLISECOND)
#define LEAST_TIME_AT_LEVEL (500 * ZENO_MILLISECOND)
#define CALM_BEFORE_EASING ZENO_SECOND
#define EARLY_TRY (5 * ZENO_SECOND)

enum {
    MOST_EARLY_TRIES = 4
};

static const double OVERLOADED = 0.92;
static const double CALM = 0.75;

/* One long stall is not overload. */
static const double MOST_LOAD_OF_ONE_TICK = 1.5;

static const struct {
    zeno_shedding shedding;
    const char *text;
} LEVELS[] = {
    {{0.0f, 0, false}, "sending everything"},
    {{0.6f, 0, true}, "sending fewer updates of far players"},
    {{0.6f, 1, true}, "sending fewer updates of far players, and every other snapshot"},
    {{0.6f, 2, true}, "sending fewer updates of far players, and every third snapshot"},
};

static void change_level(zeno_overload *overload, bool easing, zeno_nanoseconds now, const zeno_logger *logger)
{
    bool was_early = overload->last_eased && now - overload->changed_at < EARLY_TRY;
    if (!easing && was_early && overload->early_tries < MOST_EARLY_TRIES)
        overload->early_tries++;
    else if (easing ? overload->last_eased : overload->level == 0 && !was_early)
        overload->early_tries = 0;

    overload->episodes += overload->level == 0;
    overload->level = easing ? overload->level - 1 : overload->level + 1;
    overload->last_eased = easing;
    overload->changed_at = overload->calm_since = now;
    const char *news = !easing ? "overloaded" : overload->level > 0 ? "less overloaded" : "no longer overloaded";
    zeno_log(logger, easing ? ZENO_LOG_INFO : ZENO_LOG_WARNING, "%s: ticks take %.0f%% of their time; %s", news,
             100.0 * overload->load, LEVELS[overload->level].text);
}

zeno_shedding zeno_overload_note(zeno_overload *overload, zeno_nanoseconds spent, zeno_nanoseconds period,
                                 zeno_nanoseconds now, const zeno_logger *logger)
{
    double load = fmin((double)spent / (double)period, MOST_LOAD_OF_ONE_TICK);
    overload->load += fmin((double)period / SMOOTHING, 0.25) * (load - overload->load);
    if (overload->load > CALM)
        overload->calm_since = now;

    bool can_shed_more = overload->level + 1 < sizeof LEVELS / sizeof *LEVELS;
    if (overload->load > OVERLOADED && can_shed_more && now - overload->changed_at >= LEAST_TIME_AT_LEVEL)
        change_level(overload, false, now, logger);
    else if (overload->level > 0 && now - overload->calm_since >= CALM_BEFORE_EASING << overload->early_tries)
        change_level(overload, true, now, logger);

    overload->shed_ticks += overload->level > 0;
    return LEVELS[overload->level].shedding;
}
