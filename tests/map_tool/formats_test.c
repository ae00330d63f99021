#include "map_tool/importing.h"

#include <sys/stat.h>

#define FLOOR "v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\n"
#define OBJECTS_END "}\nConnections:  {\n"
#define PLY_HEADER(format)                                                                                 \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" \
    "element face 2\nproperty list uchar int vertex_indices\nend_header\n"

IMPORT_SUITE(formats);

static const char DAE[] =
    "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>\n"
    "<library_geometries><geometry id='g'><mesh><source id='s'><float_array id='a' count='9'>0 0 2 8 0 2 0 6 2"
    "</float_array><technique_common><accessor source='#a' count='3' stride='3'><param name='X' type='float'/>"
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common></source>"
    "<vertices id='v'><input semantic='POSITION' source='#s'/></vertices><triangles count='1'>"
    "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>"
    "<library_visual_scenes><visual_scene id='w'><node id='n1' name='Floor'><instance_geometry url='#g'/></node>"
    "<node id='n2' name='spawn'><translate>2 2 2</translate></node></visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#w'/></scene></COLLADA>";

Test(formats, dae_has_its_unit_axis_and_names_and_is_whole_or_refused)
{
    const zeno_map *map = IMPORT(write_text("a.dae", DAE)).map;
    expect_bounds(map, (zeno_vector){0, 1, -3}, (zeno_vector){4, 1, 0});
    expect_at(map->spawns[0].position, 1, 1, -1);
    expect_same(IMPORT("a.dae", "--scale", "0.5", "--up", "z").map, map);
    EXPECT_REFUSAL("b.dae:2: a curved solid (<brep>)", write_edited("b.dae", DAE, "</mesh>", "</mesh><brep/>"));
    EXPECT_REFUSAL("absent",
                   write_edited("b.dae", DAE, "<translate>", "<instance_geometry url='#absent'/><translate>"));
}

Test(formats, ply_and_stl_load_unless_they_are_cut_short)
{
    const zeno_map *map = IMPORT(write_text("a.obj", FLOOR)).map;
    static const char ply[] = PLY_HEADER("ascii") "0 0 0\n0 0 4\n4 0 0\n3 0 1 2\n3 0 0 0\n";
    expect_same(IMPORT(write_text("a.PLY", ply)).map, map);
    expect_same(IMPORT(write_edited("b.ply", ply, "\n", "\r\n")).map, map);
    expect_same(IMPORT(write_bytes("b.ply", ply, sizeof ply - 2)).map, map);
    EXPECT_REFUSAL("cut short", write_bytes("b.ply", ply, sizeof ply - 9));
    EXPECT_REFUSAL("cut short", write_edited("b.ply", ply, "vertex 3", "vertex 4000000000"));
    EXPECT_REFUSAL("a vertex that its mesh does not have", write_edited("b.ply", ply, "1 2\n", "1 3\n"));
    EXPECT_REFUSAL("tristrips", write_edited("b.ply", ply, "element face", "element tristrips"));
    static const char stl[] = "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 4\nvertex 4 0 0\n"
                              "endloop\nendfacet\nendsolid a\n";
    expect_same(IMPORT(write_text("a.stl", stl)).map, map);
    expect_same(IMPORT(write_edited("b.stl", stl, "solid a\nfacet", "\xEF\xBB\xBFsolid a\r\nfacet")).map, map);
    EXPECT_REFUSAL("unexpected EOF", write_edited("b.stl", stl, "endsolid a\n", ""));
}

Test(formats, binary_ply_may_start_with_the_byte_of_a_line_end)
{
    static const char ply[] = PLY_HEADER("binary_little_endian") "\n\0\0\0\0\0\0\0\0\0\0\0"
                                                                 "\0\0\0\0\0\0\0\0\0\0\x80\x40"
                                                                 "\0\0\x80\x40\0\0\0\0\0\0\0\0"
                                                                 "\3\0\0\0\0\1\0\0\0\2\0\0\0"
                                                                 "\3\0\0\0\0\0\0\0\0\0\0\0\0";
    expect_bounds(IMPORT(write_bytes("a.ply", ply, sizeof ply - 1)).map, (zeno_vector){0}, (zeno_vector){4, 0, 4});
}

Test(formats, an_obj_statement_that_could_be_a_surface_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {FLOOR "fo 1 2 3\n", "a.obj:5: the statement \"fo\""},
        {FLOOR "F 1 2 3\n", "a.obj:5: the statement \"F\""},
        {FLOOR "cstype bezier\nsurf 0 1 0 1 1 2 3\n", "a.obj:6: the statement \"surf\""},
        {FLOOR "f\u00A01 2 3\n", "no-break space"},
        {FLOOR "f 1/1\u00A02/2 3/3 1/1\n", "a.obj:5: "},
        {FLOOR "v 1 1 1 f 1 2 4\n", "a.obj:5: \"f\" follows a vertex"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        EXPECT_REFUSAL(cases[i][1], write_text("a.obj", cases[i][0]));
    expect_text(IMPORT(write_text("a.obj", FLOOR "l 1 \\\n2\ncurv 0 1 1 2\nend\n")).messages, "skipped 2 curves");
}

Test(formats, a_far_off_obj_is_centred_without_losing_precision)
{
    write_text("a.obj", "v 500000.001 5000 5000\nv 500000.001 5000 5009\nv 500099.012 5000 5000\nf 1 2 3\n");
    EXPECT_REFUSAL("see --center", "a.obj");
    imported result = IMPORT("a.obj", "--center");
    expect_bounds(result.map, (zeno_vector){-49.5055f, 0, -4.5f}, (zeno_vector){49.5055f, 0, 4.5f});
    expect_text(result.messages, "moved the model by [-500049.5065, -5000, -5004.5]");
}

static const char *write_fbx_with(const char *objects, const char *connections)
{
    char added[1024];
    snprintf(added, sizeof added, "%s" OBJECTS_END "%s", objects, connections);
    return write_edited("a.fbx", MODEL("yard.fbx"), OBJECTS_END, added);
}

Test(formats, fbx_objects_that_are_not_meshes_are_skipped_and_counted)
{
    const zeno_map *plain = IMPORT(MODEL_FOLDER "/yard.fbx").map;
    imported result = IMPORT(write_fbx_with(
        "NodeAttribute: 10, \"NodeAttribute::\", \"LodGroup\" {\n}\nGeometry: 11, \"Geometry::\", \"NurbsCurve\" {\n}\n"
        "Model: 12, \"Model::rail\", \"NurbsCurve\" {\n}\nModel: 13, \"Model::hand\", \"IKEffector\" {\n}\n"
        "Model: 14, \"Model::sun\", \"Light\" {\n}\nGeometry: 15, \"Geometry::\", \"Mesh\" {\n}\n",
        "C: \"OO\",10,2\nC: \"OO\",11,12\nC: \"OO\",12,0\nC: \"OO\",13,0\nC: \"OO\",14,0\nC: \"OO\",15,2\n"));
    expect_same(result.map, plain);
    expect_text(result.messages, "skipped 1 curve\nskipped 1 bone\nskipped 1 light\n");
}

Test(formats, an_fbx_surface_that_would_be_lost_is_refused_by_name)
{
    EXPECT_REFUSAL("Geometry \"dome\": the class \"NurbsSurface\" is not supported",
                   write_fbx_with("Geometry: 10, \"Geometry::dome\", \"NurbsSurface\" {\n}\n", ""));
    const char *text = MODEL("yard.fbx");
    EXPECT_REFUSAL("line 32: Model \"Deck\"",
                   write_edited("a.fbx", text, "Deck\", \"Mesh\" {", "Deck\", \"Mesh\" {\nCulling: 0"));
    EXPECT_REFUSAL("cannot read all of it", write_edited("a.fbx", text, "a: -500,", "a: x,"));
    EXPECT_REFUSAL("cut off from the scene", write_edited("a.fbx", text, "\"OO\",3,0", "\"OO\",3,99"));
}

Test(formats, a_slow_import_shows_that_it_is_alive)
{
    cr_assert_eq(mkfifo("slow.obj", 0600), 0);
    process run = START("zeno-map", "import", "slow.obj", "-o", "out.zmap");
    process_await(&run, "1 s: reading the model\n");
    write_text("slow.obj", FLOOR);
    process_finish(&run, 0);
}
