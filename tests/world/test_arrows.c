#include "world/stage.h"

TestSuite(arrows, .fini = stages_close);

/* Player 0 at the origin and player 1 at `x`. */
static test_stage *duel(stage_options options, double x)
{
    test_stage *stage = stage_open(options);
    stage_add(stage, 0, 0);
    stage_add(stage, x, 0);
    return stage;
}

Test(arrows, a_lob_leaves_the_chest_peaks_half_way_and_expires_after_3_seconds)
{
    test_stage *stage = duel((stage_options){0}, -5);
    stage_fire(stage, 0, LOB, (zeno_position){20, CHEST, 0});
    stage_run(stage, 90);
    assert_near(stage_arrow(stage, 0)->curve.points[0], SKIN, 0, CHEST, 0);
    assert_near(stage_arrow(stage, 0)->position, SKIN, 10, CHEST + 5, 0);
    zeno_event end = stage_await_arrow_end(stage);
    cr_assert(end.type == ZENO_EVENT_ARROW_EXPIRED && stage->world->tick == 180 && stage->world->flying_count == 0);
    assert_near(end.position, 0, 20, CHEST, 0);
}

Test(arrows, a_direct_shot_flies_at_40_metres_a_second_of_scaled_time_to_its_range)
{
    test_stage *stage = duel((stage_options){0}, -5);
    stage_set_base_scale(stage, 0.5);
    stage_fire(stage, 0, DIRECT, (zeno_position){500, CHEST, 0});
    assert_near(stage_await_arrow_end(stage).position, SKIN, 50, CHEST, 0);
    cr_assert_eq(stage->world->tick, 150);
}

Test(arrows, a_hit_deals_the_kinds_damage_and_a_knockback_along_the_arrow_on_the_same_tick)
{
    const int32_t damage[] = {40, 15, 20};
    for (int kind = LOB; kind <= DIRECT; kind++) {
        test_stage *stage = duel((stage_options){0}, 10);
        stage_fire(stage, 0, (uint8_t)kind, (zeno_position){10, CHEST, 0});
        stage->inputs[0].shot.target_player = 1;
        zeno_event hit = stage_await_arrow_end(stage);
        cr_assert(hit.type == ZENO_EVENT_ARROW_HIT && hit.player == 1 && hit.other == 0);
        cr_assert_float_eq(hit.position.x, 9.75, 1e-3);
        cr_assert_eq(stage->players[1].health, 100 - damage[kind]);

        /* At t = 0.975 the curve falls by 4 * arc * 0.475 for each metre forward. */
        double fall = 4 * (kind == DIRECT ? 0.03 : 0.5) * 0.475;
        zeno_vector impulse = stage_event(stage, ZENO_EVENT_KNOCKBACK)->vector;
        cr_assert_float_eq(impulse.x, 6 / hypot(1, fall), 0.01);
        cr_assert_float_eq(impulse.y, -6 * fall / hypot(1, fall), 0.01);
        cr_assert_eq(stage->players[1].body.character.control_loss, 18 * ZENO_FULL_SPEED);
    }
}

Test(arrows, the_earliest_hit_wins_however_fast_the_arrow)
{
    zeno_rules rules = zeno_rules_default();
    rules.arrows[DIRECT].speed = 5000;
    rules.arrows[DIRECT].arc = 0;
    for (int behind_wall = 0; behind_wall < 2; behind_wall++) {
        test_stage *stage = duel((stage_options){.rules = &rules, .wall_x = behind_wall ? 5 : 30}, 20);
        stage_add(stage, 10, 0);
        stage_fire(stage, 0, DIRECT, (zeno_position){40, CHEST, 0});
        zeno_event hit = stage_await(stage, ZENO_EVENT_ARROW_HIT);
        cr_assert_eq(hit.player, behind_wall ? ZENO_NO_PLAYER : 2);
        cr_assert_float_eq(hit.position.x, behind_wall ? 4.95 : 9.75, SKIN);
    }
}

Test(arrows, a_player_is_hit_within_both_radii_at_the_side_and_over_the_head)
{
    zeno_rules rules = zeno_rules_default();
    rules.arrows[DIRECT].arc = 0;
    const zeno_position aims[] = {{10, CHEST, 0.24}, {10, CHEST, 0.26}, {10, 1.84, 0}, {10, 1.87, 0}};
    for (int aim = 0; aim < 4; aim++) {
        test_stage *stage = duel((stage_options){.rules = &rules}, 10);
        stage_fire(stage, 0, DIRECT, aims[aim]);
        cr_assert_eq(stage_await_arrow_end(stage).player, aim % 2 ? ZENO_NO_PLAYER : 1);
    }
}

Test(arrows, a_flight_of_one_tick_still_arcs_over_a_player)
{
    zeno_rules rules = zeno_rules_default();
    rules.arrows[LOB].flight_seconds = 1.0f / 60;
    test_stage *stage = duel((stage_options){.rules = &rules}, 10);
    stage_add(stage, 20, 0);
    stage_fire(stage, 0, LOB, (zeno_position){20, CHEST, 0});
    cr_assert_eq(stage_await_arrow_end(stage).player, 2);
}

Test(arrows, a_player_who_crosses_the_arrow_within_one_tick_is_hit)
{
    test_stage *stage = duel((stage_options){0}, 30);
    stage_fire(stage, 0, DIRECT, (zeno_position){20, CHEST, 0});
    stage_run(stage, 15);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_TELEPORT, .player = 1, .position = {10.333, 0.5, -25}});
    stage_queue(stage,
                (zeno_command){.type = ZENO_COMMAND_KNOCK_BACK, .player = 1, .amount = 1, .vector = {0, 0, 3000}});
    zeno_world_apply_commands(stage->world);
    stage_run(stage, 1);
    cr_assert_float_eq(stage_position(stage, 1).z, 25, 0.01);
    cr_assert_eq(stage->players[1].health, 80);
}

Test(arrows, a_shooter_is_not_hit_by_their_own_arrow)
{
    test_stage *stage = duel((stage_options){0}, 30);
    stage_fire(stage, 0, LOB, (zeno_position){0, CHEST, 0});
    cr_assert_eq(stage_await_arrow_end(stage).type, ZENO_EVENT_ARROW_EXPIRED);
}

Test(arrows, a_homing_curve_follows_the_chest_of_a_runner_and_hits)
{
    test_stage *stage = duel((stage_options){0}, 12);
    stage->inputs[1].move.z = 1;
    stage_fire_homing(stage, 0, 1);
    stage_run(stage, 60);
    assert_near(stage_arrow(stage, 0)->curve.points[2], SKIN, 12, CHEST, 5);
    assert_near(stage_arrow(stage, 0)->curve.points[1], SKIN, 6, CHEST + 6.5, 2.5);
    cr_assert_eq(stage_await_arrow_end(stage).player, 1);
}

Test(arrows, a_homing_curve_changes_only_when_time_passes)
{
    test_stage *stage = duel((stage_options){0}, 12);
    stage_fire_homing(stage, 0, 1);
    stage_cast(stage, 1, STOP);
    stage_run_to(stage, 15);
    stage->inputs[1].move.z = 1;
    stage_run_to(stage, 135);
    assert_near(stage_arrow(stage, 0)->curve.points[2], SKIN, 12, CHEST, 0);
    stage_run(stage, 1);
    assert_near(stage_arrow(stage, 0)->curve.points[2], SKIN, 12, CHEST, 121 * 5.0 / 60);
}

Test(arrows, a_homing_curve_stays_once_its_target_dies_or_leaves)
{
    for (int leaves = 0; leaves < 2; leaves++) {
        test_stage *stage = duel((stage_options){0}, 12);
        stage_fire_homing(stage, 0, 1);
        stage_run(stage, 30);
        if (leaves) {
            stage_remove(stage, 1);
            stage_add(stage, -20, 0);
        } else {
            stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_KILL, .player = 1});
            stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_RESPAWN, .player = 1, .position = {-20, 0, 0}});
        }
        assert_near(stage_await(stage, ZENO_EVENT_ARROW_EXPIRED).position, SKIN, 12, CHEST, 0);
    }
}

Test(arrows, bad_targets_are_refused_and_cost_no_cooldown)
{
    test_stage *stage = duel((stage_options){0}, 49);
    zeno_player_id far = stage_add(stage, -51, 0);
    zeno_player_id dead = stage_add(stage, 5, 0);
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_KILL, .player = dead});
    const zeno_player_id targets[] = {0, far, dead, 7, 5000, ZENO_NO_PLAYER, 1};
    for (int index = 0; index < 7; index++) {
        stage_fire_homing(stage, 0, targets[index]);
        cr_assert_eq(stage_try(stage), targets[index] == 1 ? ZENO_REFUSAL_NONE : ZENO_REFUSAL_BAD_TARGET);
    }
    stage_fire(stage, 0, LOB, (zeno_position){NAN, 0, 0});
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_BAD_TARGET);
    stage_fire(stage, 0, DIRECT, (zeno_position){0, 0, INFINITY});
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_BAD_TARGET);
    stage_fire(stage, 0, 3, (zeno_position){0});
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_UNKNOWN_KIND);
}

Test(arrows, each_kind_cools_in_scaled_time)
{
    const int cooldown_ticks[] = {60, 120, 30};
    for (int kind = LOB; kind <= DIRECT; kind++) {
        test_stage *stage = duel((stage_options){0}, 40);
        stage_set_base_scale(stage, 0.5);
        for (int tick = 0; tick <= 2 * cooldown_ticks[kind]; tick++) {
            stage_fire(stage, 0, (uint8_t)kind, (zeno_position){0, 10, 30});
            stage->inputs[0].shot.target_player = 1;
            cr_assert_eq(stage_try(stage),
                         tick % (2 * cooldown_ticks[kind]) ? ZENO_REFUSAL_COOLDOWN : ZENO_REFUSAL_NONE);
        }
    }
}

Test(arrows, a_full_pool_refuses_and_counts_until_the_tick_after_a_slot_is_freed)
{
    test_stage *stage = duel((stage_options){.arrow_capacity = 1}, 40);
    stage_fire(stage, 0, LOB, (zeno_position){0, 10, 30});
    stage_run_to(stage, 179);
    stage_fire(stage, 1, LOB, (zeno_position){0, 10, 30});
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NO_ROOM);
    cr_assert_not_null(stage_event(stage, ZENO_EVENT_ARROW_EXPIRED));
    stage_fire(stage, 1, LOB, (zeno_position){0, 10, 30});
    cr_assert_eq(stage_try(stage), ZENO_REFUSAL_NONE);
    cr_assert(stage->world->arrows_refused == 1 && stage_arrow(stage, 0)->id == 1);
}
