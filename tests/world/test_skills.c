#include "world/stage.h"

TestSuite(skills, .fini = stages_close);

static test_stage *three_players(float global_cooldown_seconds)
{
    zeno_rules rules = zeno_rules_default();
    rules.time.global_cooldown_seconds = global_cooldown_seconds;
    test_stage *stage = stage_open((stage_options){.rules = &rules});
    for (int id = 0; id < 3; id++)
        stage_add(stage, 0, 10 * id);
    return stage;
}

Test(skills, a_freeze_is_announced_at_once_starts_15_ticks_later_and_lasts_120)
{
    test_stage *stage = three_players(8);
    stage_run_to(stage, 9);
    stage_cast(stage, 0, FREEZE);
    stage_run(stage, 1);
    cr_assert_not_null(stage_event(stage, ZENO_EVENT_CAST));
    zeno_timeline announced = stage->world->timeline;
    for (zeno_tick tick = 11; tick <= 150; tick++) {
        stage_run(stage, 1);
        cr_assert_eq(stage->world->scale, tick >= 25 && tick < 145 ? 0 : ZENO_FULL_SPEED);
        cr_assert_eq(stage->players[0].scale, stage->world->scale);
        cr_assert_eq(zeno_timeline_scale(&announced, tick, 1), stage->world->scale);
        cr_assert_eq(stage_event(stage, ZENO_EVENT_TIME_EFFECT_START) != NULL, tick == 25);
        cr_assert_eq(stage_event(stage, ZENO_EVENT_TIME_EFFECT_END) != NULL, tick == 145);
    }
}

Test(skills, with_no_windup_a_cast_scales_its_own_tick)
{
    zeno_rules rules = zeno_rules_default();
    rules.skills[FREEZE].windup_seconds = 0;
    test_stage *stage = stage_open((stage_options){.rules = &rules});
    stage_cast(stage, stage_add(stage, 0, 0), FREEZE);
    stage_run(stage, 1);
    cr_assert_eq(stage->players[0].scale, 0);
    cr_assert_not_null(stage_event(stage, ZENO_EVENT_TIME_EFFECT_START));
}

Test(skills, slow_quarters_everybody_and_multiplies_the_base_scale)
{
    test_stage *stage = three_players(8);
    stage_set_base_scale(stage, 0.5);
    stage_cast(stage, 0, SLOW);
    stage_run_to(stage, 15);
    cr_assert_eq(stage->world->scale, 500000);
    stage->inputs[0].move.x = 1;
    stage_run(stage, 180);
    cr_assert_eq(stage->world->scale, 125000);
    cr_assert_float_eq(stage_position(stage, 0).x, 5 * 3 * 0.125, 1e-4);
}

Test(skills, a_delayed_base_scale_waits_its_seconds)
{
    test_stage *stage = three_players(8);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_TIME_SCALE, .number = 1, .amount = 0.5f});
    zeno_world_apply_commands(stage->world);
    stage_cast(stage, 0, SLOW);
    stage_run(stage, 30);
    cr_assert_eq(stage->world->scale, 250000);
    stage_run(stage, 1);
    cr_assert_eq(stage->world->scale, 1, "two slow scales do not make a freeze");
}

Test(skills, each_player_runs_at_the_lowest_scale_they_are_not_exempt_from)
{
    test_stage *stage = three_players(0);
    stage_cast(stage, 0, STOP);
    stage_cast(stage, 1, SLOW);
    stage_run_to(stage, 16);
    cr_assert(stage->players[0].scale == 250000 && stage->players[1].scale == 0 && stage->world->scale == 0);
    stage_run_to(stage, 136);
    cr_assert(stage->players[0].scale == 250000 && stage->players[1].scale == 250000);
}

Test(skills, a_frozen_player_only_looks_around_and_their_presses_are_dropped)
{
    test_stage *stage = three_players(0);
    stage_cast(stage, 0, FREEZE);
    stage_run_to(stage, 20);
    zeno_body before = stage->players[1].body;
    stage->inputs[1] = (zeno_input){.move = {.x = 1, .jump = true}, .yaw_degrees = 70};
    stage_fire(stage, 1, LOB, (zeno_position){5, 0, 0});
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_CANNOT_ACT);
    stage_cast(stage, 1, SLOW);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_CANNOT_ACT);
    cr_assert(zeno_body_equal(&before, &stage->players[1].body));
    cr_assert_eq(stage->players[1].input.yaw_degrees, 70);
    stage_run_to(stage, 200);
    cr_assert_eq(stage->totals[ZENO_EVENT_JUMP] + stage->totals[ZENO_EVENT_ARROW_FIRED], 0);
    cr_assert_eq(stage->totals[ZENO_EVENT_CAST], 1);
}

Test(skills, the_dead_and_the_stunned_neither_fire_nor_cast)
{
    test_stage *stage = three_players(8);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_KILL, .player = 0});
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_STUN, .player = 1, .amount = 1});
    stage_run(stage, 1);
    for (zeno_player_id id = 0; id < 2; id++) {
        stage_cast(stage, id, SLOW);
        cr_assert_eq(stage_try(stage), ZENO_REFUSAL_CANNOT_ACT);
        stage_fire(stage, id, LOB, (zeno_position){5, 0, 0});
        cr_assert_eq(stage_try(stage), ZENO_REFUSAL_CANNOT_ACT);
    }
    stage_cast(stage, 2, 3);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_UNKNOWN_KIND);
}

Test(skills, knockbacks_add_up_in_a_freeze_and_are_released_at_the_thaw)
{
    test_stage *stage = three_players(8);
    stage_cast(stage, 0, FREEZE);
    for (zeno_tick tick = 20; tick <= 40; tick += 20) {
        stage_run_to(stage, tick);
        stage_queue(stage,
                    (zeno_command){.type = ZENO_COMMAND_KNOCK_BACK, .player = 1, .amount = 1, .vector = {3, 2, 0}});
    }
    stage_run_to(stage, 135);
    cr_assert_eq(stage_position(stage, 1).x, 0);
    stage_run(stage, 1);
    cr_assert_float_eq(stage_position(stage, 1).x, 6.0 / 60, 1e-6);
    cr_assert_float_eq(stage->players[1].body.character.velocity.y, 4 - 9.81 / 60, 1e-5);
}

Test(skills, the_caster_of_stop_runs_on_and_their_arrow_hangs_until_the_thaw)
{
    test_stage *stage = three_players(8);
    stage_cast(stage, 0, STOP);
    stage_run_to(stage, 19);
    stage_fire(stage, 0, LOB, (zeno_position){0, CHEST, -18});
    stage_run(stage, 1);
    stage->inputs[0].move.x = stage->inputs[1].move.x = 1;
    stage_run_to(stage, 135);
    cr_assert_float_eq(stage_position(stage, 0).x, 115 * 5.0 / 60, 1e-4);
    cr_assert_eq(stage_position(stage, 1).x, 0);
    assert_near(stage_arrow(stage, 0)->position, SKIN, 0, CHEST, 0);
    stage_run(stage, 1);
    cr_assert_float_eq(stage_arrow(stage, 0)->position.z, -0.1, 1e-3);
}

Test(skills, a_freeze_outlives_its_caster_and_holds_whoever_takes_their_id)
{
    test_stage *stage = three_players(8);
    stage_cast(stage, 0, STOP);
    stage_run_to(stage, 20);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_KILL, .player = 0});
    stage_run_to(stage, 30);
    stage_remove(stage, 0);
    cr_assert_eq(stage_add(stage, 5, 5), 0);
    stage_run(stage, 1);
    cr_assert(stage->players[0].scale == 0 && stage->world->scale == 0);
    cr_assert_eq(stage_await(stage, ZENO_EVENT_TIME_EFFECT_END).player, ZENO_NO_PLAYER);
    cr_assert_eq(stage->world->tick, 136);
}

Test(skills, a_crowd_that_always_casts_leaves_8_seconds_between_effects_and_takes_turns)
{
    zeno_rules rules = zeno_rules_default();
    rules.skills[FREEZE].cooldown_seconds = 0;
    test_stage *stage = three_players(8);
    zeno_world_set_rules(stage->world, &rules);
    for (zeno_tick tick = 1; tick <= 2000; tick++) {
        for (zeno_player_id id = 0; id < 3; id++)
            stage_cast(stage, id, FREEZE);
        stage_run(stage, 1);
        const zeno_event *start = stage_event(stage, ZENO_EVENT_TIME_EFFECT_START);
        if (start)
            cr_assert(tick % (120 + 480) == 16 && start->player == tick / 600 % 3);
    }
    cr_assert_eq(stage->totals[ZENO_EVENT_CAST], 4);
}

Test(skills, a_refused_cast_costs_nothing_and_an_accepted_one_cools_in_real_ticks)
{
    test_stage *stage = three_players(8);
    stage_cast(stage, 0, FREEZE);
    stage_cast(stage, 1, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_COOLDOWN);
    cr_assert_eq(stage->players[1].skills_ready[FREEZE], 0);
    stage_run_to(stage, 1199);
    stage_cast(stage, 0, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_COOLDOWN);
    stage_cast(stage, 0, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
}

Test(skills, a_ninth_effect_at_once_is_refused_until_one_has_ended)
{
    test_stage *stage = three_players(0);
    for (int effect = 0; effect < 9; effect++)
        stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_TIME_EFFECT, .player = ZENO_NO_PLAYER, .number = SLOW});
    stage_run(stage, 1);
    cr_assert_eq(stage->world->applied_count, 8);
    stage_cast(stage, 0, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NO_ROOM);
    stage_await(stage, ZENO_EVENT_TIME_EFFECT_END);
    stage_cast(stage, 0, FREEZE);
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
}
