/* The soak is worth only as much as its judge, so each fault is staged here and must be caught. */
#include "map/geometry.h"
#include "rules/rule_table.h"
#include "soak/judge.h"

#include <criterion/criterion.h>

static struct {
    zeno_geometry geometry;
    zeno_collision *collision;
    reference *map;
    zeno_move_context context;
    trail sweeps;
    judge runner;
    judged_step step;
} the;

/* A floor, a wall of no thickness at x = 2, and a player at rest at the origin. */
static void set_up(void)
{
    zeno_error error;
    cr_assert(zeno_geometry_reserve(&the.geometry, 2 * ZENO_BOX_VERTICES, 2 * ZENO_BOX_TRIANGLES, &error));
    zeno_geometry_add_box(&the.geometry, &(zeno_box){.center = {0, -0.5, 0}, .size = {20, 1, 20}});
    zeno_geometry_add_box(&the.geometry, &(zeno_box){.center = {2, 2, 0}, .size = {0, 4, 20}});
    zeno_triangle_mesh mesh = zeno_geometry_mesh(&the.geometry);
    zeno_rules rules = zeno_rules_default();
    the.collision = zeno_collision_create(&mesh, ZENO_SIMD_BEST);
    the.map = reference_create(&mesh);
    the.context = zeno_move_context_make(the.collision, &rules.movement, 60);
    the.runner = (judge){.map = the.map, .context = &the.context, .sweeps = &the.sweeps};
    zeno_character_teleport(&the.step.before, (point){0, 0.002, 0}, (zeno_vector){0}, &the.context);
    the.step.after = the.step.before;
    the.step.scale = ZENO_FULL_SPEED;
}

static void tear_down(void)
{
    reference_destroy(the.map);
    zeno_collision_destroy(the.collision);
    zeno_geometry_free(&the.geometry);
}

TestSuite(judge, .init = set_up, .fini = tear_down);

static fault verdict(void)
{
    return judge_step(&the.runner, &the.step);
}

static fault verdict_on_walk(double from_x, double to_x)
{
    the.step.input.x = 1;
    the.step.before.position.x = from_x;
    the.step.after.position.x = to_x;
    trail_add(&the.sweeps, the.step.before.position, the.step.after.position);
    return verdict();
}

static fault first_fault_in(int ticks, void (*change)(void))
{
    fault found = FAULT_NONE;
    for (int tick = 0; tick < ticks && found == FAULT_NONE; tick++) {
        found = verdict();
        if (change != NULL)
            change();
    }
    return found;
}

Test(judge, passes_rest_and_a_walk_up_to_a_wall)
{
    cr_assert_eq(first_fault_in(600, NULL), FAULT_NONE);
    cr_assert_eq(verdict_on_walk(1.75, 1.8009), FAULT_NONE);
}

Test(judge, catches_just_over_a_millimetre_inside)
{
    cr_assert_eq(verdict_on_walk(1.75, 1.8011), FAULT_INSIDE);
}

Test(judge, catches_a_pass_through_a_wall_whatever_the_trail_says)
{
    cr_assert_eq(verdict_on_walk(1.6, 2.4), FAULT_THROUGH);
}

Test(judge, catches_too_long_a_stride)
{
    cr_assert_eq(verdict_on_walk(0, 0.1), FAULT_FARTHER);
}

Test(judge, catches_a_gain_of_speed)
{
    the.step.after.velocity.z = 5.1f;
    cr_assert_eq(verdict_on_walk(0, 0.05), FAULT_FASTER);
}

Test(judge, catches_the_smallest_creep)
{
    the.step.after.position.z = 1e-12;
    cr_assert_eq(verdict(), FAULT_CREEPING);
}

Test(judge, catches_standing_on_air)
{
    the.step.after.position.y = 0.01;
    cr_assert_eq(verdict(), FAULT_FLOATING);
}

Test(judge, catches_a_lift_and_a_hang_in_the_air)
{
    the.step.before = (zeno_character){.position = {0, 1, 0}, .velocity = {1, 0, 0}};
    the.step.after = (zeno_character){.position = {0, 1, 0}, .velocity = {0, 0.5f, 0}};
    cr_assert_eq(verdict(), FAULT_LIFTED);
    the.step.after = the.step.before;
    cr_assert_eq(first_fault_in(150, NULL), FAULT_HANGING);
}

Test(judge, catches_a_stop_with_nothing_in_the_way)
{
    the.step.input.x = 1;
    the.step.after.moving = true;
    cr_assert_eq(first_fault_in(10, NULL), FAULT_SNAGGED);
}

Test(judge, catches_a_player_that_no_input_can_move)
{
    the.context.rules.speed = 0.001f;
    the.context.rules.max_jumps = 0;
    the.step.input.x = 1;
    the.step.after.moving = true;
    cr_assert_eq(first_fault_in(10, NULL), FAULT_TRAPPED);
}

static void step_back(void)
{
    zeno_character before = the.step.before;
    the.step.before = the.step.after;
    the.step.after = before;
}

Test(judge, catches_shaking)
{
    the.step.input.x = 1;
    the.step.after.position.x = 0.0001;
    cr_assert_eq(first_fault_in(300, step_back), FAULT_SHAKING);
}
