#include "map_tool/importing.h"

#define YARD (MODEL_FOLDER "/yard.obj")

IMPORT_SUITE(program);

Test(program, it_has_help_and_names_a_mistake_in_its_command_line)
{
    expect_text(RUN(0, "zeno-map", "--help").data, "import MODEL -o OUT.zmap");
    expect_text(RUN(0, "zeno-map", "import", "--help").data, "--exclude PATTERN");
    expect_text(RUN(0, "zeno-map", "--version").data, ZENO_VERSION);
    expect_text(RUN(2, "zeno-map").messages, "import or info");
    expect_text(RUN(2, "zeno-map", "bake").messages, "unknown command \"bake\"");
    expect_text(RUN(2, "zeno-map", "import", YARD).messages, "-o OUT.zmap");
    expect_text(RUN(2, "zeno-map", "import", YARD, "-o", "no/a.zmap").messages, "no/a.zmap: cannot be written");
    EXPECT_REFUSAL("--up is w; it must be x, y or z", YARD, "--up", "w");
    EXPECT_REFUSAL("--scale is 0", YARD, "--scale", "0");
    EXPECT_REFUSAL("absent.obj: cannot open it", "absent.obj");
    EXPECT_REFUSAL("must end in .obj, .gltf, .glb or .fbx", write_text("yard.max", "3ds Max"));
}

Test(program, a_failed_import_changes_no_file)
{
    scratch_write("out.zmap", "yesterday's map");
    EXPECT_REFUSAL("past the limit", YARD, "--scale", "1000");
    cr_expect_str_eq(scratch_read("out.zmap"), "yesterday's map");
    cr_expect_eq(scratch_count_files("."), 3, "the map, and the run's stdout and stderr");

    write_text("yard.obj", MODEL("yard.obj"));
    expect_text(RUN(2, "zeno-map", "import", "yard.obj", "-o", "./yard.obj").messages, "choose another");
    cr_expect_str_eq(scratch_read("yard.obj"), MODEL("yard.obj"));
}

Test(program, info_describes_a_map_and_the_server_hosts_it)
{
    IMPORT(YARD);
    const char *text = RUN(0, "zeno-map", "info", "out.zmap").data;
    expect_text(text, "triangles  5\n");
    expect_text(text, "bounds     [-10, 0, -10] to [14, 6.25, 10]\n");
    expect_text(text, "walkable   500.0 m^2\n");
    expect_text(text, "spawn      [5, 0, 5] yaw 0\n");
    expect_text(text, "marker     [-5, 1, 2] yaw 0 flag\n");
    process server = LISTENING(SERVER, "--map", "out.zmap");
    process_stop(&server);
}

Test(program, a_map_with_no_spawns_imports_and_fails_the_check_of_a_config)
{
    expect_text(IMPORT(write_text("wall.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n")).messages, "has no spawns");
    expect_text(RUN(2, "zeno-server", "check", write_text("server.json", "{}"), "--map", "out.zmap").messages,
                "the map has no spawn points");
    IMPORT(YARD);
    RUN(0, "zeno-server", "check", "server.json", "--map", "out.zmap");
}

Test(program, walkable_area_has_no_undersides_or_steep_slopes_but_has_a_floor_wound_upside_down)
{
    scratch_write("area.json",
                  "{\"shapes\": [{\"box\": {\"size\": [10, 1, 10]}},"
                  "{\"box\": {\"center\": [20, 0, 0], \"size\": [5, 0, 5], \"rotation\": [0, 0, 55]}},"
                  "{\"mesh\": {\"vertices\": [[0, 0, 20], [4, 0, 20], [0, 0, 24]], \"triangles\": [[0, 1, 2]]}}]}");
    expect_text(RUN(0, "zeno-map", "info", "area.json").data, "walkable   108.0 m^2\n");
}

Test(program, info_refuses_a_cut_or_corrupt_map)
{
    const zeno_map *map = IMPORT(YARD).map;
    expect_text(RUN(2, "zeno-map", "info", write_bytes("a.zmap", map->bytes, map->size - 1)).messages, "cut short");
    uint8_t bytes[1024];
    memcpy(bytes, map->bytes, map->size);
    bytes[40] ^= 1;
    expect_text(RUN(2, "zeno-map", "info", write_bytes("a.zmap", bytes, map->size)).messages, "checksum");
    bytes[0] = 'x';
    expect_text(RUN(2, "zeno-map", "info", write_bytes("a.zmap", bytes, map->size)).messages, "not a Zeno map");
    expect_text(RUN(2, "zeno-map", "info", YARD).messages, "zeno-map import");
}
