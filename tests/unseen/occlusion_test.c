/* The proof itself, against exact rays. */
#include "base/random.h"
#include "match/visibility/occlusion.h"
#include "unseen/maze.h"

#include <criterion/criterion.h>

static bool separates(zeno_occlusion *occlusion, const zeno_map *map, zeno_vector eye, zeno_vector body, float radius)
{
    for (int tick = 0; tick < 1000; tick++) {
        zeno_cells_start_tick(&occlusion->cells, map->collision);
        zeno_occlusion_set_eye(occlusion, eye, (zeno_extent){eye, 0, radius});
        bool is_proved = zeno_occlusion_hides(occlusion, body, (zeno_extent){body, 0, radius / 2}, eye.y > body.y);
        if (is_proved || occlusion->cells.allowance > 0)
            return is_proved;
    }
    cr_assert_fail("the cells were never finished");
    return false;
}

static bool is_clear(const zeno_map *map, zeno_vector from, zeno_vector to, float radius)
{
    zeno_collision_hit hit;
    return !zeno_collision_cast(map->collision, zeno_position_moved((zeno_position){0}, from),
                                zeno_vector_subtract(to, from), radius, &hit);
}

static zeno_position random_point(zeno_random *random, double least, double most)
{
    double x = zeno_random_between(random, least, most);
    double y = zeno_random_between(random, least, most);
    return (zeno_position){x, y, zeno_random_between(random, least, most)};
}

static zeno_vector random_vector(zeno_random *random, double half_side)
{
    return zeno_position_offset((zeno_position){0}, random_point(random, -half_side, half_side));
}

Test(occlusion, never_hides_along_a_clear_line_among_slabs_at_any_angle)
{
    const float radius = 3, clearance = 0.07f;
    uint32_t proofs = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        zeno_random random = {seed};
        zeno_box boxes[24];
        for (size_t i = 0; i < 24; i++)
            boxes[i] = (zeno_box){random_point(&random, -12, 12), {20, 0.1, 20}, random_point(&random, 0, 180)};
        zeno_map *map = map_of_boxes(boxes, 24, 0, NULL, 0);
        zeno_occlusion *occlusion = calloc(1, sizeof *occlusion);
        for (int pair = 0; pair < 400; pair++) {
            zeno_vector eye = random_vector(&random, 15);
            zeno_vector body = random_vector(&random, 15);
            if (!separates(occlusion, map, eye, body, radius))
                continue;
            proofs++;
            for (int line = 0; line < 100; line++) {
                zeno_vector from = zeno_vector_add(eye, zeno_vector_no_longer_than(random_vector(&random, 4), radius));
                zeno_vector to =
                    zeno_vector_add(body, zeno_vector_no_longer_than(random_vector(&random, 2), radius / 2));
                if (is_clear(map, eye, from, clearance) && is_clear(map, body, to, clearance) &&
                    is_clear(map, from, to, clearance))
                    cr_assert_fail("seed %d, pair %d", (int)seed, pair);
            }
        }
        free(occlusion);
        zeno_map_destroy(map);
    }
    cr_assert_gt(proofs, 100, "%u", proofs);
}

Test(occlusion, sees_through_a_slit_at_any_angle_but_not_through_the_wall_without_it)
{
    zeno_random random = {7};
    for (int trial = 0; trial < 40; trial++) {
        double gap = trial % 2 == 0 ? 0.12 : 0;
        double x = zeno_random_between(&random, -3, 3);
        zeno_position turn = {0, zeno_random_between(&random, 0, 360), 0};
        const zeno_box wall[] = {{.center = {x - 20 - gap / 2, 0, 0}, .size = {40, 40, 0.5}},
                                 {.center = {x + 20 + gap / 2, 0, 0}, .size = {40, 40, 0.5}}};
        zeno_map *map = map_of_boxes(wall, 2, turn.y, NULL, 0);
        zeno_occlusion *occlusion = calloc(1, sizeof *occlusion);
        zeno_vector eye = zeno_position_offset((zeno_position){0}, zeno_rotated((zeno_position){x, 1, 9}, turn));
        zeno_vector body = zeno_position_offset((zeno_position){0}, zeno_rotated((zeno_position){x, 1, -9}, turn));
        cr_assert_eq(separates(occlusion, map, eye, body, 1), gap == 0, "trial %d", trial);
        free(occlusion);
        zeno_map_destroy(map);
    }
}

Test(occlusion, a_crack_between_two_loose_sheets_is_closed_and_a_window_is_not)
{
    for (int trial = 0; trial < 20; trial++) {
        float x = 0.037f * (float)trial;
        float gap = trial % 2 == 0 ? 0.08f : 0.4f;
        const zeno_vector corners[] = {{x, -30, 0},       {x, 30, 0},       {-30, 0, 0},
                                       {x + gap, -30, 0}, {x + gap, 30, 0}, {30, 0, 0}};
        zeno_error error;
        zeno_map *map = zeno_map_create(&(zeno_triangle_mesh){corners, 6, (uint32_t[]){0, 1, 2, 3, 4, 5}, 2},
                                        &(zeno_spawn){0}, 1, NULL, 0, &error);
        cr_assert_not_null(map, "%s", error.message);
        zeno_occlusion *occlusion = calloc(1, sizeof *occlusion);
        cr_assert_eq(separates(occlusion, map, (zeno_vector){0, 0, 9}, (zeno_vector){0, 0, -9}, 2), trial % 2 == 0);
        free(occlusion);
        zeno_map_destroy(map);
    }
}
