#include "map_tool/importing.h"

#include <math.h>
#include <sys/stat.h>

#define YARD (MODEL_FOLDER "/yard.gltf")

IMPORT_SUITE(gltf);

/* The buffer that the yard holds as text. */
typedef struct square {
    float corners[4][3];
    uint16_t indices[6];
} square;

static const square SQUARE = {{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, {0, 1, 2, 0, 2, 3}};

enum {
    JSON_SIZE = 4096,
};

static void describe_yard(char json[JSON_SIZE], const char *buffer_place)
{
    const char *text = MODEL("yard.gltf");
    snprintf(json, JSON_SIZE, "%.*s%s}]}", (int)(strstr(text, ", \"uri\"") - text), text, buffer_place);
}

static const char *write_glb(square buffer, size_t missing_bytes)
{
    struct {
        uint32_t header[3], json_header[2];
        char json[JSON_SIZE];
        uint32_t buffer_header[2];
        square buffer;
    } file = {{0x46546C67, 2, sizeof file}, {JSON_SIZE, 0x4E4F534A}, "", {sizeof buffer, 0x004E4942}, buffer};
    describe_yard(file.json, "");
    memset(file.json + strlen(file.json), ' ', JSON_SIZE - strlen(file.json));
    return write_bytes("YARD.GLB", &file, sizeof file - missing_bytes);
}

Test(gltf, each_instance_is_placed_by_the_nodes_above_it)
{
    const zeno_map *map = IMPORT(YARD).map;
    cr_expect_eq(map->mesh.triangle_count, 6);
    expect_bounds(map, (zeno_vector){-10, 0, -16}, (zeno_vector){21, 4, 10});
    cr_expect_float_eq(area_facing(map, true), 400 + 12 + 4, 0.001, "the mirrored deck still faces up");
    expect_bounds(IMPORT(YARD, "--include", "tower").map, (zeno_vector){19, 4, -3}, (zeno_vector){21, 4, 3});
}

Test(gltf, spawn_nodes_give_a_place_and_a_facing_but_their_group_does_not)
{
    const zeno_map *map = IMPORT(YARD).map;
    cr_assert_eq(map->spawn_count, 2);
    expect_at(map->spawns[0].position, -8, 0, 0);
    cr_expect_eq(map->spawns[0].yaw_degrees, 270.0f);
    expect_at(map->spawns[1].position, 0, 0, 8);
    cr_expect_eq(map->spawns[1].yaw_degrees, 0.0f, "mirroring left and right turns nobody around");
}

Test(gltf, only_named_empty_nodes_become_markers)
{
    const zeno_map *map = IMPORT(YARD).map;
    cr_assert_eq(map->marker_count, 2);
    cr_expect_str_eq(map->markers[0].name, "flag");
    expect_at(map->markers[0].position, 20, 4, -2);
    cr_expect_eq(map->markers[0].yaw_degrees, 90.0f);
    cr_expect_str_eq(map->markers[1].name, "goal");
    cr_expect_eq(map->markers[1].yaw_degrees, 180.0f);
    cr_expect_str_eq(IMPORT(write_edited("odd.gltf", MODEL("yard.gltf"), "flag", "a\\nb")).map->markers[0].name, "a?b");
    const char *name = "a_name_that_is_a_byte_longer_than_the_sixty_three_that_would_fit";
    EXPECT_REFUSAL("at most 63 bytes", write_edited("long.gltf", MODEL("yard.gltf"), "flag", name));
}

Test(gltf, patterns_choose_whole_branches)
{
    imported bare = IMPORT(YARD, "--exclude", "foliage", "--exclude", "TOW*", "--exclude", "tree");
    cr_expect(bare.map->mesh.triangle_count == 2 && bare.map->marker_count == 1);
    expect_text(bare.messages, "left out 4 triangles by name");
    expect_text(bare.messages, "warning: --exclude tree matches no node");

    imported tower = IMPORT(YARD, "--include", "Tower", "--include", "Foliage", "--exclude", "Bush.???");
    cr_expect(tower.map->mesh.triangle_count == 2 && tower.map->spawn_count == 2 && tower.map->marker_count == 2);
    expect_text(tower.messages, "warning: the spawn at [-8, 0, 0] has no ground under it");

    const zeno_map *renamed = IMPORT(YARD, "--spawn-nodes", "goal").map;
    cr_expect(renamed->mesh.triangle_count == 8 && renamed->spawn_count == 1);
    EXPECT_REFUSAL("no solid triangles", YARD, "--include", "nothing");
}

Test(gltf, scale_up_and_flip_move_triangles_spawns_and_markers_together)
{
    const zeno_map *half = IMPORT(YARD, "--scale", "0.5").map;
    expect_bounds(half, (zeno_vector){-5, 0, -8}, (zeno_vector){10.5f, 2, 5});
    expect_at(half->spawns[0].position, -4, 0, 0);
    const zeno_map *z_up = IMPORT(YARD, "--up", "z").map;
    expect_bounds(z_up, (zeno_vector){-10, -16, -4}, (zeno_vector){21, 10, 0});
    expect_at(z_up->markers[0].position, 20, -2, -4);
    expect_at(IMPORT(YARD, "--up", "x").map->markers[0].position, -4, 20, -2);

    const zeno_map *flipped = IMPORT(YARD, "--flip").map;
    expect_bounds(flipped, (zeno_vector){-10, 0, -10}, (zeno_vector){21, 4, 16});
    expect_at(flipped->markers[0].position, 20, 4, 2);
    cr_expect_eq(flipped->markers[0].yaw_degrees, 270.0f, "a left-handed node looks along +Z, here turned to +X");
    cr_expect_eq(area_facing(flipped, false), 0.0);
}

Test(gltf, every_container_gives_the_same_map)
{
    const zeno_map *clean = IMPORT(YARD).map;
    expect_same(IMPORT(write_glb(SQUARE, 0)).map, clean);
    expect_same(IMPORT(write_edited("bom.gltf", MODEL("yard.gltf"), "{\n  \"asset", "\xEF\xBB\xBF{\r\n\"asset")).map,
                clean);

    char json[JSON_SIZE];
    describe_yard(json, ", \"uri\": \"my%20yard.bin\"");
    cr_assert_eq(mkdir("art", 0700), 0);
    EXPECT_REFUSAL("yard.bin", write_text("art/yard.gltf", json));
    write_bytes("art/my yard.bin", &SQUARE, sizeof SQUARE);
    expect_same(IMPORT("art/yard.gltf").map, clean);
}

Test(gltf, a_broken_model_is_refused_with_its_cause)
{
    EXPECT_REFUSAL("YARD.GLB: the model is cut short", write_glb(SQUARE, 1));
    square broken = SQUARE;
    broken.corners[2][1] = NAN;
    EXPECT_REFUSAL("node \"Floor\": a coordinate is not a finite number", write_glb(broken, 0));
    broken = SQUARE;
    broken.indices[5] = 4;
    EXPECT_REFUSAL("a face uses a vertex that its mesh does not have", write_glb(broken, 0));
    EXPECT_REFUSAL("GLB header", write_text("text.glb", MODEL("yard.gltf")));
    EXPECT_REFUSAL("cut.gltf:6:", write_bytes("cut.gltf", MODEL("yard.gltf"), 150));
    EXPECT_REFUSAL("recursive", write_edited("loop.gltf", MODEL("yard.gltf"), "[5]", "[4]"));
    EXPECT_REFUSAL("past the limit of 4096 m", YARD, "--scale", "200");
}

Test(gltf, nesting_that_overflows_the_readers_stack_is_refused_like_any_bad_file)
{
    FILE *file = fopen("deep.gltf", "w");
    cr_assert_not_null(file);
    fputs("{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [", file);
    for (int i = 1; i < 100000; i++)
        fprintf(file, "{\"children\": [%d]},", i);
    fputs("{}]}", file);
    fclose(file);
    EXPECT_REFUSAL("deep.gltf: ", "deep.gltf");
}
