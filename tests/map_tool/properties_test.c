#include "map_tool/importing.h"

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
    expect_text(yard.messages, "node \"Floor\" and 3 more: only markers and entities keep their properties");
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
        {"'name': 'goal', 'extras': {'team': null}", "node \"goal\": team is null; it must be text"},
        {"'name': 'goal', 'extras': {'a': 1, 'a': 2}", "node \"goal\": a gives the key \"a\" a second value"},
        {"'name': 'goal', 'extras': 'red'", "node \"goal\": its extras must be an object"},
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
    EXPECT_REFUSAL("node \"flag\": worth is null", fbx_with("flag", "P: 'worth', 'Blob', '', 'U',0"));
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
    EXPECT_REFUSAL("node \"flag\": another node has the same name and other properties",
                   write_edited("a.fbx", scratch_read("a.fbx"), "Spawn001", "flag"));
}
