#include "map_tool/importing.h"

#define YARD (MODEL_FOLDER "/yard.fbx")

IMPORT_SUITE(fbx);

typedef struct binary_fbx {
    uint8_t bytes[2048];
    uint32_t size;
} binary_fbx;

static void put(binary_fbx *file, const void *bytes, size_t size)
{
    memcpy(file->bytes + file->size, bytes, size);
    file->size += (uint32_t)size;
}

/* Returns where the record starts. */
static uint32_t open_record(binary_fbx *file, const char *name, uint32_t count, const void *values, size_t size)
{
    uint32_t start = file->size;
    uint8_t name_size = (uint8_t)strlen(name);
    put(file, (uint32_t[]){start + 13 + name_size + (uint32_t)size, count, (uint32_t)size}, 12);
    put(file, &name_size, 1);
    put(file, name, name_size);
    put(file, values, size);
    return start;
}

/* Needed only by a record that holds others. */
static void close_record(binary_fbx *file, uint32_t start)
{
    file->size += 13;
    memcpy(file->bytes + start, &file->size, sizeof file->size);
}

static void put_array(binary_fbx *file, const char *name, const char *type, uint32_t count, const void *items,
                      uint32_t size)
{
    binary_fbx value = {0};
    put(&value, type, 1);
    put(&value, (uint32_t[]){count, 0, size}, 12);
    put(&value, items, size);
    open_record(file, name, 1, value.bytes, value.size);
}

#define RECORD(name, count, values) open_record(&file, name, count, values, sizeof(values) - 1)
#define ID(number) "L" number "\0\0\0\0\0\0\0"
#define TEXT(size, text) "S" size "\0\0\0" text

static binary_fbx binary_floor(void)
{
    static const double corners[] = {0, 0, 0, 0, 0, 600, 400, 0, 600, 400, 0, 0};
    static const int32_t indices[] = {0, 1, 2, ~3};
    binary_fbx file = {0};
    put(&file, "Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0", 27);
    uint32_t header = RECORD("FBXHeaderExtension", 0, "");
    RECORD("FBXVersion", 1, "I\xE8\x1C\0\0");
    close_record(&file, header);

    uint32_t objects = RECORD("Objects", 0, "");
    uint32_t geometry = RECORD("Geometry", 3, ID("\1") TEXT("\12", "\0\1Geometry") TEXT("\4", "Mesh"));
    put_array(&file, "Vertices", "d", 12, corners, sizeof corners);
    put_array(&file, "PolygonVertexIndex", "i", 4, indices, sizeof indices);
    close_record(&file, geometry);
    uint32_t model = RECORD("Model", 3, ID("\2") TEXT("\14", "Floor\0\1Model") TEXT("\4", "Mesh"));
    RECORD("Version", 1, "I\xE8\0\0\0");
    close_record(&file, model);
    uint32_t marker = RECORD("Model", 3, ID("\3") TEXT("\13", "flag\0\1Model") TEXT("\4", "Null"));
    RECORD("Version", 1, "I\xE8\0\0\0");
    uint32_t properties = RECORD("Properties70", 0, "");
    RECORD("P", 5, TEXT("\4", "team") TEXT("\7", "KString") TEXT("\0", "") TEXT("\1", "U") TEXT("\3", "red"));
    RECORD("P", 5, TEXT("\4", "rank") TEXT("\3", "int") TEXT("\0", "") TEXT("\1", "U") "I\xFE\xFF\xFF\xFF");
    RECORD("P", 5, TEXT("\4", "size") TEXT("\6", "double") TEXT("\0", "") TEXT("\1", "U") "D\0\0\0\0\0\0\xF8\x3F");
    RECORD("P", 5, TEXT("\4", "Show") TEXT("\4", "bool") TEXT("\0", "") TEXT("\0", "") "I\1\0\0\0");
    close_record(&file, properties);
    close_record(&file, marker);
    close_record(&file, objects);

    uint32_t connections = RECORD("Connections", 0, "");
    RECORD("C", 3, TEXT("\2", "OO") ID("\2") ID("\0"));
    RECORD("C", 3, TEXT("\2", "OO") ID("\1") ID("\2"));
    RECORD("C", 3, TEXT("\2", "OO") ID("\3") ID("\0"));
    close_record(&file, connections);
    file.size += 13;
    return file;
}

Test(fbx, the_declared_axes_and_unit_and_the_pivots_apply)
{
    imported yard = IMPORT(YARD);
    expect_text(yard.messages, "a unit of 0.01 m");
    cr_expect_eq(yard.map->mesh.triangle_count, 4);
    expect_bounds(yard.map, (zeno_vector){-5, 0, -25}, (zeno_vector){6, 3, 5});
    cr_assert(yard.map->spawn_count == 1 && yard.map->marker_count == 1);
    expect_at(yard.map->spawns[0].position, 1, 0, -2);
    cr_expect_eq(yard.map->spawns[0].yaw_degrees, 90.0f);
    cr_expect_str_eq(yard.map->markers[0].name, "flag");
    expect_at(yard.map->markers[0].position, 0, 4, -20);
    cr_expect_eq(yard.map->markers[0].yaw_degrees, 0.0f, "tipping a node over does not turn it");
    expect_same(IMPORT(write_edited("YARD.FBX", MODEL("yard.fbx"), "\n", "\r\n")).map, yard.map);
    cr_expect_eq(IMPORT(YARD, "--exclude", "deck").map->mesh.triangle_count, 2);
}

Test(fbx, flags_replace_what_the_file_declares)
{
    expect_at(IMPORT(YARD, "--scale", "0.1", "--up", "y").map->markers[0].position, 0, 200, 40);
}

Test(fbx, what_assimp_converted_is_in_metres)
{
    const char *path = write_edited("a.fbx", MODEL("yard.fbx"), "Zeno's tests", "Open Asset Import Library (Assimp)");
    expect_at(IMPORT(path).map->markers[0].position, 0, 400, -2000);
}

Test(fbx, the_binary_form_is_read)
{
    binary_fbx file = binary_floor();
    const zeno_map *map = IMPORT(write_bytes("floor.fbx", file.bytes, file.size)).map;
    cr_expect_eq(map->mesh.triangle_count, 2);
    expect_bounds(map, (zeno_vector){0, 0, 0}, (zeno_vector){4, 0, 6});
    cr_assert_eq(map->property_count, 3);
    cr_expect_eq(zeno_map_find_property(map, 0, "rank")->number, -2);
    cr_expect_eq(zeno_map_find_property(map, 0, "size")->number, 1.5);
    cr_expect_str_eq(zeno_map_find_property(map, 0, "team")->text, "red");
}

Test(fbx, a_broken_model_is_refused_with_its_cause)
{
    binary_fbx file = binary_floor();
    EXPECT_REFUSAL("cut.fbx: the model is corrupt or cut short", write_bytes("cut.fbx", file.bytes, file.size - 30));
    const char *text = MODEL("yard.fbx");
    EXPECT_REFUSAL("cut.fbx: the model is corrupt or cut short", write_bytes("cut.fbx", text, strlen(text) - 15));
    EXPECT_REFUSAL("an object in it is corrupt", write_edited("bad.fbx", text, "0,1,2,-4", "0,1,7,-4"));
}
