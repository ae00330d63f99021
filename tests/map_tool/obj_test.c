#include "base/random.h"
#include "map_tool/importing.h"

#include <stdio.h>

#define YARD (MODEL_FOLDER "/yard.obj")
#define CORNERS "v 0 0 0\nv 0 0 4\nv 4 0 0\n"

IMPORT_SUITE(obj);

Test(obj, objects_become_triangles_spawns_and_markers)
{
    imported yard = IMPORT(YARD);
    cr_expect_eq(yard.map->mesh.triangle_count, 5);
    cr_expect_eq(yard.map->mesh.vertex_count, 9);
    expect_bounds(yard.map, (zeno_vector){-10, 0, -10}, (zeno_vector){14, 6.25f, 10});
    cr_assert(yard.map->spawn_count == 1 && yard.map->marker_count == 1);
    expect_at(yard.map->spawns[0].position, 5, 0, 5);
    cr_expect_str_eq(yard.map->markers[0].name, "flag");
    expect_at(yard.map->markers[0].position, -5, 1, 2);
    expect_text(yard.messages, "left out 2 triangles of spawn nodes");
}

Test(obj, files_as_tools_write_them_give_the_same_map)
{
    static const char *const edits[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\n\n  "},
        {"\nv ", "\nv\t "},
        {"p -1\n", "p -1"},
        {"f 4 3 5 6", "f -3 -4 \\\r\n -2 -1 # the ramp"},
        {"f 4 3 5 6", "f 4//1 3//1 5//1\nf 4//1 5//1 6//1"},
        {"6.25 0", "+.625E1 -0.0 0.5 0.5 0.5"},
        {"6.25", "6,25"},
        {"mtllib absent.mtl", "mtllib C:\\art\\"},
        {"usemtl grass", "s off\nl 1 2"},
    };
    const zeno_map *clean = IMPORT(YARD).map;
    for (size_t i = 0; i < sizeof edits / sizeof edits[0]; i++)
        expect_same(IMPORT(write_edited("MY YARD.OBJ", MODEL("yard.obj"), edits[i][0], edits[i][1])).map, clean);
}

Test(obj, a_byte_order_mark_does_not_cost_the_first_vertex)
{
    static const char text[] = CORNERS "f 1 2 3\n";
    const zeno_map *clean = IMPORT(write_text("clean.obj", text)).map;
    expect_same(IMPORT(write_text("marked.obj", "\xEF\xBB\xBF" CORNERS "f 1 2 3\n")).map, clean);
    char wide[2 * sizeof text] = "\xFF\xFE";
    for (size_t i = 0; text[i] != '\0'; i++)
        wide[2 + 2 * i] = text[i];
    expect_same(IMPORT(write_bytes("wide.obj", wide, sizeof wide)).map, clean);
}

Test(obj, a_mistake_is_named_with_its_line)
{
    static const char *const mistakes[][2] = {
        {CORNERS "v 1 nan 1\nf 1 2 4\n", "bad.obj:4: a vertex has the coordinate \"nan\"; it must be a finite"},
        {CORNERS "v 1 1e39 1\nf 1 2 4\n", "bad.obj:4: a vertex has the coordinate \"1e39\""},
        {CORNERS "v 1 1.#INF 1\nf 1 2 4\n", "bad.obj:4: a vertex has the coordinate \"1.#INF\""},
        {"v 1 1\r\n" CORNERS "f 1 2 3\n", "bad.obj:1: a vertex has 2 of its 3 coordinates"},
        {CORNERS "f 1 2 3\nf 1 2", "bad.obj:5: a face has 2 corners"},
        {CORNERS "f 1 2 9\nf 1 2 3\n", "bad.obj:4: vertex 9 is used, but the file has only 3"},
        {CORNERS "f 1 2 -4\n", "bad.obj:4: vertex -4 is used, but only 3 come before it"},
        {CORNERS "f 0 1 2\n", "bad.obj:4: \"0\" is not a vertex number"},
        {CORNERS "o Sky\nv 0 4097 0\nf 1 2 4\n", "node \"Sky\": [0, 4097, 0] is past the limit of 4096 m"},
        {CORNERS, "bad.obj: the model has no faces"},
        {CORNERS "f 1 2 2\n", "no solid triangles"},
        {"", "bad.obj: the file is empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof mistakes[0]; i++)
        EXPECT_REFUSAL(mistakes[i][1], write_text("bad.obj", mistakes[i][0]));
    static const char holed[] = CORNERS "f 1 2 3\n\0\0\0\0";
    EXPECT_REFUSAL("byte 32 is a NUL", write_bytes("bad.obj", holed, sizeof holed));
}

Test(obj, near_corners_are_welded_and_degenerate_triangles_are_counted)
{
    imported result = IMPORT(write_text("seam.obj", CORNERS "f 1 2 3\n"
                                                            "v 0.00009 0 4\nv 4 0 4\nv 3.99991 0 0\nf 4 5 6\n"
                                                            "v 4.0002 0 4\nv 8 0 0\nf 3 7 8\n"
                                                            "v 0 0 9\nf 1 2 9\nf 1 1 2\nf 2 4 5\n"));
    cr_expect_eq(result.map->mesh.triangle_count, 3);
    cr_expect_eq(result.map->mesh.vertex_count, 6);
    expect_text(result.messages, "dropped 3 degenerate triangles");
}

/* A skyline of whole-numbered heights is concave and full of corners in line. Returns its area. */
static double write_skyline(FILE *file, zeno_random *random, int height)
{
    int width = 2 + (int)zeno_random_below(random, 6);
    double area = 0.0;
    fprintf(file, "v %d %d 0\nv 0 %d 0\n", width, height, height);
    for (int x = 0; x < width; x++) {
        int depth = 1 + (int)zeno_random_below(random, 4);
        fprintf(file, "v %d %d %d\nv %d %d %d\n", x, height, depth, x + 1, height, depth);
        area += depth;
    }
    int count = 2 + 2 * width;
    int first = (int)zeno_random_below(random, (uint32_t)count);
    fputc('f', file);
    for (int i = 0; i < count; i++)
        fprintf(file, " %d", (first + i) % count - count);
    fputc('\n', file);
    return area;
}

Test(obj, concave_polygons_keep_their_shape)
{
    FILE *file = fopen("skylines.obj", "w");
    cr_assert_not_null(file);
    zeno_random random = {3};
    double area = 0.0;
    for (int height = 0; height < 1000; height++)
        area += write_skyline(file, &random, height);
    fclose(file);
    const zeno_map *map = IMPORT("skylines.obj", "--scale", "0.1").map;
    cr_expect_float_eq(area_facing(map, true) * 100.0, area, 0.05);
    cr_expect_eq(area_facing(map, false), 0.0);
}

Test(obj, an_object_is_left_out_by_its_own_name_or_its_groups)
{
    cr_expect_eq(IMPORT(YARD, "--exclude", "old tree").map->mesh.triangle_count, 4);
    cr_expect_eq(IMPORT(YARD, "--exclude", "lea*").map->mesh.triangle_count, 4);
    const char *twice = write_text("twice.obj", CORNERS "v 0 4 0\no a\nf 1 2 3\no b\nf 1 2 4\no a\nf 1 3 4\n");
    cr_expect_eq(IMPORT(twice, "--exclude", "a").map->mesh.triangle_count, 1);
}
