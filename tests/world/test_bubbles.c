/* What bubbles do to players, and how they are cast. */
#include "world/bubble_stage.h"

TestSuite(bubbles, .fini = stages_close);

/* Players 0 and 1 are within a bubble that player 0 casts, and player 2 is just outside it. */
static test_stage *three_players(zeno_rules rules)
{
    test_stage *stage = stage_open((stage_options){.rules = &rules});
    stage_add(stage, 0, 0);
    stage_add(stage, 4.9, 0);
    stage_add(stage, 5.1, 0);
    return stage;
}

Test(bubbles, one_cast_on_tick_10_holds_only_those_within_it_on_ticks_25_to_144)
{
    test_stage *stage = three_players(bubble_rules());
    stage_run_to(stage, 9);
    stage_cast(stage, 0, FREEZE);
    for (zeno_tick tick = 10; tick <= 204; tick++) {
        stage_run(stage, 1);
        zeno_time_scale within = tick >= 25 && tick < 145 ? 0 : ZENO_FULL_SPEED;
        cr_assert(stage->players[0].scale == within && stage->players[1].scale == within, "on tick %d", (int)tick);
        cr_assert(stage->players[2].scale == ZENO_FULL_SPEED && stage->world->scale == ZENO_FULL_SPEED);
        cr_assert_eq(stage->world->entities->bubble_count, 1);
    }
    stage_run(stage, 1);
    cr_assert_eq(stage->world->entities->count, 0, "it is removed a second after its end");
    cr_assert(stage->totals[ZENO_EVENT_CAST] == 1 && stage->totals[ZENO_EVENT_TIME_EFFECT_START] == 0);
}

Test(bubbles, a_held_jump_goes_on_as_if_it_had_not_been_held)
{
    test_stage *held = stage_open((stage_options){0}), *unheld = stage_open((stage_options){0});
    for (int i = 0; i < 2; i++) {
        test_stage *stage = i == 0 ? held : unheld;
        stage_add(stage, 0, 0);
        stage_run(stage, 5);
        stage->inputs[0].move = (zeno_move_input){.x = 1, .jump = true};
        stage_run(stage, 10);
    }
    cr_assert_gt(held->players[0].body.character.velocity.y, 0);
    stage_add_bubble(held, 0, 5, 0, 100);
    stage_run(held, 100);
    for (int tick = 0; tick < 60; tick++) {
        cr_assert(zeno_body_equal(&held->players[0].body, &unheld->players[0].body));
        stage_run(held, 1);
        stage_run(unheld, 1);
    }
}

Test(bubbles, a_walker_has_the_scale_of_where_each_tick_starts)
{
    test_stage *stage = stage_open((stage_options){0});
    stage_add(stage, 0, 0);
    stage_add_bubble(stage, 5, 3, 0.25, 1000);
    stage->inputs[0].move.x = 1;
    uint32_t slowed = 0;
    for (int tick = 0; tick < 400; tick++) {
        zeno_position start = stage_position(stage, 0);
        bool is_within = distance_between(start, (zeno_position){5, CHEST, 0}) <= 3;
        stage_run(stage, 1);
        cr_assert_float_eq(stage_position(stage, 0).x - start.x, (is_within ? 0.25 : 1) * 5 / 60, 1e-5);
        slowed += is_within;
    }
    cr_assert_float_eq(slowed, 2 * sqrt(9 - CHEST * CHEST) / 1.25 * 60, 5);
}

Test(bubbles, the_slowest_holds_where_several_overlap_or_nest)
{
    test_stage *stage = three_players(zeno_rules_default());
    stage_add_bubble(stage, 0, 2, 0.1, 10);
    stage_add_bubble(stage, 0, 20, 0.5, 30);
    stage_add_bubble(stage, 3, 4, 0.25, 20);
    static const zeno_time_scale SCALES[][2] = {{100000, 250000}, {250000, 250000}, {500000, 500000}};
    for (int phase = 0; phase < 3; phase++) {
        stage_run(stage, 10);
        cr_assert(stage->players[0].scale == SCALES[phase][0] && stage->players[1].scale == SCALES[phase][1]);
    }
}

Test(bubbles, they_neither_wait_for_the_global_cooldown_nor_start_it)
{
    zeno_rules rules = bubble_rules();
    rules.skills[SLOW].radius = 0;
    test_stage *stage = three_players(rules);
    stage_cast(stage, 0, FREEZE);
    stage_cast(stage, 1, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
    stage_cast(stage, 2, SLOW);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
    stage_cast(stage, 1, SLOW);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_COOLDOWN);
    stage_cast(stage, 2, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
    stage_cast(stage, 2, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_COOLDOWN, "the caster's own cooldown holds");
    cr_assert_eq(stage->world->entities->bubble_count, 3);
}

Test(bubbles, one_multiplies_the_base_scale_and_runs_out_during_a_global_freeze)
{
    test_stage *stage = three_players(zeno_rules_default());
    stage_set_base_scale(stage, 0.5);
    stage_add_bubble(stage, 0, 2, 0.25, 60);
    stage_cast(stage, 2, STOP);
    stage_run(stage, 15);
    cr_assert(stage->players[0].scale == 125000 && stage->players[1].scale == 500000);
    stage_add_bubble(stage, 5, 2, 0.5, 10);
    stage_run(stage, 1);
    cr_assert(stage->players[0].scale == 0 && stage->players[1].scale == 0);
    cr_assert_eq(stage->players[2].scale, 250000, "the caster of a global stop is not exempt from bubbles");
    stage_run_to(stage, 136);
    cr_assert_eq(stage->players[0].scale, 500000);
}

Test(bubbles, an_exempt_caster_moves_and_whoever_takes_their_id_does_not)
{
    test_stage *stage = three_players(bubble_rules());
    stage_cast(stage, 0, STOP);
    stage_run(stage, 20);
    cr_assert(stage->players[0].scale == ZENO_FULL_SPEED && stage->players[1].scale == 0);
    stage_remove(stage, 0);
    cr_assert_eq(stage_add(stage, 0, 0), 0);
    stage_run(stage, 1);
    cr_assert(stage->players[0].scale == 0 && stage->players[1].scale == 0);
}

Test(bubbles, the_held_can_neither_shoot_nor_cast)
{
    test_stage *stage = three_players(bubble_rules());
    stage_cast(stage, 0, FREEZE);
    stage_run(stage, 15);
    zeno_shot shot = {.kind = DIRECT, .target = {20, 1, 0}};
    cr_assert(!zeno_world_may_cast(stage->world, 1, SLOW) && !zeno_world_may_shoot(stage->world, 1, &shot));
    cr_assert(zeno_world_may_cast(stage->world, 2, SLOW) && zeno_world_may_shoot(stage->world, 2, &shot));
    stage_cast(stage, 1, SLOW);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_CANNOT_ACT);
    stage_fire(stage, 1, DIRECT, shot.target);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_CANNOT_ACT);
    stage_fire(stage, 2, DIRECT, shot.target);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
}

Test(bubbles, with_no_windup_one_holds_its_own_tick_but_not_that_ticks_casts)
{
    zeno_rules rules = bubble_rules();
    rules.skills[FREEZE].windup_seconds = 0;
    test_stage *stage = three_players(rules);
    stage_cast(stage, 0, FREEZE);
    stage_cast(stage, 1, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
    cr_assert(stage->players[0].scale == 0 && stage->players[2].scale == 0);
}

Test(bubbles, a_cast_past_the_256th_is_refused_and_starts_no_cooldown)
{
    test_stage *stage = three_players(bubble_rules());
    for (int i = 0; i < 255; i++)
        stage_add_bubble(stage, 100, 1, 0, 5);
    stage_cast(stage, 0, SLOW);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
    stage_cast(stage, 2, SLOW);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NO_ROOM);
    stage_run(stage, 65);
    stage_cast(stage, 2, SLOW);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
}

Test(bubbles, one_that_runs_is_not_changed_by_new_rules)
{
    test_stage *stage = three_players(bubble_rules());
    stage_cast(stage, 0, SLOW);
    stage_run(stage, 20);
    zeno_rules rules = zeno_rules_default();
    rules.skill_count = 1;
    zeno_world_set_rules(stage->world, &rules);
    stage_run_to(stage, 195);
    cr_assert(stage->players[1].scale == 250000 && stage->players[2].scale == ZENO_FULL_SPEED);
    stage_run(stage, 1);
    cr_assert_eq(stage->players[1].scale, ZENO_FULL_SPEED);
}
