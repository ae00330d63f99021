/* Steps as they are modelled, each walked at from 21 starts that lie 4 mm apart. */
#include "controller/scene.h"

#include <criterion/criterion.h>

enum {
    STARTS = 21
};

static int count_crossings(scene *level, double top, double degrees)
{
    zeno_move_input input = {.x = (float)cos(radians(degrees)), .z = (float)sin(radians(degrees))};
    int crossings = 0;
    for (int start = 0; start < STARTS; start++) {
        scene_place(level, 0.004 * start, 0, 0);
        bool was_blocked = false;
        for (uint32_t tick = 0; tick < 2 * level->tick_rate; tick++) {
            scene_run(level, input, 1);
            cr_assert(level->player.grounded);
            was_blocked |= zeno_character_probe_ground(&level->player, &input, &level->context).forward_blocked;
        }
        bool crossed = level->player.position.x > 3;
        cr_assert_eq(was_blocked, !crossed);
        assert_near(level->highest_y, (crossed ? top : 0) + SKIN, 1e-3);
        crossings += crossed;
    }
    return crossings;
}

static void assert_crossings(scene *level, double top, int expected)
{
    static const uint32_t TICK_RATES[] = {10, 60, 128, 240};
    static const double ANGLES[] = {0, 45, 60};
    for (int i = 0; i < 12; i++) {
        level->tick_rate = TICK_RATES[i / 3];
        cr_assert_eq(count_crossings(level, top, ANGLES[i % 3]), expected, "at %u Hz and %g degrees", level->tick_rate,
                     ANGLES[i % 3]);
    }
}

/* Its edge is cut back by `run` over the top `rise`. */
static scene *scene_with_step(double top, double run, double rise)
{
    scene *level = scene_with_floor();
    scene_add_strip(level, 1, 0, 1, top - rise, 20);
    scene_add_strip(level, 1, top - rise, 1 + run, top, 20);
    scene_add_strip(level, 1 + run, top, 30, top, 20);
    return level;
}

static scene *scene_with_door_on_step(float door_height)
{
    scene *level = scene_with_step(0.15, 0, 0);
    scene_add_box(level, (zeno_vector){1, 0.15f + door_height, -20}, (zeno_vector){1.2f, 4, 20});
    return level;
}

Test(steps, a_chamfer_stops_nobody)
{
    assert_crossings(scene_with_step(0.15, 0.02, 0.02), 0.15, STARTS);
}

Test(steps, a_leaning_riser_is_climbed_if_it_is_no_higher_than_a_step)
{
    assert_crossings(scene_with_step(0.25, 0.091, 0.25), 0.25, STARTS);
    assert_crossings(scene_with_step(0.3, 0.24, 0.3), 0.3, STARTS);
    assert_crossings(scene_with_step(0.305, 0.24, 0.305), 0.305, 0);
}

Test(steps, a_door_on_a_step_lets_in_whoever_fits)
{
    assert_crossings(scene_with_door_on_step(2), 0.15, STARTS);
    assert_crossings(scene_with_door_on_step(1.81f), 0.15, STARTS);
    assert_crossings(scene_with_door_on_step(1.4f), 0.15, 0);
}

Test(steps, a_fence_with_no_thickness_is_stepped_over_if_it_is_no_higher_than_a_step)
{
    for (int too_high = 0; too_high <= 1; too_high++) {
        scene *level = scene_with_floor();
        scene_add_strip(level, 1, 0, 1, too_high ? 0.31 : 0.3, 20);
        scene_build(level);
        scene_run(level, EAST, 60);
        cr_assert_eq(level->player.position.x < 1, too_high);
    }
}

Test(steps, a_player_can_rest_on_a_leaning_riser_and_walk_back_down)
{
    scene *level = scene_with_step(0.3, 0.2, 0.3);
    level->rules.speed = 0.5f;
    scene_place(level, 0.5, 0, 0);
    scene_run(level, EAST, 55);
    zeno_position resting = level->player.position;
    assert_near(resting.y, 0.1, 0.02);
    scene_run(level, IDLE, 60);
    cr_assert(level->player.grounded && zeno_position_equal(resting, level->player.position));
    cr_assert(!scene_run(level, WEST, 55).landed);
    assert_near(level->player.position.y, SKIN, 1e-4);
}

Test(knockbacks, a_level_one_of_no_duration_moves_the_player_for_one_tick)
{
    scene *level = scene_with_floor();
    scene_knock(level, 6, 0, 0, 0);
    scene_run(level, IDLE, 10);
    assert_near(level->player.position.x, 6.0 / 60 - 0.5 * 8 / 3600, 1e-5);
}

Test(steps, a_player_who_pushes_against_a_ledge_notices_new_rules_input_and_maps)
{
    for (int change = 0; change < 3; change++) {
        scene *level = scene_with_floor();
        uint32_t floor_triangles = level->triangle_count;
        scene_add_box(level, (zeno_vector){1, 0, -5}, (zeno_vector){9, 0.5f, 5});
        scene_place(level, 0, 0, 0);
        scene_run(level, EAST, 30);
        cr_assert(level->cache.was_blocked);
        assert_near(level->player.position.x, 0.8 - SKIN, 1e-4);

        if (change == 0) {
            level->context.rules.step_height = 0.6f;
        } else if (change == 1) {
            level->triangle_count = floor_triangles;
            scene_build(level);
        }
        scene_run(level, change == 2 ? WEST : EAST, 30);
        cr_assert_gt(fabs(level->player.position.x - 0.8), 2, "change %d", change);
    }
}
