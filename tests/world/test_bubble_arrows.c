/* What bubbles do to arrows. Player 0 shoots along x from the origin at player 1, who stands 40 m away. */
#include "world/bubble_stage.h"

TestSuite(bubble_arrows, .fini = stages_close);

static const zeno_position TARGET = {40, CHEST, 0};

static test_stage *range_for(uint8_t kind, float speed)
{
    zeno_rules rules = zeno_rules_default();
    rules.arrows[kind].flight_seconds = 0;
    rules.arrows[kind].speed = speed;
    rules.arrows[kind].arc = kind == DIRECT ? 0 : 0.1f;
    test_stage *stage = stage_open((stage_options){.rules = &rules});
    stage_add(stage, 0, 0);
    stage_add(stage, TARGET.x, 0);
    stage_fire(stage, 0, kind, TARGET);
    stage->inputs[0].shot.target_player = 1;
    return stage;
}

Test(bubble_arrows, each_kind_hangs_at_the_rim_at_any_speed_and_then_flies_on)
{
    static const float SPEEDS[] = {15, 40, 700, 10000};
    for (int shot = 0; shot < 12; shot++) {
        test_stage *stage = range_for((uint8_t)(shot / 4), SPEEDS[shot % 4]);
        stage_add_bubble(stage, 20, 4, 0, 200);
        stage_run(stage, 100);
        zeno_position hanging = stage_arrow(stage, 0)->position;
        cr_assert_float_eq(distance_between(hanging, (zeno_position){20, CHEST, 0}), 4, 0.03, "shot %d", shot);
        cr_assert_lt(hanging.x, 20);
        stage_run(stage, 100);
        cr_assert(zeno_position_equal(stage_arrow(stage, 0)->position, hanging));
        cr_assert_eq(stage_await_arrow_end(stage).player, 1);
        cr_assert_float_eq(stage->world->tick - 200, (39.75 - hanging.x) / (double)SPEEDS[shot % 4] * 60, 1.5);
    }
}

Test(bubble_arrows, crossing_8_metres_at_a_quarter_speed_takes_as_long_as_32)
{
    test_stage *stage = range_for(DIRECT, 40);
    stage_add_bubble(stage, 20, 4, 0.25, 1000);
    cr_assert_eq(stage_await_arrow_end(stage).player, 1);
    cr_assert_float_eq(stage->world->tick, (39.75 + 24) / 40 * 60, 1.5);
}

Test(bubble_arrows, the_fastest_stops_at_the_innermost_of_many_nested_bubbles)
{
    test_stage *stage = range_for(DIRECT, 10000);
    for (int depth = 0; depth < 8; depth++)
        stage_add_bubble(stage, 20, (float)(10 - depth), 0.95 - 0.05 * depth, 100);
    stage_add_bubble(stage, 20, 0.1f, 0, 100);
    stage_run(stage, 50);
    assert_near(stage_arrow(stage, 0)->position, 0.03, 19.9, CHEST, 0);
}

Test(bubble_arrows, a_homing_one_hangs_while_its_target_runs_and_then_turns_without_a_leap)
{
    for (int hundredths = 0; hundredths <= 2; hundredths += 2) {
        test_stage *stage = range_for(HOMING, 20);
        stage->inputs[1].move.z = 1;
        stage_run(stage, 1);
        stage_add_bubble(stage, 22, 7, hundredths / 100.0, 239);
        for (zeno_position last = stage_arrow(stage, 0)->position; stage->world->flying_count > 0;) {
            zeno_position now = stage_arrow(stage, 0)->position;
            bool is_held = stage->world->tick > 100 && stage->world->tick <= 240;
            cr_assert_leq(distance_between(last, now), is_held ? hundredths / 100.0 : 1, "on tick %d",
                          (int)stage->world->tick);
            last = now;
            stage_run(stage, 1);
        }
        cr_assert_gt(stage_position(stage, 1).z, 20);
        cr_assert_eq(stage_event(stage, ZENO_EVENT_ARROW_HIT)->player, 1);
    }
}

Test(bubble_arrows, a_stopped_one_hits_nobody_who_walks_through_it)
{
    test_stage *stage = range_for(DIRECT, 40);
    stage_add(stage, 19.8, -5);
    stage_add_bubble(stage, 20, 0.2f, 0, 200);
    stage->inputs[2].move.z = 1;
    stage_run(stage, 200);
    cr_assert_gt(stage_position(stage, 2).z, 5);
    cr_assert_eq(stage->totals[ZENO_EVENT_ARROW_HIT], 0);
    cr_assert_eq(stage_await_arrow_end(stage).player, 1);
}

Test(bubble_arrows, a_slowed_one_loses_its_rewind)
{
    test_stage *stage = range_for(DIRECT, 40);
    stage->inputs[0].fire = false;
    stage_add_bubble(stage, 20, 4, 0.5, 200);
    stage_run(stage, 30);
    stage->inputs[0].fire = true;
    stage->inputs[0].shot.rewind = 12 * ZENO_REWIND_STEPS;
    stage_run(stage, 23);
    cr_assert_eq(stage_arrow(stage, 0)->rewind, 12 * ZENO_REWIND_STEPS);
    stage_run(stage, 2);
    cr_assert_eq(stage_arrow(stage, 0)->rewind, 0);
}

Test(bubble_arrows, that_of_an_exempt_caster_hangs_where_it_was_fired)
{
    zeno_rules rules = bubble_rules();
    test_stage *stage = stage_open((stage_options){.rules = &rules});
    stage_cast(stage, stage_add(stage, 0, 0), STOP);
    stage_run(stage, 20);
    stage_fire(stage, 0, DIRECT, TARGET);
    stage_run_to(stage, 135);
    assert_near(stage_arrow(stage, 0)->position, SKIN, 0, CHEST, 0);
    stage_run(stage, 1);
    cr_assert_float_eq(stage_arrow(stage, 0)->position.x, 40.0 / 60, 0.01);
}
