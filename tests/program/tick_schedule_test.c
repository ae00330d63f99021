#include "base/random.h"
#include "host/loop/stall_watch.h"
#include "host/loop/tick_schedule.h"

#include <criterion/criterion.h>
#include <stdio.h>

#define START (1234 * ZENO_SECOND + 567)

static zeno_tick_schedule schedule_at(uint32_t tick_rate)
{
    return (zeno_tick_schedule){.start = START, .tick_rate = tick_rate};
}

Test(tick_schedule, a_tick_is_due_at_its_deadline_and_not_before)
{
    for (uint32_t rate = 10; rate <= 240; rate++) {
        zeno_tick_schedule schedule = schedule_at(rate);
        bool exact = true;
        for (uint32_t tick = 0; tick < 2 * rate; tick++) {
            zeno_nanoseconds deadline = zeno_tick_schedule_deadline(&schedule);
            exact = exact && !zeno_tick_schedule_take(&schedule, deadline - 1).due;
            exact = exact && zeno_tick_schedule_take(&schedule, deadline).due;
        }
        cr_assert(exact, "at %u Hz", rate);
    }
}

Test(tick_schedule, waking_late_for_an_hour_causes_no_drift)
{
    zeno_tick_schedule schedule = schedule_at(60);
    zeno_random random = {1};
    int64_t late = 0;
    for (int tick = 1; tick < 60 * 3600; tick++) {
        zeno_nanoseconds delay = zeno_random_below(&random, 16 * ZENO_MILLISECOND);
        late += zeno_tick_schedule_take(&schedule, zeno_tick_schedule_deadline(&schedule) + delay).behind;
    }
    cr_assert_eq(late, 0);
    cr_assert_eq(zeno_tick_schedule_deadline(&schedule), START + 3600 * ZENO_SECOND);
}

Test(tick_schedule, a_tick_is_late_from_a_whole_period_after_its_deadline)
{
    zeno_tick_schedule schedule = schedule_at(50);
    cr_assert_eq(zeno_tick_schedule_take(&schedule, START + 40 * ZENO_MILLISECOND - 1).behind, 0);
    schedule = schedule_at(50);
    cr_assert_eq(zeno_tick_schedule_take(&schedule, START + 40 * ZENO_MILLISECOND).behind, 1);
}

Test(tick_schedule, a_stall_is_caught_up_for_a_quarter_of_a_second_and_the_rest_is_dropped)
{
    static const struct {
        zeno_nanoseconds stall;
        int64_t run, dropped;
    } cases[] = {
        {200 * ZENO_MILLISECOND, 12, 0},
        {2 * ZENO_SECOND, 16, 120 - 16},
        {ZENO_SECOND * 86400 * 3650, 16, INT64_C(60) * 86400 * 3650 - 16},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        zeno_tick_schedule schedule = schedule_at(60);
        zeno_nanoseconds now = START + cases[i].stall;
        int64_t run = 0;
        int64_t dropped = 0;
        for (int attempt = 0; attempt < 100; attempt++) {
            zeno_tick_turn turn = zeno_tick_schedule_take(&schedule, now);
            run += turn.due;
            dropped += turn.dropped;
        }
        cr_assert_eq(run, cases[i].run);
        cr_assert_eq(dropped, cases[i].dropped);
        cr_assert_eq(zeno_tick_schedule_deadline(&schedule), now + 16666667);
    }
}

typedef struct warnings {
    int count;
    char last[512];
} warnings;

static void keep_warning(void *context, zeno_log_level level, const char *line)
{
    warnings *heard = context;
    heard->count += level == ZENO_LOG_WARNING;
    snprintf(heard->last, sizeof heard->last, "%s", line);
}

static void wake_at(zeno_tick_schedule *schedule, zeno_stall_watch *watch, int64_t milliseconds)
{
    zeno_nanoseconds now = START + milliseconds * ZENO_MILLISECOND;
    for (zeno_tick_turn turn = zeno_tick_schedule_take(schedule, now); turn.due;
         turn = zeno_tick_schedule_take(schedule, now))
        zeno_stall_watch_note(watch, &turn, now);
}

Test(stall_watch, the_first_stall_is_told_at_once_and_the_next_ones_together_five_seconds_later)
{
    warnings heard = {0};
    zeno_stall_watch watch = {.logger = {keep_warning, &heard}};
    zeno_tick_schedule schedule = schedule_at(100);
    wake_at(&schedule, &watch, 50);
    cr_assert_eq(heard.count, 0);

    wake_at(&schedule, &watch, 1050);
    cr_assert_str_eq(heard.last, "stalled and fell 990 ms behind: catching up 25 ticks, dropped 74");
    wake_at(&schedule, &watch, 2050);
    wake_at(&schedule, &watch, 4050);
    for (int64_t now = 4060; now < 6050; now += 10)
        wake_at(&schedule, &watch, now);
    cr_assert_eq(heard.count, 1);

    wake_at(&schedule, &watch, 6050);
    cr_assert_str_eq(heard.last, "stalled and fell 1990 ms behind: catching up 50 ticks, dropped 248");
    zeno_stall_watch_flush(&watch);
    cr_assert_eq(heard.count, 2);
}

Test(stall_watch, a_server_that_never_catches_up_goes_on_saying_so)
{
    warnings heard = {0};
    zeno_stall_watch watch = {.logger = {keep_warning, &heard}};
    zeno_tick_schedule schedule = schedule_at(100);
    for (zeno_nanoseconds now = START; now < START + 12 * ZENO_SECOND; now += 20 * ZENO_MILLISECOND) {
        zeno_tick_turn turn = zeno_tick_schedule_take(&schedule, now);
        zeno_stall_watch_note(&watch, &turn, now);
    }
    cr_assert_eq(heard.count, 3);
    cr_assert_str_eq(heard.last, "cannot keep up: still 260 ms behind, dropped 250 ticks");
}
