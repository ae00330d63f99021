#include "map_tool/draco_encoder.h"
#include "map_tool/importing.h"

#include <meshoptimizer.h>
#include <stdarg.h>

IMPORT_SUITE(gltf_geometry);

static const float CORNERS[4][3] = {{0, 0, 0}, {0, 0, 2}, {4, 0, 2}, {4, 0, 0}};
static const uint32_t INDICES[6] = {0, 1, 2, 0, 2, 3};

#define POSITIONS "{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'}"
#define INDEX_LIST "{'bufferView': 1, 'componentType': 5125, 'count': 6, 'type': 'SCALAR'}"
#define INDEXED "'attributes': {'POSITION': 0}, 'indices': 1"
#define LIST(view, type, count, shape) \
    ", {'bufferView': " #view ", 'componentType': " #type ", 'count': " #count ", 'type': '" #shape "'"
#define INSTANCED(attributes) "{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {" attributes "}}}}"

/* The parts of a file, in JSON with ' for ". Those left out give a floor of 4 m by 2 m. Node 0 is the scene. */
typedef struct parts {
    const char *nodes, *primitive, *accessors, *top;
} parts;

static char views[2048], buffers[512];
static int view_count;

static void append(char *text, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + strlen(text), capacity - strlen(text), format, arguments);
    va_end(arguments);
}

static void add_buffer(const void *bytes, size_t size)
{
    char name[32];
    snprintf(name, sizeof name, "%d.bin", view_count);
    append(buffers, sizeof buffers, "{'byteLength': %zu, 'uri': '%s'},", size, write_bytes(name, bytes, size));
}

static void add_view(const void *bytes, size_t size, const char *more)
{
    add_buffer(bytes, size);
    append(views, sizeof views, "{'buffer': %d, 'byteLength': %zu%s},", view_count++, size, more);
}

static void add_floor(void)
{
    add_view(CORNERS, sizeof CORNERS, "");
    add_view(INDICES, sizeof INDICES, "");
}

static void add_meshopt_view(const char *vendor, const char *mode, const char *filter, const void *items, size_t count,
                             size_t stride)
{
    unsigned char bytes[1024];
    size_t size = mode[0] == 'A'   ? meshopt_encodeVertexBuffer(bytes, sizeof bytes, items, count, stride)
                  : mode[0] == 'T' ? meshopt_encodeIndexBuffer(bytes, sizeof bytes, items, count)
                                   : meshopt_encodeIndexSequence(bytes, sizeof bytes, items, count);
    add_buffer(bytes, size);
    append(views, sizeof views,
           "{'buffer': 0, 'byteLength': %zu, 'extensions': {'%s_meshopt_compression': {'buffer': %d, 'byteLength': %zu,"
           "'byteStride': %zu, 'count': %zu, 'mode': '%s', 'filter': '%s'}}},",
           count * stride, vendor, view_count++, size, stride, count, mode, filter);
}

static const char *write_parts(parts given)
{
    char text[8192] = "";
    append(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [%s], 'meshes': [{'primitives': [{%s}]}],"
        "'accessors': [%s], 'bufferViews': [%s {}], 'buffers': [%s {}]%s}",
        given.nodes ? given.nodes : "{'mesh': 0}", given.primitive ? given.primitive : INDEXED,
        given.accessors ? given.accessors : POSITIONS "," INDEX_LIST, views, buffers, given.top ? given.top : "");
    return write_edited("a.gltf", text, "'", "\"");
}

#define GLTF(...) write_parts((parts){__VA_ARGS__})
#define LOAD(...) IMPORT(GLTF(__VA_ARGS__), "--spawns", "1")

static void expect_floor(imported result, float x, float z)
{
    expect_bounds(result.map, (zeno_vector){0, 0, 0}, (zeno_vector){x, 0, z});
    cr_expect_float_eq(area_facing(result.map, true), x * z, 0.001);
}

Test(gltf_geometry, quantised_positions_are_read_plain_or_normalized)
{
    add_view((int16_t[4][4]){{-32767, 0, 0}, {-32768, 0, 32767}, {0, 0, 32767}, {0}}, 32, ", 'byteStride': 8");
    add_view(INDICES, sizeof INDICES, "");
    expect_floor(LOAD(.nodes = "{'mesh': 0, 'translation': [4, 0, 0], 'scale': [4, 1, 2]}",
                      .accessors = "{'bufferView': 0, 'componentType': 5122, 'normalized': true, 'count': 4,"
                                   "'type': 'VEC3'}," INDEX_LIST,
                      .top = ", 'extensionsRequired': ['KHR_mesh_quantization']"),
                 4, 2);
    add_view((uint8_t[4][4]){{0}, {0, 0, 200}, {250, 0, 200}, {250, 0, 0}}, 16, ", 'byteStride': 4");
    expect_floor(LOAD(.nodes = "{'mesh': 0, 'scale': [0.02, 1, 0.01]}", "'attributes': {'POSITION': 2}, 'indices': 1",
                      POSITIONS "," INDEX_LIST LIST(2, 5121, 4, VEC3) "}"),
                 5, 2);
}

Test(gltf_geometry, every_instance_is_placed_and_billions_are_refused)
{
    add_floor();
    add_view((float[3][3]){{0}, {4, 0, 0}, {8, 0, 0}}, 36, "");
    add_view((float[3][3]){{1, 1, 1}, {1, 1, 1}, {2, 1, 1}}, 36, "");
    expect_floor(LOAD(.nodes = INSTANCED("'TRANSLATION': 2, 'SCALE': 3"),
                      .accessors = POSITIONS "," INDEX_LIST LIST(2, 5126, 3, VEC3) "}" LIST(3, 5126, 3, VEC3) "}"),
                 16, 2);
    EXPECT_REFUSAL(
        "more than 2000000 nodes and instances",
        GLTF(.nodes = INSTANCED("'SCALE': 2"), .accessors = POSITIONS "," INDEX_LIST LIST(2, 5126, 4e9, VEC3) "}"));
    EXPECT_REFUSAL("at most 4000000 triangles", GLTF(.nodes = INSTANCED("'SCALE': 0"), "'attributes': {'POSITION': 0}",
                                                     "{'componentType': 5126, 'count': 90000, 'type': 'VEC3'}"));
}

Test(gltf_geometry, meshopt_is_decoded_in_every_mode_and_filter_that_geometry_uses)
{
    uint32_t exponential[4][3];
    meshopt_encodeFilterExp(exponential, 4, 12, 15, CORNERS[0]);
    int16_t half_turn[4];
    meshopt_encodeFilterQuat(half_turn, 1, 8, 16, (float[]){0, 1, 0, 0});
    add_meshopt_view("EXT", "ATTRIBUTES", "NONE", CORNERS, 4, 12);
    add_meshopt_view("EXT", "TRIANGLES", "NONE", INDICES, 6, 4);
    add_meshopt_view("KHR", "ATTRIBUTES", "EXPONENTIAL", exponential, 4, 12);
    add_meshopt_view("KHR", "INDICES", "NONE", INDICES, 6, 4);
    add_meshopt_view("EXT", "ATTRIBUTES", "QUATERNION", half_turn, 1, 8);
    expect_floor(LOAD(.top = ", 'extensionsRequired': ['EXT_meshopt_compression', 'KHR_meshopt_compression']"), 4, 2);
    imported turned = LOAD(.nodes = INSTANCED("'ROTATION': 4"), "'attributes': {'POSITION': 2}, 'indices': 3",
                           POSITIONS "," INDEX_LIST LIST(2, 5126, 4, VEC3) "}" LIST(3, 5125, 6, SCALAR) "}" LIST(
                               4, 5122, 1, VEC4) ", 'normalized': true}");
    expect_bounds(turned.map, (zeno_vector){-4, 0, -2}, (zeno_vector){0, 0, 0});

    write_bytes("0.bin", (uint8_t[1024]){0xA1}, 1024);
    EXPECT_REFUSAL(MESHOPTIMIZER_VERSION < 230 ? "version 1 of the vertex codec" : "cannot decode",
                   GLTF(.nodes = NULL));
    write_bytes("0.bin", (uint8_t[1024]){0}, 1024);
    EXPECT_REFUSAL("meshoptimizer cannot decode", GLTF(.nodes = NULL));
    EXPECT_REFUSAL("of 13 bytes", write_edited("b.gltf", scratch_read("a.gltf"), "Stride\": 12", "Stride\": 13"));
}

Test(gltf_geometry, draco_is_decoded)
{
    char bytes[1024];
    size_t size = draco_encode(CORNERS[0], INDICES, 2, bytes, sizeof bytes);
    add_view(bytes, size, "");
    const char *path =
        GLTF(.primitive = INDEXED
             ", 'extensions': {'KHR_draco_mesh_compression': {'bufferView': 0, 'attributes': {'POSITION': 0}}}",
             .accessors = "{'componentType': 5126, 'count': 4, 'type': 'VEC3'}, {'componentType': 5125, 'count': 6, "
                          "'type': 'SCALAR'}");
    expect_floor(IMPORT(path), 4, 2);
    bytes[0] = 'X';
    write_bytes("0.bin", bytes, size);
    EXPECT_REFUSAL("Draco cannot decode", path);
}

Test(gltf_geometry, strips_fans_sparse_accessors_morph_targets_and_skins_give_their_shape)
{
    add_floor();
    add_view((uint8_t[]){2, 3, 1, 0}, 4, "");
    add_view((float[2][3]){{6, 0, 2}, {6, 0, 0}}, 24, "");
    expect_floor(LOAD(.primitive = "'attributes': {'POSITION': 0}, 'mode': 6"), 4, 2);
    expect_floor(LOAD(.primitive = INDEXED ", 'mode': 5", POSITIONS LIST(2, 5121, 4, SCALAR) "}"), 4, 2);
    expect_floor(LOAD(.accessors = "{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3', 'sparse': {"
                                   "'count': 2, 'indices': {'bufferView': 2, 'componentType': 5121},"
                                   "'values': {'bufferView': 3}}}," INDEX_LIST),
                 6, 2);
    expect_floor(LOAD(.nodes = "{'mesh': 0, 'weights': [0.5]}", INDEXED ", 'targets': [{'POSITION': 0}]"), 6, 3);
    expect_floor(LOAD(.nodes = "{'mesh': 0, 'skin': 0, 'children': [1]}, {'scale': [2, 2, 2]}",
                      .top = ", 'skins': [{'joints': [1]}]"),
                 8, 4);
}

Test(gltf_geometry, curves_bones_lights_and_cameras_are_skipped_and_counted)
{
    add_floor();
    imported result = LOAD(.nodes = "{'mesh': 0, 'children': [1, 2, 3]}, {'name': 'hip'}, {'name': 'eye', 'camera': 0},"
                                    "{'name': 'sun', 'extensions': {'KHR_lights_punctual': {'light': 0}}}",
                           INDEXED "}, {" INDEXED ", 'mode': 1", .top = ", 'skins': [{'joints': [1]}]");
    expect_text(result.messages, "skipped 1 curve\nskipped 1 bone\nskipped 1 light\nskipped 1 camera\n");
    cr_expect_eq(result.map->marker_count, 0);
}

Test(gltf_geometry, an_unknown_extension_is_refused_only_if_it_could_hold_a_surface)
{
    add_floor();
    expect_floor(LOAD(.top = ", 'extensionsRequired': ['KHR_texture_basisu', 'ACME_gloss'],"
                             "'materials': [{'extensions': {'ACME_gloss': {}}}]"),
                 4, 2);
    EXPECT_REFUSAL("ACME_voxels", GLTF(.top = ", 'extensionsRequired': ['ACME_voxels']"));
    EXPECT_REFUSAL("ACME_patches", GLTF(.primitive = INDEXED ", 'extensions': {'ACME_patches': {}}"));
    const char *path =
        GLTF(.nodes = "{'mesh': 0, 'children': [1]}, {'name': 'hill', 'extensions': {'ACME_terrain': {}}}");
    EXPECT_REFUSAL("node \"hill\": the extension ACME_terrain is not supported", path);
    expect_floor(IMPORT(path, "--exclude", "hill"), 4, 2);
}

Test(gltf_geometry, bad_numbers_are_refused_with_their_place)
{
    static const char *const edits[][3] = {
        {"\"count\": 4", "\"count\": 4000000000", "accessors[0] ends past the 48 bytes"},
        {"\"count\": 4", "\"count\": 4, \"byteOffset\": 4294967295", "accessors[0] ends past"},
        {"\"count\": 4", "\"count\": -1", "accessors[0].count is -1"},
        {"\"count\": 6", "\"count\": 5", "no multiple of 3"},
        {"\"buffer\": 0", "\"buffer\": 0, \"byteOffset\": 1", "bufferViews[0] ends past"},
        {"\"mesh\": 0", "\"mesh\": 1", "nodes[0].mesh is 1, but there are only 1 meshes"},
        {"0.bin", ".", "no such file"},
        {"0.bin", "data:;base64,!", "not valid base64"},
    };
    add_floor();
    const char *text = scratch_read(GLTF(.nodes = NULL));
    for (size_t i = 0; i < sizeof edits / sizeof edits[0]; i++)
        EXPECT_REFUSAL(edits[i][2], write_edited("b.gltf", text, edits[i][0], edits[i][1]));
    EXPECT_REFUSAL("limit of 2 GiB", GLTF(.accessors = "{'componentType': 5126, 'count': 4e9, 'type': 'VEC3'}"));
}

Test(gltf_geometry, a_level_500_km_out_is_centred_without_losing_precision)
{
    add_floor();
    const char *path = GLTF(.nodes = "{'children': [1, 2]}, {'mesh': 0, 'translation': [500000.001, 3, -500000]},"
                                     "{'name': 'spawn', 'translation': [500001.012, 3, -499999]}");
    EXPECT_REFUSAL("--center", path);
    const zeno_map *map = IMPORT(path, "--center").map;
    expect_bounds(map, (zeno_vector){-2, 3, -1}, (zeno_vector){2, 3, 1});
    expect_at(map->spawns[0].position, -0.989f, 3, 0);
}
