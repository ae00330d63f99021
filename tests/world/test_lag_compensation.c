#include "world/stage.h"

TestSuite(lag_compensation, .fini = stages_close);

/* Player 1 has run along z at 7.5 m/s, an eighth of a metre each tick, for 60 ticks, 10 m from player 0. */
static test_stage *strafing(const zeno_rules *rules)
{
    test_stage *stage = stage_open((stage_options){.rules = rules});
    stage_add(stage, 0, 0);
    stage_add(stage, 10, -9.375);
    stage->inputs[1].move = (zeno_move_input){.z = 1, .run = true};
    stage_run(stage, 60);
    return stage;
}

/* The runner reaches z = 0 as a shot fired now arrives, 15 ticks on. This one is led as if they were seen late. */
static void fire_as_seen(test_stage *stage, double seen_ticks_late, double rewind_ticks)
{
    stage_fire(stage, 0, DIRECT, (zeno_position){10, CHEST, -0.125 * seen_ticks_late});
    stage->inputs[0].shot.rewind = (uint32_t)(rewind_ticks * ZENO_REWIND_STEPS);
}

static bool hits(const zeno_rules *rules, double seen_ticks_late, double rewind_ticks)
{
    test_stage *stage = strafing(rules);
    fire_as_seen(stage, seen_ticks_late, rewind_ticks);
    return stage_await_arrow_end(stage).player == 1;
}

Test(lag_compensation, a_shot_hits_what_the_shooter_saw_and_not_the_present)
{
    cr_assert(hits(NULL, 0, 0));
    cr_assert(hits(NULL, 12, 12));
    cr_assert_not(hits(NULL, 12, 0));
    cr_assert_not(hits(NULL, 0, 12));
}

Test(lag_compensation, a_rewind_counts_fractions_of_a_tick)
{
    /* The shot passes 0.22 m from the axis with a rewind of 10.5 and 0.28 m with 10, and 0.25 m is a hit. */
    cr_assert(hits(NULL, 12.25, 10.5));
    cr_assert_not(hits(NULL, 12.25, 10));
}

Test(lag_compensation, a_rewind_stops_at_the_limit_of_the_rules)
{
    cr_assert(hits(NULL, 24, 1e6));
    cr_assert_not(hits(NULL, 30, 30));
    zeno_rules rules = zeno_rules_default();
    rules.match.max_rewind_seconds = 1;
    rules.arrows[DIRECT].speed = 50;
    cr_assert(hits(&rules, 60, 60));
}

Test(lag_compensation, other_kinds_are_not_rewound)
{
    zeno_rules rules = zeno_rules_default();
    rules.arrows[DIRECT].lag_compensated = false;
    cr_assert(hits(&rules, 0, 12));
}

Test(lag_compensation, never_reaches_back_past_an_arrival)
{
    test_stage *stage = strafing(NULL);
    fire_as_seen(stage, 20, 20);
    stage_run(stage, 5);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_RESPAWN, .player = 1, .position = {10, 0, 30}});
    cr_assert_eq(stage_await_arrow_end(stage).type, ZENO_EVENT_ARROW_EXPIRED);
}

Test(lag_compensation, a_freeze_in_flight_does_not_spoil_the_shot)
{
    test_stage *stage = strafing(NULL);
    fire_as_seen(stage, 20, 20);
    stage_run(stage, 10);
    stage_set_base_scale(stage, 0);
    stage_run(stage, 120);
    stage_set_base_scale(stage, 1);
    cr_assert_eq(stage_await_arrow_end(stage).player, 1);
}

Test(lag_compensation, a_shooter_who_still_sees_the_freeze_is_rewound_only_to_it)
{
    test_stage *stage = strafing(NULL);
    stage_set_base_scale(stage, 0);
    stage_run(stage, 120);
    stage_set_base_scale(stage, 1);
    fire_as_seen(stage, 0, 20);
    cr_assert_eq(stage_await_arrow_end(stage).player, 1);
}
