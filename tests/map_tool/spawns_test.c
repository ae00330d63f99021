#include "base/random.h"
#include "map/geometry.h"
#include "map_tool/importing.h"

#define LEVEL(...) write_level((zeno_box[]){__VA_ARGS__}, sizeof((zeno_box[]){__VA_ARGS__}) / sizeof(zeno_box))

IMPORT_SUITE(spawns);

/* A box between two corners. */
static zeno_box block(double west, double bottom, double north, double east, double top, double south)
{
    return (zeno_box){.center = {(west + east) / 2, (bottom + top) / 2, (north + south) / 2},
                      .size = {east - west, top - bottom, south - north}};
}

static const char *write_level(const zeno_box *boxes, size_t count)
{
    zeno_error error;
    zeno_geometry geometry = {0};
    cr_assert(zeno_geometry_reserve(&geometry, count * ZENO_BOX_VERTICES, count * ZENO_BOX_TRIANGLES, &error));
    for (size_t i = 0; i < count; i++)
        zeno_geometry_add_box(&geometry, &boxes[i]);
    FILE *file = fopen("level.obj", "w");
    cr_assert_not_null(file);
    for (const zeno_vector *at = geometry.vertices; at < geometry.vertices + geometry.vertex_count; at++)
        fprintf(file, "v %.9g %.9g %.9g\n", at->x, at->y, at->z);
    for (const uint32_t *at = geometry.indices; at < geometry.indices + 3 * geometry.triangle_count; at += 3)
        fprintf(file, "f %u %u %u\n", at[0] + 1, at[1] + 1, at[2] + 1);
    fclose(file);
    zeno_geometry_free(&geometry);
    return "level.obj";
}

static uint32_t count_within(const zeno_map *map, zeno_box box)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        zeno_vector offset =
            zeno_vector_subtract(map->spawns[i].position, zeno_position_offset((zeno_position){0}, box.center));
        count += fabsf(offset.x) <= box.size.x / 2 && fabsf(offset.y) <= box.size.y / 2 + 0.01 &&
                 fabsf(offset.z) <= box.size.z / 2;
    }
    return count;
}

static float least_gap(const zeno_map *map)
{
    float least = HUGE_VALF;
    for (uint32_t i = 0; i < map->spawn_count; i++)
        for (uint32_t j = 0; j < i; j++)
            least = fminf(least,
                          zeno_vector_length(zeno_vector_subtract(map->spawns[i].position, map->spawns[j].position)));
    return least;
}

Test(spawns, on_an_open_floor_they_spread_out_keep_off_the_edge_and_face_inward)
{
    const zeno_map *map = IMPORT(LEVEL(block(-20, -1, -20, 20, 0, 20)), "--spawns", "9").map;
    cr_expect_eq(count_within(map, block(-19, 0, -19, 19, 0, 19)), 9);
    cr_expect_gt(least_gap(map), 15.0f);
    for (uint32_t i = 1; i < map->spawn_count; i++) {
        zeno_vector outward = zeno_vector_direction(map->spawns[i].position, (zeno_vector){0});
        double yaw = map->spawns[i].yaw_degrees * M_PI / 180.0;
        cr_expect_gt(sin(yaw) * outward.x + cos(yaw) * outward.z, 0.95);
    }
}

Test(spawns, a_closed_room_wins_over_its_wider_roof)
{
    const zeno_map *map =
        IMPORT(LEVEL(block(-6, -1, -6, 6, 0, 6), block(-9, 3, -9, 9, 4, 9), block(-6, 0, -6, -5, 3, 6),
                     block(5, 0, -6, 6, 3, 6), block(-6, 0, -6, 6, 3, -5), block(-6, 0, 5, 6, 3, 6)))
            .map;
    cr_expect_geq(map->spawn_count, 9);
    cr_expect_eq(count_within(map, block(-4, 0, -4, 4, 0, 4)), map->spawn_count);
    cr_expect_geq(least_gap(map), 2.0f);
}

Test(spawns, none_is_inside_thick_ground_under_a_low_ceiling_or_on_an_island)
{
    const zeno_map *map =
        IMPORT(LEVEL(block(0, -5, 0, 30, 0, 10), block(20, 1.5, 0, 30, 1.6, 10), block(40, -1, 0, 48, 0, 8))).map;
    cr_expect_geq(map->spawn_count, 16);
    cr_expect_eq(count_within(map, block(0, 0, 0, 20, 0, 10)), map->spawn_count);
}

Test(spawns, a_storey_gets_some_only_if_a_player_can_walk_up_to_it)
{
    zeno_box floor = block(-20, -1, -10, 20, 0, 10);
    zeno_box terrace = block(10, 0, -10, 20, 3, 10);
    zeno_box ramp = {.center = {5.2, 1.5, 0}, .size = {10.2, 0, 4}, .rotation_degrees = {0, 0, 17.2}};
    cr_expect_eq(count_within(IMPORT(LEVEL(floor, terrace)).map, terrace), 0);
    const zeno_map *joined = IMPORT(LEVEL(floor, terrace, ramp)).map;
    cr_expect_geq(count_within(joined, block(10, 3, -10, 20, 3, 10)), 8);
    cr_expect_eq(count_within(joined, block(10, 0, -10, 20, 2.9, 10)), 0);
}

Test(spawns, a_floor_that_is_wound_upside_down_or_is_kilometres_wide_still_gets_them)
{
    const char *sheet = write_text("sheet.obj", "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4\n");
    cr_expect_eq(count_within(IMPORT(sheet, "--scale", "20").map, block(-20, 0, -20, 20, 0, 20)), 64);
    cr_expect_gt(least_gap(IMPORT(sheet, "--scale", "1024").map), 125.0f);
}

Test(spawns, a_walled_yard_gets_them_all_however_wide_its_backdrop_and_with_its_gate_open_or_shut)
{
    const double reaches[] = {40, 100, 4000};
    for (int i = 0; i < 6; i++) {
        double reach = reaches[i / 2];
        double gate = i % 2 ? 3 : 0;
        const zeno_map *map =
            IMPORT(LEVEL(block(-reach, -1, -reach, reach, 0, reach), block(9, 0, 9, 10, 3, 31),
                         block(30, 0, 9, 31, 3, 31), block(10, 0, 9, 30, 3, 10), block(10 + gate, 0, 30, 30, 3, 31)),
                   "--spawns", "32")
                .map;
        cr_expect_eq(count_within(map, block(10, 0, 10, 30, 0, 30)), 32, "case %d", i);
    }
}

Test(spawns, a_town_on_an_empty_plane_gets_them_all_in_its_streets_even_with_a_hut_far_off)
{
    zeno_box boxes[18] = {block(-1000, -1, -1000, 1000, 0, 1000), [17] = block(-800, 0, -800, -795, 3, -795)};
    for (int i = 0; i < 16; i++) {
        int x = 300 + 18 * (i % 4);
        int z = -200 + 18 * (i / 4);
        boxes[1 + i] = block(x, 0, z, x + 10, 6 + i, z + 10);
    }
    const zeno_map *map = IMPORT(write_level(boxes, 18)).map;
    cr_expect_eq(count_within(map, block(300, 0, -200, 364, 0, -136)), 64);
    cr_expect_gt(least_gap(map), 4.0f);
    for (int i = 1; i <= 16; i++)
        cr_expect_eq(count_within(map, boxes[i]), 0);
}

Test(spawns, two_crates_do_not_make_an_open_floor_a_backdrop)
{
    const zeno_map *map =
        IMPORT(LEVEL(block(-30, -1, -30, 30, 0, 30), block(0, 0, 0, 2, 2, 2), block(8, 0, 0, 10, 2, 2))).map;
    cr_expect_eq(map->spawn_count, 64);
    cr_expect_gt(least_gap(map), 5.0f);
}

Test(spawns, a_map_with_nowhere_to_stand_is_written_with_a_warning)
{
    imported wall = IMPORT(write_text("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n"));
    cr_expect_eq(wall.map->spawn_count, 0);
    expect_text(wall.messages, "warning: a player can stand nowhere");
}

Test(spawns, among_random_crates_each_is_clear_of_every_crate)
{
    zeno_random random = {11};
    for (int round = 0; round < 5; round++) {
        zeno_box boxes[30] = {block(-20, -1, -20, 20, 0, 20)};
        for (size_t i = 1; i < 30; i++) {
            double x = zeno_random_between(&random, -20, 14);
            double z = zeno_random_between(&random, -20, 14);
            boxes[i] = block(x, -0.5, z, x + zeno_random_between(&random, 0.1, 6), zeno_random_between(&random, 1, 5),
                             z + zeno_random_between(&random, 0.1, 6));
        }
        const zeno_map *map = IMPORT(write_level(boxes, 30)).map;
        cr_expect_eq(count_within(map, block(-20, 0, -20, 20, 0, 20)), 64);
        for (size_t i = 1; i < 30; i++) {
            boxes[i].size.x += 0.4;
            boxes[i].size.z += 0.4;
            cr_expect_eq(count_within(map, boxes[i]), 0);
        }
    }
}
