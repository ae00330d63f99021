/* Movers that block, push and crush. */
#include "world/yard.h"

TestSuite(crushing, .fini = stages_close);

/* A wall whose front starts at x = -1 and goes to `end`. */
static mover_plan ram(float thickness, float end, double speed)
{
    return (mover_plan){{thickness, 40, 6},
                        {-1 - thickness / 2, 15, 0},
                        {end + 1, 0, 0},
                        .seconds = fmax((double)(end + 1) / speed, 0.001)};
}

static test_stage *stand(uint32_t rate, stage_options options)
{
    test_stage *stage = yard_open(rate, options);
    yard_drop(stage, 0, 0, 0);
    return stage;
}

static void teleport(test_stage *stage, zeno_position position)
{
    stage_queue(stage, (zeno_command){.type = ZENO_COMMAND_TELEPORT, .position = position});
    yard_wait(stage, 0.2);
}

static void run_mover(test_stage *stage, mover_plan plan)
{
    yard_add(stage, plan);
    yard_wait(stage, plan.seconds + 0.1);
}

Test(crushing, a_thin_mover_pushes_an_idle_or_airborne_player_at_any_speed)
{
    FOR_EACH_RATE (rate) {
        FOR_EACH_SPEED (speed, 10, 10000) {
            for (int jumps = 0; jumps < 2; jumps++) {
                test_stage *stage = stand(rate, (stage_options){0});
                stage->inputs[0].move.jump = jumps;
                run_mover(stage, ram(jumps ? 0.001f : 0, 99, speed));
                yard_wait(stage, 1);
                assert_at(stage, 2 * SKIN, 99 + RADIUS, 0, 0);
                cr_assert_eq(yard_crushes(stage), 0);
            }
        }
        stages_close();
    }
}

Test(crushing, a_thin_blade_that_turns_fast_never_passes_through_a_player)
{
    FOR_EACH_RATE (rate) {
        test_stage *stage = yard_open(rate, (stage_options){0});
        yard_drop(stage, 2, 0, 1);
        yard_add(stage, (mover_plan){{300, 4, 0.001f}, {0, 1, 0}, .turn_degrees = -180, .seconds = 0.05});
        yard_wait(stage, 0.2);
        cr_assert_lt(stage_position(stage, 0).x, -2);
        cr_assert_leq(stage_position(stage, 0).z, -RADIUS);
        cr_assert_eq(yard_crushes(stage), 0);
    }
}

Test(crushing, a_mover_pushes_a_player_over_a_kerb)
{
    FOR_EACH_RATE (rate) {
        FOR_EACH_SPEED (speed, 1, 1000) {
            test_stage *stage = stand(rate, (stage_options){0});
            yard_add(stage, (mover_plan){.size = {2, 0.5f, 9}, .at = {2, 0, 0}});
            run_mover(stage, ram(1, 5, speed));
            yard_wait(stage, 0.5);
            cr_assert_eq(yard_crushes(stage), 0, "at %u Hz and %g m/s", rate, speed);
            assert_at(stage, 2 * SKIN, 5 + RADIUS, 0, 0);
        }
    }
}

Test(crushing, a_mover_pushes_a_player_up_a_slope)
{
    static const zeno_vector CORNERS[] = {{-9, 0, -9}, {-9, 0, 9}, {1, 0, -9}, {1, 0, 9}, {11, 8, -9}, {11, 8, 9}};
    static const uint32_t INDICES[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};
    FOR_EACH_RATE (rate) {
        FOR_EACH_SPEED (speed, 1, 1000) {
            test_stage *stage = stand(rate, (stage_options){.mesh = &(zeno_triangle_mesh){CORNERS, 6, INDICES, 4}});
            run_mover(stage, ram(1, 5.8f, speed));
            cr_assert_eq(yard_crushes(stage), 0, "at %u Hz and %g m/s", rate, speed);
            assert_at(stage, 0.01, 6, 4 + RADIUS * (hypot(1, 0.8) - 1), 0);
        }
    }
}

Test(crushing, a_wedge_of_seventeen_degrees_squeezes_a_player_out)
{
    static const zeno_vector CORNERS[] = {{-9, 0, -9},    {-9, 0, 9},    {9, 0, 0},
                                          {0.4f, -1, -2}, {2.5f, -1, 5}, {1, 30, 0}};
    static const uint32_t INDICES[] = {0, 1, 2, 3, 4, 5};
    FOR_EACH_RATE (rate) {
        FOR_EACH_SPEED (speed, 0.1, 1000) {
            test_stage *stage = stand(rate, (stage_options){.mesh = &(zeno_triangle_mesh){CORNERS, 6, INDICES, 2}});
            run_mover(stage, ram(1, 1.4f, speed));
            cr_assert_eq(yard_crushes(stage), 0, "at %u Hz and %g m/s", rate, speed);
            assert_at(stage, 0.02, 1.4 + RADIUS, 0, (0.6 + RADIUS * hypot(1, 0.3)) / 0.3);
        }
    }
}

Test(crushing, an_edge_that_grazes_the_head_pushes_and_does_not_crush)
{
    FOR_EACH_SPEED (speed, 0.1, 1000) {
        test_stage *stage = stand(60, (stage_options){0});
        run_mover(stage, (mover_plan){{2, 1, 9}, {-2, 2.3f - 0.002f, 0}, {3, 0, 0}, .seconds = 3 / speed});
        cr_assert_eq(yard_crushes(stage), 0, "at %g m/s", speed);
        assert_at(stage, RADIUS, 2, 0, 0);
    }
}

typedef enum vice {
    FLOOR,
    CEILING,
    WALL,
    OTHER_MOVER,
    VICE_COUNT
} vice;

/* Closes on a player at the origin until there is `room` more than they need. */
static test_stage *close_vice(vice kind, uint32_t rate, double speed, float room, const zeno_mode *mode)
{
    static const zeno_vector CORNERS[] = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 0}, {-9, 3, -9}, {-9, 3, 9}, {9, 3, 0}};
    static const uint32_t INDICES[] = {0, 1, 2, 3, 4, 5};
    const zeno_triangle_mesh storeys = {CORNERS, 6, INDICES, 2};
    test_stage *stage = stand(
        rate,
        (stage_options){.mode = mode, .wall_x = kind == WALL ? 0.4f : 0, .mesh = kind == CEILING ? &storeys : NULL});
    mover_plan plan = ram(1, kind == WALL ? -room : -0.2f - room / 2, speed);
    if (kind == OTHER_MOVER)
        yard_add(stage, (mover_plan){plan.size, {1.5f, 15, 0}, {-plan.way.x, 0, 0}, .seconds = plan.seconds});
    if (kind == FLOOR || kind == CEILING)
        plan = (mover_plan){{4, 1, 4},
                            {0, kind == FLOOR ? 3.5f : -0.5f, 0},
                            {0, kind == FLOOR ? room - 1.2f : 1.2f - room, 0},
                            .seconds = fmax((1.2 - (double)room) / speed, 0.001)};
    run_mover(stage, plan);
    return stage;
}

Test(crushing, a_crush_kills_and_puts_nobody_through_the_map)
{
    FOR_EACH_RATE (rate) {
        for (vice kind = 0; kind < VICE_COUNT; kind++) {
            FOR_EACH_SPEED (speed, 0.1, 1000) {
                test_stage *stage = close_vice(kind, rate, speed, speed < 1 ? -0.02f : -2, NULL);
                cr_assert_eq(yard_crushes(stage), 1, "vice %d at %u Hz and %g m/s", kind, rate, speed);
                cr_assert_not(stage->players[0].body.alive);
                zeno_position at = stage_position(stage, 0);
                cr_assert(at.y >= 0 && at.y <= 1.2 && (kind != WALL || at.x <= 0.2));
            }
            stages_close();
        }
    }
}

Test(crushing, a_near_miss_does_not_crush)
{
    FOR_EACH_RATE (rate) {
        for (vice kind = 0; kind < VICE_COUNT; kind++)
            FOR_EACH_SPEED (speed, 0.1, 1000)
                cr_assert_eq(yard_crushes(close_vice(kind, rate, speed, 0.005f, NULL)), 0,
                             "vice %d at %u Hz and %g m/s", kind, rate, speed);
        stages_close();
    }
}

Test(crushing, a_spared_player_stays_on_the_map_and_comes_free)
{
    for (vice kind = 0; kind < VICE_COUNT; kind++) {
        test_stage *stage = close_vice(kind, 60, 1, -0.5f, &SPARING_MODE);
        cr_assert_neq(yard_player(stage)->crusher, 0);
        stage->inputs[0].move.z = 1;
        yard_wait(stage, 0.8);
        stage->inputs[0].move.z = 0;
        yard_wait(stage, 1);
        cr_assert(stage->players[0].body.alive);
        cr_assert_eq(yard_player(stage)->crusher, 0, "vice %d", kind);
        cr_assert_float_eq(stage_position(stage, 0).y, 0, SKIN);
        cr_assert_gt(stage_position(stage, 0).z, 3.3);
    }
}

Test(crushing, movers_that_travel_together_do_not_crush_one_between_them)
{
    FOR_EACH_SPEED (speed, 1, 1000) {
        test_stage *stage = stand(60, (stage_options){0});
        yard_add(stage, (mover_plan){{1, 4, 4}, {-0.75f, 2, 0}, {10, 0, 0}, .seconds = 10 / speed});
        run_mover(stage, (mover_plan){{1, 4, 4}, {0.8f, 2, 0}, {10, 0, 0}, .seconds = 10 / speed});
        cr_assert_eq(yard_crushes(stage), 0);
        assert_at(stage, 2 * SKIN, 9.95, 0, 0);
    }
}

Test(crushing, a_solid_that_appears_on_a_player_moves_them_aside_but_never_through_a_wall)
{
    test_stage *stage = stand(60, (stage_options){0});
    run_mover(stage, (mover_plan){.size = {1, 9, 9}, .at = {-0.6f, 0, 0}});
    assert_at(stage, 2 * SKIN, 0.1, 0, 0);
    cr_assert_eq(yard_crushes(stage), 0);

    stage = stand(60, (stage_options){.wall_x = 0.21f, .mode = &SPARING_MODE});
    run_mover(stage, (mover_plan){.size = {0.5f, 9, 9}, .at = {-0.3f, 0, 0}});
    cr_assert_lt(stage_position(stage, 0).x, 0.01);
}

Test(crushing, a_mover_is_a_room_to_a_player_who_is_teleported_wholly_inside_it)
{
    test_stage *stage = stand(60, (stage_options){0});
    run_mover(stage, (mover_plan){.size = {4, 9, 4}, .at = {10, 0, 0}});
    teleport(stage, (zeno_position){10, 0, 0});
    assert_at(stage, 2 * SKIN, 10, 0, 0);
    teleport(stage, (zeno_position){11.9, 0, 0});
    assert_at(stage, 2 * SKIN, 12 - RADIUS, 0, 0);
    teleport(stage, (zeno_position){12.1, 0, 0});
    assert_at(stage, 2 * SKIN, 12 + RADIUS, 0, 0);
    cr_assert_eq(yard_crushes(stage), 0);
}

Test(crushing, a_crowd_presses_nobody_through_a_thin_door)
{
    zeno_rules rules = zeno_rules_default();
    rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
    FOR_EACH_RATE (rate) {
        test_stage *stage = yard_open(rate, (stage_options){.rules = &rules});
        yard_add(stage, (mover_plan){.size = {0, 9, 90}, .at = {1, 0, 0}});
        for (int id = 0; id < 8; id++)
            stage->inputs[stage_add(stage, -0.1 * id, 0)].move.x = 1;
        yard_wait(stage, 3);
        for (zeno_player_id id = 0; id < 8; id++)
            cr_assert_lt(stage_position(stage, id).x, 1);
        cr_assert_eq(yard_crushes(stage), 0);
    }
}

Test(crushing, a_mover_is_open_to_the_teams_that_it_names)
{
    for (int32_t team = 0; team < 3; team++) {
        test_stage *stage = stand(60, (stage_options){0});
        stage_queue(stage, (zeno_command){ZENO_COMMAND_SET_TEAM, .source = ZENO_NO_PLAYER, .number = team});
        mover_plan door = ram(0.2f, 2, 3);
        door.open_to_teams = 1 << 2;
        run_mover(stage, door);
        assert_at(stage, 2 * SKIN, team == 2 ? 0 : 2 + RADIUS, 0, 0);
    }
}

static void grow_on_a_button(zeno_step_player *player)
{
    if (player->held != 0)
        player->rules.height = 2.5f;
}

Test(crushing, a_capsule_does_not_grow_into_a_mover)
{
    static const zeno_step GROWING = {ZENO_STEP_VERSION, "growing", "1", .step = grow_on_a_button};
    test_stage *stage = stand(60, (stage_options){.step = &GROWING});
    yard_add(stage, (mover_plan){{4, 1, 4}, {0, 2.5f, 0}, {0, 1, 0}, .seconds = 1});
    stage->inputs[0].buttons = 1;
    yard_wait(stage, 0.45);
    cr_assert_eq(stage->players[0].body.height, 0);
    yard_wait(stage, 0.1);
    cr_assert_eq(stage->players[0].body.height, 2.5f);
    cr_assert_eq(yard_crushes(stage), 0);
}
