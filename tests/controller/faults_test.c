/* Faults that other controllers have shipped. */
#include "controller/scene.h"

#include <criterion/criterion.h>

static void assert_still(scene *level, zeno_move_input input, int ticks)
{
    zeno_position resting = level->player.position;
    for (int tick = 0; tick < ticks; tick++) {
        scene_run(level, input, 1);
        cr_assert(zeno_position_equal(resting, level->player.position), "moved on tick %d", tick);
    }
}

Test(faults, the_top_edge_of_a_ramp_is_no_wall)
{
    scene *level = scene_with_floor();
    scene_add_strip(level, 0, 0, 4, 2.309, 2);
    scene_add_strip(level, 4, 0, 4, 2.309, 2);
    for (int side = -2; side <= 2; side += 4)
        scene_add_triangle(level, (zeno_vector){0, 0, (float)side}, (zeno_vector){4, 0, (float)side},
                           (zeno_vector){4, 2.309f, (float)side});
    for (int i = 0; i < 4; i++) {
        level->rules.height = i < 2 ? 1.8f : 0.4f;
        scene_place(level, -1, 0, i % 2 ? 1.99 : 0);
        for (int tick = 0; tick < 180; tick++) {
            scene_run(level, EAST, 1);
            cr_assert_gt(level->last_motion.x, 0);
            if (level->player.position.x > 0.2 && level->player.position.x < 3.8)
                assert_near(scene_speed(level), 3.75, 0.002);
        }
        cr_assert_gt(level->highest_y, 2.3);
        assert_near(level->player.position.y, SKIN, 1e-4);
    }
}

Test(faults, there_is_no_shaking_between_two_walls)
{
    scene *level = scene_with_floor();
    scene_add_corner(level, 20, 3);
    scene_place(level, -5, 0, 0.1);
    zeno_move_input run = {.x = 1, .run = true};
    scene_run(level, run, 200);
    assert_near(level->player.position.x, -(0.2 + SKIN) / sin(radians(10)), 1e-3);
    assert_still(level, run, 100);
}

Test(faults, seams_do_not_push_the_body)
{
    scene *level = scene_empty();
    for (int x = -10; x < 10; x++)
        for (int z = -10; z < 10; z++)
            scene_add_box(level, (zeno_vector){(float)x, -1, (float)z}, (zeno_vector){(float)x + 1, 0, (float)z + 1});
    scene_place(level, 0, 0, 0);
    assert_still(level, IDLE, 100);
    for (int tick = 0; tick < 240; tick++) {
        zeno_move_input input = tick < 100 ? EAST : (zeno_move_input){.x = -1, .z = 1};
        scene_run(level, input, 1);
        cr_assert(level->player.grounded);
        assert_near(scene_speed(level), 5, 1e-3);
        assert_near(level->last_motion.z, -level->last_motion.x * input.z, 1e-7);
        assert_near(level->player.position.y, SKIN, 2e-5);
    }
}

Test(faults, a_wall_of_many_parts_is_not_ground)
{
    scene *open = scene_with_floor();
    scene *walled = scene_with_floor();
    for (int i = 0; i < 12; i++)
        scene_add_box(walled, (zeno_vector){0.3f, 0.25f * (float)i, -2}, (zeno_vector){1, 0.25f * (float)(i + 1), 2});
    scene_build(walled);
    for (int tick = 0; tick < 300; tick++) {
        zeno_move_input input = {.x = 1, .jump = tick > 10};
        scene_run(open, input, 1);
        scene_run(walled, input, 1);
        assert_near(walled->player.position.y, open->player.position.y, 1e-5);
        cr_assert_eq(walled->player.grounded, open->player.grounded);
    }
}

static scene *scene_before_meshed_slope(double degrees)
{
    scene *level = scene_with_floor();
    float run = (float)(0.25 * cos(radians(degrees)));
    float rise = (float)(0.25 * sin(radians(degrees)));
    for (int row = 0; row < 24; row++) {
        for (int column = -4; column < 240; column++) {
            float low = (float)row, high = low + 1, z = 0.25f * (float)column;
            scene_add_quad(level, (zeno_vector){run * low, rise * low, z}, (zeno_vector){run * high, rise * high, z},
                           (zeno_vector){run * high, rise * high, z + 0.25f},
                           (zeno_vector){run * low, rise * low, z + 0.25f});
        }
    }
    return level;
}

Test(faults, the_slope_limit_holds_on_meshes)
{
    static const double SLOPES[] = {49, 51, 89};
    for (int i = 0; i < 3; i++) {
        scene *level = scene_before_meshed_slope(SLOPES[i]);
        for (int aslant = 0; aslant <= 1; aslant++) {
            scene_place(level, -1, 0, 0);
            scene_run(level, (zeno_move_input){.x = 1, .z = (float)aslant, .run = true, .jump = true}, 600);
            if (SLOPES[i] < 50)
                cr_assert_gt(level->highest_y, 4.5);
            else
                assert_near(level->highest_y, 0.8991 + SKIN, 1e-3);
        }
    }
}

Test(faults, a_player_among_steep_faces_rests_and_jumps_out)
{
    scene *level = scene_empty();
    float reach = (float)(2 * 0.6 / tan(radians(60)));
    zeno_vector rim[3];
    for (int i = 0; i < 3; i++)
        rim[i] = (zeno_vector){reach * (float)cos(radians(60 + 120 * i)), 0, reach * (float)sin(radians(60 + 120 * i))};
    for (int i = 0; i < 3; i++) {
        zeno_vector next = rim[(i + 1) % 3];
        scene_add_triangle(level, rim[i], next, (zeno_vector){0, -0.6f, 0});
        scene_add_quad(level, rim[i], next, zeno_vector_scale(next, 50), zeno_vector_scale(rim[i], 50));
    }
    scene_place(level, 0.1, 1, 0.05);
    scene_run(level, IDLE, 120);
    cr_assert(level->player.grounded);
    assert_near(level->player.position.y, -0.6 + 2 * (0.2 + SKIN) - 0.2, 1e-3);
    assert_still(level, IDLE, 100);
    cr_assert(scene_run(level, (zeno_move_input){.x = 1, .jump = true}, 1).jumped);
    scene_run(level, EAST, 60);
    assert_near(level->player.position.y, SKIN, 1e-4);
}

Test(faults, no_knockback_passes_through_a_corner)
{
    static const double CORNERS[] = {30, 90, 150};
    static const float SPEEDS[] = {10, 200, 5000};
    for (int i = 0; i < 18; i++) {
        scene *level = scene_with_floor();
        double half = radians(CORNERS[i % 3] / 2);
        scene_add_corner(level, CORNERS[i % 3], 3);
        scene_place(level, -3, i < 9 ? 0 : 0.5, 0.1);
        scene_knock(level, SPEEDS[i / 3 % 3], 0, 0, 1);
        for (int tick = 0; tick < 90; tick++) {
            scene_run(level, IDLE, 1);
            cr_assert_geq(-level->player.position.x * sin(half) - fabs(level->player.position.z) * cos(half), 0.2);
        }
        assert_near(level->player.position.x, -(0.2 + SKIN) / sin(half), 0.1);
    }
}

Test(faults, a_body_dropped_on_a_slope_does_not_creep)
{
    static const double SLOPES[] = {5, 30, 49};
    for (int i = 0; i < 6; i++) {
        scene *level = scene_on_ramp(SLOPES[i % 3]);
        level->scale = i < 3 ? ZENO_FULL_SPEED : ZENO_FULL_SPEED / 100;
        scene_place(level, 0, 1, 0);
        scene_run_until_grounded(level, IDLE);
        assert_near(level->player.position.x, 0, 0);
        assert_still(level, IDLE, 3600);
    }
}

static bool gets_onto_ledge(float height, bool jump, double start_x, zeno_time_scale scale)
{
    scene *level = scene_with_floor();
    scene_add_box(level, (zeno_vector){0, 0, -5}, (zeno_vector){50, height, 5});
    scene_place(level, start_x, 0, 0);
    level->scale = scale;
    scene_run(level, (zeno_move_input){.x = 1, .run = true, .jump = jump}, (int)(120 * ZENO_FULL_SPEED / scale));
    return level->player.position.x > 0;
}

Test(faults, the_round_bottom_rides_up_no_ledge)
{
    static const struct {
        float height;
        bool jump, reached;
    } LEDGES[] = {{0.29f, false, true}, {0.31f, false, false}, {0.45f, false, false},
                  {0.85f, true, true},  {1.0f, true, false},   {1.25f, true, false}};
    for (int i = 0; i < 6; i++) {
        for (int start = 0; start < 8; start++) {
            zeno_time_scale scale = start < 7 ? ZENO_FULL_SPEED : ZENO_FULL_SPEED / 200;
            bool reached = gets_onto_ledge(LEDGES[i].height, LEDGES[i].jump, -0.25 - 0.57 * start, scale);
            cr_assert_eq(reached, LEDGES[i].reached, "ledge of %.2f m, start %d", LEDGES[i].height, start);
        }
    }
}
