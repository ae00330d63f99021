#include "map_tool/importing.h"
#include "sim/angle.h"

IMPORT_SUITE(properties);

#define GOAL "{\"name\": \"goal\", \"translation\": [0, 0, -9], \"rotation\": [0, 1, 0, 0]}"
#define FLAG_PIVOT "P: \"PreRotation\", \"Vector3D\", \"Vector\", \"\",-90,0,0"

/* The yard with another node in the goal's place, written with ' for ". Its mesh 0 is a flat square of 2 m. */
static const char *gltf_with(const char *node)
{
    char text[1024];
    snprintf(text, sizeof text, "{%s}", node);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    return write_edited("a.gltf", MODEL("yard.gltf"), GOAL, text);
}

/* The yard with the flag renamed and given more properties, written with ' for ". */
static const char *fbx_with(const char *name, const char *properties)
{
    char text[1024];
    snprintf(text, sizeof text, FLAG_PIVOT "\n%s", properties);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    write_edited("a.fbx", MODEL("yard.fbx"), FLAG_PIVOT, text);
    return write_edited("a.fbx", scratch_read("a.fbx"), "flag", name);
}

/* As "key=text", with quotes around what is not a number. */
static void expect_properties(const zeno_map *map, uint32_t marker, const char *expected)
{
    char text[1024] = "";
    uint32_t count;
    const zeno_property *all = zeno_map_properties_of(map, marker, &count);
    for (uint32_t i = 0; i < count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), all[i].is_number ? "%s=%s " : "%s='%s' ", all[i].key,
                 all[i].text);
    cr_expect_str_eq(text, expected);
}

Test(properties, a_marker_gets_its_extras)
{
    const zeno_map *map =
        IMPORT(gltf_with("'name': 'goal', 'extras': {'team': 'red', 'kind': 0.1, 'open': true, 'loot': [{'gold': 5}]}"))
            .map;
    cr_expect(map->marker_count == 2 && map->entity_count == 0);
    expect_properties(map, 0, "");
    expect_properties(map, 1, "kind=0.1 loot.0.gold=5 open=true team='red' ");
}

Test(properties, those_of_other_nodes_are_reported_and_leave_the_hash_alone)
{
    const zeno_map *plain = IMPORT(MODEL_FOLDER "/yard.gltf").map;
    cr_expect_eq(plain->bytes[8], 1, "the format's version");
    imported yard =
        IMPORT(write_edited("a.gltf", MODEL("yard.gltf"), "\"mesh\": 0", "\"mesh\": 0, \"extras\": {\"kind\": null}"));
    expect_same(yard.map, plain);
    expect_text(yard.messages, "node \"Floor\" and 3 more: only markers, entities and movers keep their properties");
}

Test(properties, a_node_with_no_kind_is_no_entity)
{
    imported yard = IMPORT(gltf_with("'name': 'Entity.001', 'mesh': 0, 'translation': [0, 9, 0]"));
    cr_expect(yard.map->entity_count == 0 && yard.map->mesh.triangle_count == 8);
    expect_text(yard.messages, "node \"Entity.001\": a node needs the property \"kind\" to be an entity");
}

Test(properties, an_empty_makes_an_entity_as_large_as_it_is_drawn)
{
    const zeno_map *map =
        IMPORT(gltf_with("'name': 'Entity.001', 'translation': [1, 2, 3], 'scale': [2, 0.25, -1], "
                         "'rotation': [0, 0.25881905, 0, 0.96592583], 'extras': {'kind': 3, 'name': 'pad', "
                         "'vector': [0, 12, 0], 'fields': [7, -8], 'predicted': 1, 'seen_by_all': true, "
                         "'color': [1, 0.2158605, 0, 1], 'label': 'Up', 'sound': 'boing'}"))
            .map;
    cr_assert_eq(map->entity_count, 1);
    const zeno_entity_state *pad = map->entities;
    cr_expect(pad->kind == 3 && pad->shape == ZENO_SHAPE_BOX && pad->predicted && pad->seen_by_all && !pad->disabled);
    cr_expect(strcmp(pad->name, "pad") == 0 && strcmp(pad->label, "Up") == 0 && pad->color == 0xFF8000);
    cr_expect(pad->vector.y == 12 && pad->fields[0] == 7 && pad->fields[1] == -8);
    cr_expect_eq(fmodf(pad->yaw_degrees + 360, 180), 30);
    expect_at(pad->position, 1, 2, 3);
    expect_at(pad->extent, 4, 0.5f, 2);
    expect_properties(map, pad->marker, "sound='boing' ");
    expect_text(RUN(0, "zeno-map", "info", "out.zmap").data,
                " kind 3 box [4, 0.5, 2] pad\n             sound = boing\n");

    const char *path =
        gltf_with("'name': 'coin', 'scale': [0.25, 0.25, 0.25], 'extras': {'kind': 1, 'shape': 'sphere'}");
    map = IMPORT(path, "--entity-nodes", "coin*").map;
    cr_assert_eq(map->entity_count, 1);
    cr_expect(map->entities->shape == ZENO_SHAPE_SPHERE && map->entities->extent.x == 0.5f);
    cr_expect_str_eq(map->entities->name, "coin");
    cr_expect_eq(IMPORT(path, "--entity-nodes", "coin*", "--exclude", "coin").map->entity_count, 0);
}

Test(properties, a_mesh_makes_an_entity_that_encloses_it_and_is_not_solid)
{
    write_edited(
        "a.fbx", MODEL("yard.fbx"), "P: \"GeometricTranslation\"",
        "P: \"kind\", \"int\", \"Integer\", \"U\",2\nP: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\",0,0,90\n"
        "P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",1,0.5,1\nP: \"GeometricTranslation\"");
    imported yard = IMPORT("a.fbx", "--entity-nodes", "deck");
    cr_assert(yard.map->entity_count == 1 && yard.map->mesh.triangle_count == 2);
    expect_text(yard.messages, "left out 2 triangles");
    expect_at(yard.map->entities->position, 0, 3, -21);
    expect_at(yard.map->entities->extent, 10, 0, 5);
    cr_expect_eq(yard.map->entities->yaw_degrees, 90);
}

Test(properties, a_bad_value_is_refused_with_its_node)
{
    static const char *const cases[][2] = {
        {"'name': 'mover', 'extras': {'kind': 1}", "node \"mover\": it has no triangles"},
        {"'name': 'mover', 'mesh': 0, 'extras': {'kind': 1, 'path': [{'seconds': 0}]}",
         "node \"mover\": path[0] needs \"position\""},
        {"'name': 'entity', 'extras': {'kind': 70000}", "node \"entity\": kind is 70000"},
        {"'name': 'entity', 'extras': {'kind': 1, 'shape': 'cone'}", "it must be box or sphere"},
        {"'name': 'entity', 'extras': {'kind': 1, 'predicted': 2}", "predicted is 2; it must be true or false"},
        {"'name': 'entity', 'extras': {'kind': 1, 'color': [1, 0]}", "color is a list of 2"},
        {"'name': 'entity', 'extras': {'kind': 1, 'name': ''}", "name is empty"},
        {"'name': 'entity', 'scale': [1, 600, 1], 'extras': {'kind': 1}", "is 1200 m across; the most is 1000"},
        {"'name': 'entity_with_a_name_of_32_letters', 'extras': {'kind': 1}", "holds at most 31 bytes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        EXPECT_REFUSAL(cases[i][1], gltf_with(cases[i][0]));
}

Test(properties, one_that_a_map_cannot_hold_is_left_out_with_a_warning)
{
    static const char *const cases[][3] = {
        {"{'team': null, 'z': 1}", "a property: team is null; it must be text", "z=1 "},
        {"{'a': ['x\\ny', 2]}", "a property: a[0] ", "a.1=2 "},
        {"{'a': 1, 'a': 2}", "a property: a gives the key \"a\" a second value", "a=1 "},
        {"{'a': {'': {'b': 1}}, 'z': 1}", "a property: a has a bad key", "z=1 "},
        {"'red'", "the rest of its properties: its extras must be an object", ""},
    };
    char text[256];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        snprintf(text, sizeof text, "'name': 'goal', 'extras': %s", cases[i][0]);
        imported yard = IMPORT(gltf_with(text));
        snprintf(text, sizeof text, "warning: node \"goal\": left out %s", cases[i][1]);
        expect_text(yard.messages, text);
        expect_properties(yard.map, 1, cases[i][2]);
    }
    imported yard = IMPORT(fbx_with("flag", "P: 'worth', 'Blob', '', 'U',0"));
    expect_text(yard.messages, "node \"flag\": left out a property: worth is null");
    expect_same(yard.map, IMPORT(MODEL_FOLDER "/yard.fbx").map);
}

Test(properties, long_text_and_long_lists_are_left_out_too)
{
    char extras[4096];
    int length = snprintf(extras, sizeof extras, "{\"note\": \"%01024d\", \"list\": [0", 0);
    for (int i = 1; i < 300; i++)
        length += snprintf(extras + length, sizeof extras - (size_t)length, ",%d", i);
    snprintf(extras + length, sizeof extras - (size_t)length, "]}");
    const char *model = scratch_read(gltf_with("'name': 'goal', 'extras': EXTRAS"));
    imported yard = IMPORT(write_edited("a.gltf", model, "EXTRAS", extras));
    expect_text(yard.messages, "left out a property: note is 1024 bytes long");
    expect_text(yard.messages, "left out the rest of its properties: list[256] does not fit");
    cr_expect_eq(yard.map->property_count, 256);
}

Test(properties, a_mover_keeps_its_triangles_in_its_own_frame)
{
    const zeno_map *plain = IMPORT(MODEL_FOLDER "/yard.gltf").map;
    const zeno_map *map =
        IMPORT(gltf_with("'name': 'Mover.001', 'mesh': 0, 'translation': [1, 2, 3], 'scale': [3, 1, 1], "
                         "'rotation': [0, 0.70710678, 0, 0.70710678], 'extras': {'kind': 3, 'name': 'lift', "
                         "'repeat': 1, 'open_to_teams': '[2]', 'sound': 'hum', 'path': [{'seconds': 0, "
                         "'position': [0, 0, 0]}, {'seconds': 2, 'position': [4, 0, 0], 'yaw': 10}]}"))
            .map;
    cr_assert(map->parts.count == 1 && map->entity_count == 1);
    cr_expect_eq(map->mesh.triangle_count, plain->mesh.triangle_count);
    const zeno_entity_state *lift = map->entities;
    cr_expect(strcmp(lift->name, "lift") == 0 && lift->kind == 3 && lift->open_to_teams == 4 &&
              lift->yaw_degrees == 90);
    expect_at(lift->position, 1, 2, 3);
    expect_at(lift->extent, 6, 0, 2);
    expect_properties(map, lift->marker, "sound='hum' ");
    zeno_path path = map->parts.items->path;
    cr_assert(path.count == 2 && path.repeat && path.keyframes[1].yaw_degrees == 100);
    expect_at(path.keyframes[1].position, 5, 2, 3);
    expect_text(RUN(0, "zeno-map", "info", "out.zmap").data, "mover      [1, 2, 3] yaw 90 kind 3 size [6, ");
}

Test(properties, a_node_with_no_kind_is_a_mover_only_on_request)
{
    const zeno_map *still = IMPORT(gltf_with("'name': 'deck', 'mesh': 0, 'translation': [0, 9, 0]")).map;
    const char *path = gltf_with("'name': 'mover', 'mesh': 0, 'translation': [0, 9, 0]");
    imported yard = IMPORT(path);
    expect_same(yard.map, still);
    expect_text(yard.messages, "node \"mover\": a node needs the property \"kind\" to be an entity or a mover");
    cr_expect_eq(IMPORT(path, "--mover-nodes", "mov*").map->parts.count, 1);
    expect_text(IMPORT(path, "--mover-nodes", "lift").messages, "--mover-nodes lift matches no solid node");
}

Test(properties, a_mover_takes_the_nodes_under_it)
{
    const zeno_map *plain = IMPORT(MODEL_FOLDER "/yard.gltf").map;
    const zeno_map *map = IMPORT(MODEL_FOLDER "/yard.gltf", "--mover-nodes", "tower").map;
    cr_assert_eq(map->parts.count, 1);
    const zeno_triangle_mesh *mesh = &map->parts.items->mesh;
    cr_expect_eq(map->mesh.triangle_count + mesh->triangle_count, plain->mesh.triangle_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        zeno_position turned =
            zeno_turned_by_yaw(zeno_position_moved((zeno_position){0}, mesh->vertices[i]), map->entities->yaw_degrees);
        zeno_vector placed = zeno_vector_add(zeno_position_offset((zeno_position){0}, turned), map->entities->position);
        float nearest = INFINITY;
        for (uint32_t j = 0; j < plain->mesh.vertex_count; j++)
            nearest = fminf(nearest, zeno_vector_length(zeno_vector_subtract(placed, plain->mesh.vertices[j])));
        cr_expect_lt(nearest, 0.001f);
    }
}

Test(properties, an_fbx_marker_gets_only_what_its_user_gave_it)
{
    const char *own = "P: 'DefaultAttributeIndex', 'int', 'Integer', '',0\nP: 'MaxHandle', 'int', 'Integer', 'UH',4";
    expect_same(IMPORT(fbx_with("flag", own)).map, IMPORT(MODEL_FOLDER "/yard.fbx").map);
    const char *path = fbx_with("flag", "P: 'team', 'KString', '', 'U', 'the &quot;reds&quot;: 1, 2'\n"
                                        "P: 'worth', 'Number', '', 'A+U',0.123456789012,0,10\n"
                                        "P: 'open', 'Bool', '', 'A+U',1\nP: 'to', 'Vector3D', 'Vector', 'U',1,-2,3\n"
                                        "P: 'UDP3DSMAX', 'KString', '', 'U', 'ammo = 5&cr;&lf;gun = big one&cr;&lf;'");
    expect_properties(
        IMPORT(path).map, 0,
        "ammo=5 gun='big one' open=true team='the \"reds\": 1, 2' to.0=1 to.1=-2 to.2=3 worth=0.123456789012 ");
}

Test(properties, an_fbx_entity_is_read_as_blender_writes_it)
{
    const char *path =
        fbx_with("entity_flag", "P: 'Lcl Scaling', 'Lcl Scaling', '', 'A',100,100,100\n"
                                "P: 'kind', 'int', 'Integer', 'U',4\nP: 'fields', 'KString', '', 'U', '[1, 2]'\n"
                                "P: 'vector', 'Vector3D', 'Vector', 'U',0,9,0");
    const zeno_map *map = IMPORT(path).map;
    cr_assert(map->entity_count == 1 && map->property_count == 0);
    cr_expect(map->entities->kind == 4 && map->entities->fields[1] == 2 && map->entities->vector.y == 9);
    expect_at(map->entities->position, 0, 4, -20);
    expect_at(map->entities->extent, 2, 2, 2);
}

Test(properties, fbx_namesakes_never_swap_their_properties)
{
    fbx_with("flag", "P: 'team', 'KString', '', 'U', 'red'");
    imported yard = IMPORT(write_edited("a.fbx", scratch_read("a.fbx"), "Spawn001", "flag"));
    expect_text(yard.messages, "node \"flag\": left out the rest of its properties: another node has the same name");
    cr_expect_eq(yard.map->property_count, 0);
}
