#include "base/random.h"
#include "formats/scratch.h"
#include "map/geometry.h"
#include "map/map_file.h"

#include <sodium.h>

SCRATCH_SUITE(map);

static zeno_error error;

static zeno_map *load(const char *path)
{
    zeno_map *map = zeno_map_load(path, &error);
    cr_assert_not_null(map, "%s", error.message);
    return map;
}

Test(map, both_forms_load_as_the_same_map_whatever_the_file_is_called)
{
    zeno_map *first = load(SCENARIO_FOLDER "/maps/yard.json");
    zeno_map *map = load(scratch_bytes("yard.json", first->bytes, first->size));
    cr_expect_arr_eq(map->hash, first->hash, ZENO_MAP_HASH_SIZE);
    cr_expect(map->mesh.vertex_count == 4 + 8 && map->mesh.triangle_count == 2 + 12);
    cr_expect(map->spawn_count == 2 && map->spawns[0].position.x == -15 && map->spawns[1].yaw_degrees == 45);
    cr_expect_str_eq(map->markers[0].name, "middle");
    cr_expect(zeno_file_is_map("yard.json") && zeno_file_is_map(SCENARIO_FOLDER "/maps/yard.json"));
    cr_expect_not(zeno_file_is_map(scratch_json("server.json", "{'map': 'yard.json'}")));
    zeno_map_destroy(first);
    zeno_map_destroy(map);
}

Test(map, the_binary_form_has_the_documented_layout)
{
    static const char expected[] = "\x89ZMAP\r\n\x1A\1\0\0\0"
                                   "\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0"
                                   "\0\0\x80\x3F\0\0\0\0\0\0\0\xC0\0\0\0\0";
    uint8_t hash[32];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)expected, 44, NULL, 0);
    zeno_map *map = load(scratch_json("a.json", "{'spawns': [[1, -0.0, -2]]}"));
    cr_assert_eq(map->size, 44 + 32);
    cr_expect_arr_eq(map->bytes, expected, 44);
    cr_expect_arr_eq(map->bytes + 44, hash, 32);
    cr_expect_arr_eq(map->hash, hash, 32);
    zeno_map_destroy(map);
}

Test(map, the_summary_gives_counts_and_bounds)
{
    char summary[512] = "";
    zeno_map *map = load(SCENARIO_FOLDER "/maps/yard.json");
    FILE *stream = fmemopen(summary, sizeof summary, "w");
    zeno_map_write_summary(map, stream);
    fclose(stream);
    cr_expect(strstr(summary, "triangles  14\n") && strstr(summary, "[-20, 0, -21] to [20, 4, 20]"), "%s", summary);
    zeno_map_destroy(map);
}

Test(map, quarter_turns_are_exact_and_go_about_x_then_y_then_z)
{
    zeno_position point = zeno_rotated((zeno_position){1, 2, 3}, (zeno_position){90, 90, 0});
    cr_expect(point.x == 2 && point.y == -3 && point.z == -1);
    point = zeno_rotated((zeno_position){1, 2, 3}, (zeno_position){-360, 540, -90});
    cr_expect(point.x == 2 && point.y == 1 && point.z == -3);
}

Test(map, other_turns_agree_with_the_math_library)
{
    zeno_random random = {5};
    for (int round = 0; round < 500; round++) {
        double degrees = zeno_random_between(&random, -720, 720);
        zeno_position point = zeno_rotated((zeno_position){1, 0, 0}, (zeno_position){0, 0, degrees});
        cr_assert_lt(hypot(point.x - cos(degrees * M_PI / 180), point.y - sin(degrees * M_PI / 180)), 1e-14);
    }
}

Test(map, a_mistake_in_json_is_named)
{
    static const mistake mistakes[] = {
        {"{'shapes': [{'box': {'centre': [0, 0, 0]}}]}",
         "shapes[0].box.centre is not a known key; did you mean center"},
        {"{'shapes': [{'box': {}}]}", "shapes[0].box needs \"size\""},
        {"{'shapes': [{}]}", "shapes[0] must hold either"},
        {"{'shapes': [{'box': {'size': [1, -1, 1]}}]}", "has a negative side"},
        {"{'shapes': [{'box': {'size': [4, 1, 1], 'center': [4095, 0, 0]}}]}", "reaches 4097 m"},
        {"{'shapes': [{'mesh': {'vertices': [[0, 0, 0], [1, 0, 0]], 'triangles': [\n[0, 1,\n2]]}}]}",
         "a.json:3: shapes[0].mesh.triangles[0][2] is 2; it must be from 0 to 1"},
        {"{'spawns': [[0, 0]]}", "spawns[0] is a list of 2; it must be a list of 3 numbers"},
        {"{'spawns': [[0, 0, 5000]]}", "it must be from -4096 to 4096"},
        {"{'markers': [{'position': [0, 0, 0]}]}", "markers[0] needs a \"name\""},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        cr_expect_null(zeno_map_load(scratch_json("a.json", mistakes[i].json), &error));
        expect_message(error, mistakes[i].message);
    }
}

Test(map, every_truncation_and_every_changed_byte_is_refused)
{
    zeno_map *map = load(SCENARIO_FOLDER "/maps/yard.json");
    uint8_t bytes[1024] = {0};
    memcpy(bytes, map->bytes, map->size);
    zeno_random random = {6};
    for (size_t at = 0; at < map->size; at++) {
        cr_assert_null(zeno_map_decode(bytes, at, &error));
        expect_message(error, at > 0 ? "cut short" : "not a Zeno map");
        bytes[at] ^= (uint8_t)(1 + zeno_random_below(&random, 255));
        cr_assert_null(zeno_map_decode(bytes, map->size, &error));
        expect_message(error, at >= 28 ? "checksum does not match" : "map");
        bytes[at] = map->bytes[at];
    }
    cr_assert_null(zeno_map_decode(bytes, map->size + 1, &error));
    expect_message(error, "too long");
    zeno_map_destroy(map);
}

Test(map, a_good_checksum_does_not_excuse_bad_contents)
{
    static const struct {
        size_t offset;
        uint32_t bits;
        const char *message;
    } changes[] = {
        {8, 3, "format version 3; this program reads versions 1 to 2"},
        {16, UINT32_MAX, "4294967295 triangles; the most is 4000000"},
        {28, 0x7FC00000, "vertex 0 is at [nan"},
        {28 + 12 * 12, 12, "triangle 0 uses vertex 12, but there are only 12"},
        {28 + 26 * 12 + 12, 0x7F800000, "spawn 0 has a yaw of inf"},
        {28 + 26 * 12 + 2 * 16, 0x1B, "marker 0 has a bad name"},
    };
    zeno_map *map = load(SCENARIO_FOLDER "/maps/yard.json");
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        uint8_t bytes[1024];
        memcpy(bytes, map->bytes, map->size);
        memcpy(bytes + changes[i].offset, &changes[i].bits, sizeof(uint32_t));
        crypto_generichash(bytes + map->size - 32, 32, bytes, map->size - 32, NULL, 0);
        cr_expect_null(zeno_map_decode(bytes, map->size, &error));
        expect_message(error, changes[i].message);
    }
    zeno_map_destroy(map);
}
