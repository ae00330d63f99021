#include "host/loop/tick_schedule.h"

/* Whole seconds are split off in both directions, so that no product overflows however long the server runs. */

static zeno_nanoseconds end_of_period(const zeno_tick_schedule *schedule, int64_t period)
{
    int64_t rate = schedule->tick_rate;
    return schedule->start + period / rate * ZENO_SECOND + (period % rate * ZENO_SECOND + rate - 1) / rate;
}

static int64_t periods_ended(const zeno_tick_schedule *schedule, zeno_nanoseconds now)
{
    zeno_nanoseconds elapsed = now - schedule->start;
    return elapsed / ZENO_SECOND * schedule->tick_rate + elapsed % ZENO_SECOND * schedule->tick_rate / ZENO_SECOND;
}

zeno_nanoseconds zeno_tick_schedule_deadline(const zeno_tick_schedule *schedule)
{
    return end_of_period(schedule, schedule->periods_used + 1);
}

zeno_tick_turn zeno_tick_schedule_take(zeno_tick_schedule *schedule, zeno_nanoseconds now)
{
    int64_t owed = periods_ended(schedule, now) - schedule->periods_used;
    if (owed <= 0)
        return (zeno_tick_turn){0};

    int64_t most_behind = schedule->tick_rate / 4;
    zeno_tick_turn turn = {.due = true, .missed = now - zeno_tick_schedule_deadline(schedule)};
    turn.behind = owed - 1 < most_behind ? owed - 1 : most_behind;
    turn.dropped = owed - 1 - turn.behind;
    schedule->periods_used += turn.dropped + 1;
    return turn;
}
