/* Riding. A deck's top is at y = 1, and it sets off when the player has had 0.2 s to land on it. */
#include "base/random.h"
#include "world/yard.h"

TestSuite(movers, .fini = stages_close);

static mover_plan deck(zeno_vector way, float turn_degrees, double seconds)
{
    return (mover_plan){{8, 0.25f, 8}, {0, 0.875f, 0}, way, turn_degrees, 0.2, seconds, false, 0};
}

static test_stage *board(uint32_t rate, mover_plan plan, double x)
{
    test_stage *stage = yard_open(rate, (stage_options){0});
    uint32_t id = yard_add(stage, plan);
    yard_drop(stage, x, (double)(plan.at.y + plan.size.y / 2), 0);
    cr_assert_eq(yard_player(stage)->mount, id);
    return stage;
}

static void stay_grounded(test_stage *stage, double seconds)
{
    for (uint32_t tick = 0; tick < (uint32_t)round(seconds * stage->world->rules.tick_rate); tick++) {
        stage_run(stage, 1);
        cr_assert(yard_player(stage)->grounded, "in the air at %u Hz, tick %u", stage->world->rules.tick_rate, tick);
    }
}

Test(movers, an_idle_rider_is_carried_exactly_on_every_tick)
{
    FOR_EACH_RATE (rate) {
        test_stage *stage = board(rate, deck((zeno_vector){12, 4, -6}, 0, 2), 1);
        zeno_position start = stage_position(stage, 0);
        for (uint32_t tick = 1; tick <= 2 * rate; tick++) {
            stage_run(stage, 1);
            double seconds = (double)tick / rate;
            assert_at(stage, 1e-9, 1 + 6 * seconds, start.y + 2 * seconds, -3 * seconds);
        }
    }
}

Test(movers, a_turntable_carries_and_turns_as_a_yaw_does)
{
    FOR_EACH_RATE (rate) {
        test_stage *stage = board(rate, deck((zeno_vector){0}, 450, 1), 3);
        double turned = 0;
        for (uint32_t tick = 0; tick < rate; tick++) {
            stage_run(stage, 1);
            turned += (double)stage->players[0].turn_degrees;
        }
        assert_at(stage, 1e-4, 0, 1.002, -3);
        cr_assert_float_eq(turned, 450, 1e-3);
    }
}

Test(movers, a_walk_on_a_ferry_adds_to_its_way)
{
    FOR_EACH_RATE (rate) {
        test_stage *stage = board(rate, deck((zeno_vector){0, 0, 30}, 0, 1), -3);
        stage->inputs[0].move.x = 1;
        stay_grounded(stage, 1);
        assert_at(stage, SKIN, 2, 1, 30);
    }
}

Test(movers, a_lift_that_starts_flush_in_the_floor_takes_its_rider_up_and_sets_them_down)
{
    FOR_EACH_RATE (rate) {
        test_stage *stage = yard_open(rate, (stage_options){0});
        yard_drop(stage, 6, 0, 0);
        yard_add(stage, (mover_plan){{3, 0.2f, 3}, {5, -0.1f, 0}, {0, 4, 0}, 90, 0, 2, true, 0});
        for (int lap = 0; lap < 2; lap++) {
            stay_grounded(stage, 2);
            /* The first tick's turn is missed, since the lift was not there to stand on before it. */
            assert_at(stage, SKIN + 0.8 / rate, 5, 4, -1);
            stay_grounded(stage, 2);
            assert_at(stage, SKIN + 0.8 / rate, 6, 0, 0);
        }
        cr_assert_eq(yard_crushes(stage), 0);
    }
}

Test(movers, a_rider_stays_grounded_at_any_speed_and_through_reversals)
{
    FOR_EACH_RATE (rate) {
        FOR_EACH_SPEED (speed, 1, 10000) {
            mover_plan lift = deck((zeno_vector){0, (float)speed / 4, 0}, 0, 0.25);
            lift.returns = true;
            test_stage *stage = board(rate, lift, 0);
            stay_grounded(stage, 2.6);
            assert_at(stage, SKIN, 0, 1, 0);
        }
        stages_close();
    }
}

Test(movers, a_jump_on_a_ferry_or_a_lift_lands_where_it_left)
{
    static const zeno_vector WAYS[] = {{40, 0, -20}, {0, 6, 0}, {10, -0.5f, 0}};
    FOR_EACH_RATE (rate) {
        for (const zeno_vector *way = WAYS; way < WAYS + 3; way++) {
            test_stage *stage = board(rate, deck(*way, 0, 2), 0);
            yard_wait(stage, 0.2);
            stage->inputs[0].move.jump = true;
            yard_wait(stage, 0.6);
            cr_assert_not(yard_player(stage)->grounded);
            yard_wait(stage, 1.2);
            assert_at(stage, SKIN, (double)way->x, 1 + (double)way->y, (double)way->z);
        }
    }
}

Test(movers, a_jump_on_a_fast_lift_is_as_high_as_on_the_ground)
{
    for (int speed = -40; speed <= 40; speed += 20) {
        mover_plan lift = deck((zeno_vector){0, 2 * (float)speed, 0}, 0, 2);
        lift.at.y += 100;
        test_stage *stage = board(60, lift, 0);
        stage->inputs[0].move.jump = true;
        double highest = 0;
        for (int tick = 1; tick <= 60; tick++) {
            stage_run(stage, 1);
            highest = fmax(highest, stage_position(stage, 0).y - 101.002 - (double)speed * tick / 60);
        }
        cr_assert_float_eq(highest, 0.899, 0.002, "%g m at %g m/s", highest, (double)speed);
        cr_assert_eq(stage->totals[ZENO_EVENT_LAND], 2);
    }
}

Test(movers, one_who_jumps_walks_or_is_knocked_off_keeps_the_movers_velocity)
{
    for (int way = 0; way < 3; way++) {
        mover_plan ferry = deck((zeno_vector){0, 0, 70}, 0, 10);
        ferry.at.y += 50;
        test_stage *stage = board(60, ferry, 3.9);
        stage->inputs[0].move = (zeno_move_input){.x = way < 2 ? 1.0f : 0.0f, .jump = way == 0};
        if (way == 2)
            stage_queue(stage, (zeno_command){ZENO_COMMAND_KNOCK_BACK, .source = ZENO_NO_PLAYER, .vector = {5, 2, 0},
                                              .amount = 0.5f});
        yard_wait(stage, 1.5);
        cr_assert_lt(stage_position(stage, 0).y, 50);
        cr_assert_float_eq(yard_player(stage)->velocity.z, 7, 1e-3);
        cr_assert_float_eq(stage_position(stage, 0).z, 10.5, 1e-3);

        stage->inputs[0].move.x = 0;
        yard_wait(stage, 4);
        cr_assert(zeno_vector_is_zero(yard_player(stage)->velocity));
        cr_assert_eq(yard_player(stage)->mount, 0);
    }
}

Test(movers, a_mover_is_stepped_on_and_off_as_a_kerb_is)
{
    FOR_EACH_RATE (rate) {
        for (int is_high = 0; is_high < 2; is_high++) {
            test_stage *stage = yard_open(rate, (stage_options){0});
            float top = is_high ? 0.35f : 0.28f;
            yard_add(stage, (mover_plan){{5, top, 40}, {4.5f, top / 2, 0}, {0, 0, 10}, .seconds = 10});
            yard_drop(stage, 0, 0, 0);
            stage->inputs[0].move.x = 1;
            stay_grounded(stage, 2);
            if (is_high)
                assert_at(stage, 0.01, 2 - RADIUS, 0, 0);
            else
                assert_at(stage, 0.3, 10, 0, 1.1);
        }
    }
}

Test(movers, a_removed_or_disabled_mover_drops_its_rider)
{
    for (int is_removed = 0; is_removed < 2; is_removed++) {
        test_stage *stage = board(60, deck((zeno_vector){0}, 0, 0), 0);
        zeno_entities *entities = stage->world->entities;
        zeno_entity_state state = zeno_entities_find(entities, yard_player(stage)->mount)->state;
        state.disabled = true;
        if (is_removed)
            zeno_entities_remove(entities, state.id, stage->world->tick + 1);
        else
            zeno_entities_change(entities, &state, stage->world->tick + 1);
        yard_wait(stage, 0.6);
        assert_at(stage, SKIN, 0, 0, 0);
        cr_assert_eq(yard_player(stage)->mount, 0);
    }
}

Test(movers, riders_push_each_other_apart_and_stay_on)
{
    zeno_rules rules = zeno_rules_default();
    rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
    test_stage *stage = yard_open(60, (stage_options){.rules = &rules});
    mover_plan lift = deck((zeno_vector){0, 6, 9}, 0, 3);
    lift.wait_seconds = 0.4;
    yard_add(stage, lift);
    yard_drop(stage, 0, 1, 0);
    yard_drop(stage, 0.1, 1, 0);
    stay_grounded(stage, 3);
    assert_at(stage, 0.01, 0.05 - RADIUS, 7, 9);
    assert_near(stage_position(stage, 1), 0.01, 0.05 + RADIUS, 7, 9);
}

Test(movers, slow_motion_slows_a_mover_and_its_rider)
{
    test_stage *stage = board(60, deck((zeno_vector){8, 4, 0}, 0, 2), 0);
    stage_set_base_scale(stage, 0.25);
    stay_grounded(stage, 2);
    assert_at(stage, SKIN, 2, 2, 0);
    stage->inputs[0].move.jump = true;
    yard_wait(stage, 6);
    assert_at(stage, SKIN, 8, 5, 0);
}

Test(movers, one_whom_a_bubble_holds_is_still_carried_and_pushed)
{
    test_stage *stage = board(60, deck((zeno_vector){0, 2, 0}, 0, 1), 0);
    yard_add(stage, (mover_plan){{1, 20, 4}, {-2, 0, 0}, {3, 0, 0}, .seconds = 1});
    zeno_entity_state bubble = {.bubble = true,
                                .predicted = true,
                                .carrier = ZENO_NO_PLAYER,
                                .extent = {50, 50, 50},
                                .effect = {.end = ZENO_NEVER, .caster = ZENO_NO_PLAYER}};
    zeno_entities_add(stage->world->entities, &bubble, stage->world->tick + 1);
    stage->inputs[0].move.z = 1;
    stay_grounded(stage, 1);
    assert_at(stage, 2 * SKIN, 1.5 + RADIUS, 3, 0);
}

Test(movers, a_pose_follows_from_the_time_and_never_drifts)
{
    test_stage *stage = yard_open(240, (stage_options){0});
    yard_add(stage, (mover_plan){{8, 0.25f, 8}, {0, 0.875f, 0}, {7, 3, 0}, 720, 0, 0.7, true, 0});
    yard_drop(stage, 0, 1.5, 0);
    yard_wait(stage, 140 - 0.2);
    zeno_position start = stage_position(stage, 0);
    cr_assert_float_eq(start.y, 1, SKIN);
    yard_wait(stage, 140 + 0.35);
    assert_at(stage, 1e-6, start.x + 3.5, start.y + 1.5, start.z);
}

static test_stage *open_fair(void)
{
    zeno_rules rules = zeno_rules_default();
    rules.time.global_cooldown_seconds = rules.skills[FREEZE].cooldown_seconds = 0;
    test_stage *stage = yard_open(60, (stage_options){.rules = &rules, .mode = &SPARING_MODE, .wall_x = 4});
    yard_add(stage, (mover_plan){{30, 0.2f, 30}, {0, 0, 0}, {1, 1, 0}, 90, 0, 3, true, 0});
    yard_add(stage, (mover_plan){{1, 8, 60}, {-20, 0, 0}, {23.4f, 0, 0}, 0, 0, 4, true, 0});
    yard_drop(stage, 0, 0.3, 0);
    return stage;
}

Test(movers, dropping_the_frozen_ticks_leaves_the_run_with_no_freeze)
{
    test_stage *plain = open_fair();
    test_stage *frozen = open_fair();
    zeno_random random = {1};
    for (int tick = 0; tick < 1200; tick++) {
        while (zeno_timeline_scale(&frozen->world->timeline, frozen->world->tick + 1, ZENO_NO_PLAYER) == 0)
            stage_run(frozen, 1);
        if (tick % 20 == 0)
            plain->inputs[0].move =
                (zeno_move_input){.x = (float)zeno_random_between(&random, -1, 1), .jump = tick % 80 == 0};
        frozen->inputs[0] = plain->inputs[0];
        if (zeno_random_chance(&random, 0.05))
            stage_cast(frozen, 0, FREEZE);
        stage_run(plain, 1);
        stage_run(frozen, 1);
        cr_assert(zeno_body_equal(&plain->players[0].body, &frozen->players[0].body), "tick %d differs", tick);
    }
    cr_assert_gt(frozen->totals[ZENO_EVENT_TIME_EFFECT_END], 5);
    cr_assert_gt(yard_crushes(plain), 0);
    cr_assert_eq(yard_crushes(frozen), yard_crushes(plain));
}
