#include "base/random.h"
#include "sim/angle.h"
#include "sim/world/grid.h"
#include "world/stage.h"

Test(angles, agree_with_the_c_library)
{
    double worst = 0;
    for (int step = -5000; step <= 5000; step++) {
        double degrees = step * 0.173;
        double radians = degrees * M_PI / 180;
        worst = fmax(worst, fabs(zeno_sine(degrees) - sin(radians)));
        worst = fmax(worst, fabs(zeno_cosine(degrees) - cos(radians)));
        worst = fmax(worst,
                     fabs(zeno_angle_of(sin(radians), cos(radians)) * M_PI / 180 - atan2(sin(radians), cos(radians))));
    }
    cr_assert_lt(worst, 1e-14);
}

Test(angles, are_exact_at_quarter_turns)
{
    cr_assert(zeno_sine(90) == 1 && zeno_sine(180) == 0 && zeno_cosine(-90) == 0 && zeno_cosine(540) == -1);
    cr_assert(zeno_yaw_of(0, -1) == 0 && zeno_yaw_of(-1, 0) == 90 && zeno_yaw_of(0, 1) == 180 &&
              zeno_yaw_of(1, 0) == 270);
    cr_assert(zeno_look_direction(90, 0).x == -1 && zeno_look_direction(0, -90).y == -1);
}

Test(curves, pass_a_quarter_of_the_chord_above_its_middle)
{
    zeno_arrow_curve curve = zeno_arrow_curve_make((zeno_position){0, 1, 0}, (zeno_position){20, 1, 0}, 0.5f);
    assert_near(curve.points[1], 1e-12, 10, 11, 0);
    assert_near(zeno_arrow_curve_point(&curve, 0.5), 1e-12, 10, 6, 0);
    assert_near(zeno_arrow_curve_point(&curve, 0.25), 1e-12, 5, 4.75, 0);
    cr_assert_float_eq(zeno_arrow_curve_direction(&curve, 0).y, M_SQRT1_2, 1e-6);
    cr_assert_float_eq(zeno_arrow_curve_direction(&curve, 0.5).x, 1, 1e-6);
    cr_assert_float_eq(zeno_arrow_curve_direction(&curve, 1).y, -M_SQRT1_2, 1e-6);
}

Test(curves, bend_square_to_a_sloping_chord_and_mirror_each_other)
{
    assert_near(zeno_arrow_curve_make((zeno_position){0}, (zeno_position){8, 6, 0}, 0.5f).points[1], 1e-12, 1, 7, 0);
    assert_near(zeno_arrow_curve_make((zeno_position){0}, (zeno_position){-8, 6, 0}, 0.5f).points[1], 1e-12, -1, 7, 0);
    assert_near(zeno_arrow_curve_make((zeno_position){0}, (zeno_position){0, -6, 8}, 0.5f).points[1], 1e-12, 0, 1, 7);
}

Test(curves, are_finite_for_vertical_and_empty_chords)
{
    zeno_arrow_rules direct = zeno_rules_default().arrows[DIRECT];
    for (int height = -10; height <= 10; height += 10) {
        zeno_position to = {0, height, 0};
        zeno_arrow_curve curve = zeno_arrow_curve_make((zeno_position){0}, to, 0.5f);
        assert_near(zeno_arrow_curve_point(&curve, 0.5), 2.5 + 1e-9, 0, height / 2.0, 0);
        cr_assert_float_eq(zeno_vector_length(zeno_arrow_curve_direction(&curve, 0.5)), 1, 1e-6);
        cr_assert_gt(zeno_arrow_flight_time(&direct, (zeno_position){0}, to, 60), 0);
    }
}

Test(curves, reach_no_further_than_the_range_however_far_the_target)
{
    zeno_arrow_rules lob = zeno_rules_default().arrows[LOB];
    const double scales[] = {20, 1e9, 1e160, 3e307};
    for (size_t index = 0; index < 4; index++) {
        zeno_position target = {3 * scales[index], 0, 4 * scales[index]};
        assert_near(zeno_arrow_reach(&lob, (zeno_position){0}, target), 1e-9, 30, 0, 40);
    }
    assert_near(zeno_arrow_reach(&lob, (zeno_position){0}, (zeno_position){3, 0, 4}), 0, 3, 0, 4);
}

static bool count_visit(void *context, zeno_player_id id, zeno_position center)
{
    (void)center;
    ((uint32_t *)context)[id]++;
    return true;
}

static zeno_cube random_cube(zeno_random *random)
{
    zeno_cube cube = {.reach = zeno_random_between(random, 0, zeno_random_chance(random, 0.05) ? 60 : 2)};
    cube.center.x = zeno_random_between(random, -40, 40);
    cube.center.y = zeno_random_between(random, -2, 2);
    cube.center.z = zeno_random_between(random, -40, 40);
    return cube;
}

Test(grid, visits_exactly_the_overlapping_entries_once)
{
    enum {
        COUNT = 500
    };
    zeno_random random = {1};
    zeno_cube cubes[COUNT];
    zeno_grid *grid = zeno_grid_create(COUNT);
    zeno_grid_clear(grid, 2.0);
    for (uint32_t id = 0; id < COUNT; id++) {
        cubes[id] = random_cube(&random);
        zeno_grid_add(grid, (zeno_player_id)id, cubes[id]);
    }
    uint32_t wrong = 0;
    for (int search = 0; search < 1000; search++) {
        uint32_t visits[COUNT] = {0};
        zeno_cube cube = random_cube(&random);
        zeno_grid_search(grid, cube, UINT32_MAX, count_visit, visits);
        for (uint32_t id = 0; id < COUNT; id++) {
            zeno_position a = cube.center;
            zeno_position b = cubes[id].center;
            double apart = fmax(fabs(a.x - b.x), fmax(fabs(a.y - b.y), fabs(a.z - b.z)));
            wrong += visits[id] != (apart <= cube.reach + cubes[id].reach);
        }
    }
    zeno_grid_destroy(grid);
    cr_assert_eq(wrong, 0);
}
