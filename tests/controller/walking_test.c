#include "controller/scene.h"

#include <criterion/criterion.h>

Test(input, a_tenth_or_less_is_no_movement_and_over_one_is_one)
{
    static const struct {
        float x, z, speed;
    } CASES[] = {{0.1f, 0, 0}, {0.11f, 0, 0.55f}, {0, 1, 5}, {3, 4, 5}, {NAN, 0, 0}};
    scene *level = scene_with_floor();
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        scene_run(level, (zeno_move_input){.x = CASES[i].x, .z = CASES[i].z}, 1);
        assert_near(scene_speed(level), CASES[i].speed, 1e-4);
        cr_assert_eq(level->player.moving, CASES[i].speed > 0);
    }
}

Test(input, the_wished_velocity_is_taken_at_once_on_the_ground_and_in_the_air)
{
    scene *level = scene_with_floor();
    scene_run(level, (zeno_move_input){.x = 1, .run = true}, 1);
    assert_near(scene_speed(level), 7.5, 1e-4);
    cr_assert(level->player.running);
    scene_run(level, JUMP, 1);
    scene_run(level, WEST, 1);
    assert_near(level->last_motion.x, -5.0 / 60, 1e-6);
}

Test(input, acceleration_is_integrated_exactly)
{
    scene *level = scene_with_floor();
    level->rules.ground_acceleration = 7;
    scene_build(level);
    scene_run(level, EAST, 60);
    assert_near(level->player.position.x, 5 - 25.0 / (2 * 7), 1e-4);
}

Test(ground, a_player_stands_on_the_very_edge_of_a_ledge_and_it_is_flat)
{
    scene *level = scene_with_floor();
    scene_add_box(level, (zeno_vector){-2, 0, -2}, (zeno_vector){0, 2, 2});
    scene_place(level, -0.06, 2, 0);
    scene_run(level, EAST, 3);
    scene_run(level, IDLE, 100);
    assert_near(level->player.position.x, 0.19, 1e-5);
    cr_assert(level->player.grounded);
    assert_near(level->player.ground_normal.y, 1, 1e-6);
    scene_run(level, EAST, 1);
    cr_assert(!level->player.grounded);
    cr_assert(zeno_vector_is_zero(level->player.ground_normal));
}

Test(ground, steep_ground_that_is_merely_below_does_not_count)
{
    scene *level = scene_on_ramp(60);
    scene_place(level, 0, 0.5, 0);
    scene_run(level, IDLE, 1);
    cr_assert(!level->player.on_steep_slope && !level->player.grounded);
}

Test(ground, steps_are_climbed_at_any_speed_and_angle)
{
    static const float SPEEDS[] = {0.02f, 0.5f, 5, 50};
    static const double ANGLES[] = {0, 45, 85};
    scene *level = scene_with_floor();
    scene_add_box(level, (zeno_vector){0.21f, 0, -400}, (zeno_vector){400, 0.3f, 400});
    for (int i = 0; i < 12; i++) {
        level->rules.speed = SPEEDS[i / 3];
        scene_place(level, 0, 0, 0);
        double angle = radians(ANGLES[i % 3]);
        int ticks = (int)(60 * 0.3 / (SPEEDS[i / 3] * cos(angle))) + 3;
        scene_run(level, (zeno_move_input){.x = (float)cos(angle), .z = (float)sin(angle)}, ticks);
        assert_near(level->player.position.y, 0.3 + SKIN, 1e-4);
    }
}

Test(ground, an_idle_player_changes_no_bit)
{
    scene *level = scene_with_floor();
    cr_assert(level->player.grounded);
    assert_near(level->player.position.y, SKIN, 1e-5);
    zeno_character placed = level->player;
    scene_run(level, IDLE, 600);
    cr_assert(characters_equal(&placed, &level->player));
}

Test(slopes, thirty_degrees_gives_the_stated_speeds_up_down_and_across)
{
    scene *level = scene_on_ramp(30);
    scene_run(level, EAST, 60);
    assert_near(scene_speed(level), 3.75, 0.002);
    scene_run(level, WEST, 60);
    assert_near(scene_speed(level), 6.667, 0.002);
    scene_run(level, NORTH, 60);
    assert_near(scene_speed(level), 5, 0.002);
}

Test(slopes, the_wish_is_turned_by_the_shortest_rotation)
{
    scene *level = scene_on_ramp(30);
    level->rules.slope_acceleration = 0;
    scene_build(level);
    scene_run(level, (zeno_move_input){.x = 0.6f, .z = 0.8f}, 1);
    assert_near(level->player.velocity.x, 3 * cos(radians(30)), 1e-4);
    assert_near(level->player.velocity.y, 1.5, 1e-4);
    assert_near(level->player.velocity.z, 4, 1e-4);
}

static void run_grounded(scene *level, float x, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        scene_run(level, (zeno_move_input){.x = x, .run = true}, 1);
        cr_assert(level->player.grounded, "in the air at x = %f", level->player.position.x);
    }
}

Test(slopes, running_over_a_crest_stays_grounded)
{
    scene *level = scene_with_floor();
    scene_add_strip(level, 1, 0, 4, 3.3, 2);
    scene_add_strip(level, 4, 3.3, 7, 0, 2);
    scene_build(level);
    run_grounded(level, 1, 120);
    cr_assert_gt(level->player.position.x, 8);
}

Test(slopes, running_up_and_down_stairs_stays_grounded_and_keeps_its_pace)
{
    static const float RISERS[] = {0.1f, 0.17f, 0.3f};
    for (int i = 0; i < 3; i++) {
        scene *level = scene_with_floor();
        for (int step = 1; step <= 10; step++)
            scene_add_box(level, (zeno_vector){1 + 0.27f * (float)step, 0, -2},
                          (zeno_vector){20, RISERS[i] * (float)step, 2});
        scene_build(level);
        run_grounded(level, 1, 60);
        assert_near(level->player.position.y, 10 * RISERS[i] + SKIN, 1e-4);
        assert_near(level->player.position.x, 7.5, 0.5);
        run_grounded(level, -1, 60);
        assert_near(level->player.position.y, SKIN, 1e-4);
    }
}

Test(steep_ground, a_player_slides_as_gravity_says_and_cannot_jump)
{
    scene *level = scene_on_ramp(60);
    scene_run(level, IDLE, 5);
    cr_assert(!scene_run(level, (zeno_move_input){.x = 1, .jump = true}, 55).jumped);
    cr_assert(level->player.on_steep_slope && !level->player.grounded);
    assert_near(zeno_vector_length(level->player.velocity), 9.81 * sin(radians(60)), 0.01);
}

Test(steep_ground, exactly_the_limit_is_steep)
{
    cr_assert(!scene_on_ramp(50)->player.grounded);
    cr_assert(scene_on_ramp(49.99)->player.grounded);
}

Test(steep_ground, pushing_into_its_foot_comes_to_rest)
{
    scene *level = scene_with_floor();
    scene_add_strip(level, 1, 0, 3, 3, 5);
    scene_build(level);
    scene_run(level, EAST, 30);
    zeno_character resting = level->player;
    scene_run(level, EAST, 100);
    cr_assert(resting.grounded && characters_equal(&resting, &level->player));
    assert_near(level->highest_y, SKIN, 1e-4);
}

Test(walls, only_the_motion_into_a_wall_is_removed_and_its_seams_are_not_felt)
{
    scene *level = scene_with_floor();
    for (int i = -1; i < 20; i++)
        scene_add_box(level, (zeno_vector){0.21f, 0, (float)i}, (zeno_vector){1, 3, (float)i + 1});
    scene_build(level);
    for (int tick = 0; tick < 240; tick++) {
        scene_run(level, (zeno_move_input){.x = 0.6f, .z = 0.8f}, 1);
        assert_near(level->last_motion.z, 4.0 / 60, 1e-5);
        assert_near(level->player.position.x, 0.01 - SKIN, 1e-4);
    }
}

Test(walls, pushing_into_one_does_not_slow_a_fall)
{
    scene *level = scene_with_floor();
    scene_add_strip(level, 0.3, 0, 0.3, 20, 5);
    scene_place(level, 0, 10, 0);
    scene_run(level, EAST, 60);
    assert_near(level->player.position.y, 10 - 9.81 / 2, 1e-3);
}

Test(walls, a_ceiling_ends_the_rise_at_once)
{
    scene *level = scene_with_floor();
    scene_add_strip(level, -5, 2, 5, 2, 5);
    scene_build(level);
    scene_run(level, JUMP, 3);
    assert_near(level->player.position.y, 0.2 - SKIN, 1e-4);
    assert_near(level->player.velocity.y, 0, 0);
}

Test(pushes, a_push_stops_at_a_wall_and_leaves_the_velocity)
{
    scene *level = scene_with_floor();
    scene_add_strip(level, 1, 0, 1, 20, 5);
    for (int height = 0; height <= 5; height += 5) {
        scene_place(level, 0, height, 0);
        zeno_character_push(&level->player, &level->cache, 2, 1, &level->context);
        assert_near(level->player.position.x, 0.8 - SKIN, 1e-4);
        assert_near(level->player.position.z, 1, 1e-4);
        cr_assert(zeno_vector_is_zero(level->player.velocity));
    }
}

Test(survey, it_reports_the_slope_the_drop_and_what_is_ahead)
{
    scene *ramp = scene_on_ramp(30);
    zeno_character_probe survey = zeno_character_probe_ground(&ramp->player, &WEST, &ramp->context);
    assert_near(survey.ground_slope_degrees, 30, 1e-3);
    assert_near(survey.forward_slope_degrees, -30, 1e-3);
    assert_near(survey.slope_factor, 4.0 / 3, 1e-5);

    scene *level = scene_with_floor();
    scene_add_strip(level, 0.29, 0, 0.29, 5, 5);
    scene_place(level, 0, 1.5, 0);
    survey = zeno_character_probe_ground(&level->player, &EAST, &level->context);
    assert_near(survey.ground_distance, 1.5, SKIN + 1e-4);
    cr_assert(survey.forward_blocked);
    scene_place(level, -0.02, 3, 0);
    survey = zeno_character_probe_ground(&level->player, &EAST, &level->context);
    assert_near(survey.ground_distance, 2, 0);
    cr_assert(!survey.forward_blocked);
}
