#include "controller/scene.h"

#include <criterion/criterion.h>

Test(jumps, the_arc_is_the_same_at_any_tick_rate_and_time_scale)
{
    static const struct {
        uint32_t tick_rate;
        zeno_time_scale scale;
    } CLOCKS[] = {{60, 1000000}, {240, 1000000}, {30, 1000000}, {60, 250000}, {60, 1000}};
    for (size_t i = 0; i < sizeof CLOCKS / sizeof *CLOCKS; i++) {
        scene *level = scene_with_floor();
        level->tick_rate = CLOCKS[i].tick_rate;
        level->scale = CLOCKS[i].scale;
        scene_build(level);
        double dt = 1e-6 * level->scale / level->tick_rate;
        cr_assert(scene_run(level, JUMP, 1).jumped);
        int ticks = 1 + scene_run_until_grounded(level, IDLE);
        assert_near(level->highest_y, 0.8991 + SKIN, 1e-4 + 9.81 * dt * dt / 8);
        assert_near(ticks * dt, 0.8563, dt + 0.002);
    }
}

Test(jumps, gravity_and_motion_survive_a_millionth_of_full_speed_far_from_the_origin)
{
    scene *level = scene_empty();
    scene_add_strip(level, -4000, 0, 4000, 0, 4000);
    scene_place(level, 3990, 0, -3990);
    level->scale = 1;
    scene_run(level, (zeno_move_input){.x = 1, .jump = true}, 120000);
    const double seconds = 0.002;
    cr_assert(!level->player.grounded);
    assert_near(level->player.velocity.y, 4.2 - 9.81 * seconds, 1e-5);
    assert_near(level->player.position.y, SKIN + 4.2 * seconds - 9.81 / 2 * seconds * seconds, 2e-6);
    assert_near(level->player.position.x, 3990 + 5 * seconds, 1e-7);
}

Test(jumps, a_freeze_changes_nothing)
{
    scene *level = scene_with_floor();
    scene_run(level, JUMP, 10);
    zeno_character before = level->player;
    level->scale = 0;
    scene_run(level, (zeno_move_input){.x = 1, .jump = true}, 10);
    cr_assert(characters_equal(&before, &level->player));
}

Test(jumps, the_first_needs_ground_and_later_ones_only_the_cooldown)
{
    scene *level = scene_with_floor();
    level->rules.max_jumps = 2;
    scene_place(level, 0, 1, 0);
    cr_assert(!scene_run(level, JUMP, 1).jumped);
    scene_run_until_grounded(level, IDLE);
    cr_assert(scene_run(level, JUMP, 1).jumped);
    cr_assert(!scene_run(level, JUMP, 35).jumped);
    cr_assert(scene_run(level, JUMP, 1).jumped);
    cr_assert(!scene_run(level, JUMP, 50).jumped);
}

Test(jumps, max_jumps_of_zero_forbids_them)
{
    scene *level = scene_with_floor();
    level->rules.max_jumps = 0;
    scene_build(level);
    cr_assert(!scene_run(level, JUMP, 1).jumped);
}

Test(jumps, one_from_a_slope_keeps_its_level_speed_and_adds_to_the_rise)
{
    scene *level = scene_on_ramp(30);
    scene_run(level, (zeno_move_input){.x = 1, .jump = true}, 1);
    assert_near(level->player.velocity.x, 3.75 * cos(radians(30)), 1e-3);
    assert_near(level->player.velocity.y, 3.75 / 2 + 4.2 - 9.81 / 60, 1e-3);
}

Test(knockbacks, they_add_up_and_the_longer_loss_of_control_wins)
{
    scene *level = scene_with_floor();
    scene_knock(level, 2, 3, 0, 0.5f);
    scene_knock(level, 1, 4, 0, 0.1f);
    scene_run(level, WEST, 30);
    assert_near(level->player.position.x, 1.5, 1e-4);
    assert_near(level->player.position.y, SKIN + 3.5 - 9.81 / 8, 1e-4);
    scene_run(level, WEST, 1);
    assert_near(level->player.velocity.x, -5, 0);
}

Test(knockbacks, friction_stops_a_slide_after_the_worked_out_distance)
{
    scene *level = scene_with_floor();
    scene_knock(level, 6, 0, 0, 2);
    scene_run(level, WEST, 100);
    assert_near(level->player.position.x, 36.0 / 16, 1e-4);
    cr_assert(level->player.grounded && zeno_vector_is_zero(level->player.velocity));
}

Test(knockbacks, friction_acts_on_both_axes_at_a_millionth_of_full_speed)
{
    scene *level = scene_with_floor();
    level->scale = 1;
    scene_knock(level, 30, 0, 40, 1);
    scene_run(level, IDLE, 60000);
    assert_near(level->player.velocity.x, 30 - 0.6 * 8 * 0.001, 1e-5);
    assert_near(level->player.velocity.z, 40 - 0.8 * 8 * 0.001, 1e-5);
}

Test(knockbacks, on_the_ground_downward_speed_is_cleared_first)
{
    scene *level = scene_on_ramp(30);
    scene_run(level, WEST, 5);
    scene_knock(level, 0, 2, 0, 1);
    assert_near(level->player.velocity.y, 2, 1e-6);
}

Test(knockbacks, the_next_jump_needs_ground_but_no_cooldown)
{
    scene *level = scene_with_floor();
    level->rules.max_jumps = 3;
    level->rules.jump_cooldown_seconds = 2;
    scene_build(level);
    scene_run(level, JUMP, 5);
    scene_knock(level, 0, -3, 0, 0);
    cr_assert(!scene_run(level, JUMP, 3).jumped);
    scene_run_until_grounded(level, IDLE);
    cr_assert(scene_run(level, JUMP, 1).jumped);
}

Test(knockbacks, a_launch_is_not_snapped_back_however_slow_time_is)
{
    scene *level = scene_with_floor();
    level->scale = 1;
    scene_knock(level, 0, 0.5f, 0, 0);
    cr_assert(!scene_run(level, IDLE, 1000).landed);
    cr_assert(!level->player.grounded);
}

Test(sweeps, at_five_thousand_metres_a_second_a_player_lands_on_a_floor_of_no_thickness)
{
    scene *level = scene_with_floor();
    scene_place(level, 3, 200, 7);
    scene_knock(level, 0, -5000, 0, 1);
    cr_assert_eq(scene_run_until_grounded(level, IDLE), 3);
    assert_near(level->player.position.y, SKIN, 1e-4);
    assert_near(level->player.velocity.y, 0, 0);
}

Test(overlaps, a_player_inside_geometry_leaves_by_the_shortest_way)
{
    scene *level = scene_with_floor();
    scene_add_box(level, (zeno_vector){5, 0, -5}, (zeno_vector){5.1f, 5, 5});
    scene_place(level, 0, -0.5, 0);
    assert_near(level->player.position.y, SKIN, 1e-4);
    scene_place(level, 4.9, 0, 0);
    assert_near(level->player.position.x, 4.8 - SKIN, 1e-4);
    scene_place(level, 5.07, 0, 0);
    assert_near(level->player.position.x, 5.3, 0.04);
}

Test(overlaps, a_closed_box_is_a_room_to_a_player_who_fits_inside_it)
{
    scene *level = scene_with_floor();
    scene_add_box(level, (zeno_vector){-2, 0, -2}, (zeno_vector){2, 4, 2});
    scene_place(level, 0, 0, 0);
    scene_run(level, IDLE, 5);
    assert_near(level->player.position.x, 0, 1e-4);
    assert_near(level->player.position.y, SKIN, 1e-4);
    scene_run(level, EAST, 60);
    assert_near(level->player.position.x, 1.8 - SKIN, 1e-4);
}

Test(overlaps, a_resting_player_notices_a_new_map_and_a_new_radius)
{
    scene *level = scene_with_floor();
    scene_run(level, IDLE, 5);
    scene_add_strip(level, 0.1, 0, 0.1, 5, 5);
    scene_build(level);
    scene_run(level, IDLE, 5);
    assert_near(level->player.position.x, -0.1 - SKIN, 1e-4);
    level->context.rules.radius = 0.4f;
    scene_run(level, IDLE, 1);
    assert_near(level->player.position.x, -0.3 - SKIN, 1e-4);
}
