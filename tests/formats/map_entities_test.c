/* A map's entities and properties, in JSON and in format 2 of the binary form. */
#include "formats/scratch.h"
#include "map/map_file.h"
#include "sim/world/entities.h"

#include <sodium.h>

SCRATCH_SUITE(map_entities);

static zeno_error error;

static const char SHOP[] =
    "{'markers': [{'name': 'shop', 'position': [1, 2, 3], 'properties': {'open': true, 'keeper': 'Zoë'}}],"
    " 'entities': [{'name': 'pad', 'kind': 7, 'box': [2, 0.5, 3], 'position': [4, 5, 6], 'yaw': 30,"
    "   'vector': [0, 12, -1], 'fields': [1, -2], 'predicted': true, 'color': '#FFc53d', 'label': 'Up',"
    "   'properties': {'loot': [{'weight': 0.1}, 3], 'code': '12', 'third': 0.3333333333333333}},"
    "  {'position': [0, 0, 0], 'seen_by_all': true, 'disabled': true}]}";

static zeno_map *load(const char *json)
{
    zeno_map *map = zeno_map_load(scratch_json("a.json", json), &error);
    cr_assert_not_null(map, "%s", error.message);
    return map;
}

static void expect_property(const zeno_map *map, uint32_t marker, const char *key, const char *text, double number)
{
    const zeno_property *property = zeno_map_find_property(map, marker, key);
    cr_assert_not_null(property, "%s", key);
    cr_expect_str_eq(property->text, text);
    cr_expect(isnan(number) ? !property->is_number : property->is_number && property->number == number, "%s", key);
}

Test(map_entities, every_key_reaches_whoever_decodes_the_binary_form)
{
    zeno_map *sent = load(SHOP);
    zeno_map *map = zeno_map_decode(sent->bytes, sent->size, &error);
    zeno_map_destroy(sent);
    cr_assert(map && map->marker_count == 3 && map->entity_count == 2 && map->property_count == 6);
    zeno_entity_state pad = {.kind = 7,
                             .shape = ZENO_SHAPE_BOX,
                             .predicted = true,
                             .carrier = ZENO_NO_PLAYER,
                             .position = {4, 5, 6},
                             .extent = {2, 0.5f, 3},
                             .yaw_degrees = 30,
                             .vector = {0, 12, -1},
                             .fields = {1, -2},
                             .color = 0xFFC53D,
                             .marker = 1,
                             .name = "pad",
                             .label = "Up"};
    zeno_entity_state plain = {.seen_by_all = true,
                               .disabled = true,
                               .carrier = ZENO_NO_PLAYER,
                               .extent = {1, 1, 1},
                               .color = 0xB0B0B0,
                               .marker = 2,
                               .name = "entity"};
    cr_expect(zeno_entity_state_equal(&map->entities[0], &pad) && zeno_entity_state_equal(&map->entities[1], &plain));
    cr_expect_str_eq(map->markers[1].name, "pad");
    expect_property(map, 0, "open", "true", 1);
    expect_property(map, 0, "keeper", "Zoë", NAN);
    expect_property(map, 1, "loot.0.weight", "0.1", 0.1);
    expect_property(map, 1, "loot.1", "3", 3);
    expect_property(map, 1, "code", "12", NAN);
    expect_property(map, 1, "third", "0.3333333333333333", 1.0 / 3);
    cr_expect(!zeno_map_find_property(map, 1, "open") && !zeno_map_find_property(map, 2, "code"));

    char summary[512] = "";
    FILE *stream = fmemopen(summary, sizeof summary, "w");
    zeno_map_write_summary(map, stream);
    fclose(stream);
    cr_expect(strstr(summary, "markers    1\nentities   2\nproperties 6\n"), "%s", summary);
    zeno_map_destroy(map);
}

static void expect_same_hash(const char *json, const char *other_json, uint8_t version)
{
    zeno_map *map = load(json);
    zeno_map *other = load(other_json);
    cr_expect_arr_eq(map->hash, other->hash, ZENO_MAP_HASH_SIZE);
    cr_expect_eq(map->bytes[8], version);
    zeno_map_destroy(map);
    zeno_map_destroy(other);
}

Test(map_entities, empty_lists_and_the_order_of_keys_leave_the_hash_alone)
{
    expect_same_hash("{'markers': [{'name': 'a', 'position': [0, 0, 0], 'properties': {}}], 'entities': []}",
                     "{'markers': [{'name': 'a', 'position': [0, 0, 0]}]}", 1);
    expect_same_hash("{'entities': [{'position': [0, 0, 0], 'properties': {'b': 1, 'a': {'x': 2}}}]}",
                     "{'entities': [{'position': [0, 0, 0], 'properties': {'a.x': 2.0, 'b': 1}}]}", 2);
}

enum {
    SECTIONS = 28 + 80,
    ENTITY = SECTIONS + 4 + 12,
    PROPERTY = ENTITY + 92 + 12,
};

static const char SMALL[] = "{'entities': [{'position': [0, 0, 0], 'kind': 258, 'box': [1, 2, 0], 'predicted': true,"
                            " 'fields': [0, 0, 0, -1], 'label': 'L', 'properties': {'a': 2, 'b': 'x'}}]}";

Test(map_entities, the_sections_have_the_documented_layout)
{
    static const char entities[] = "\x9C\0\0\0ENTS\x5C\0\0\0\1\0\0\0"
                                   "\0\0\0\0\2\1\1\1\0\0\x80\x3F\0\0\0\x40\0\0\0\0"
                                   "\0\0\0\0\0\0\0\0\0\0\0\0"
                                   "\0\0\0\0\0\0\0\0\0\0\0\0\xFF\xFF\xFF\xFF\xB0\xB0\xB0\0L";
    static const char properties[] = "PROP\x28\0\0\0\2\0\0\0"
                                     "\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\x40"
                                     "a\0"
                                     "2\0"
                                     "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0b\0x";
    zeno_map *map = load(SMALL);
    cr_assert_eq(map->size, PROPERTY + 40 + 32);
    cr_expect_arr_eq(map->bytes + SECTIONS, entities, sizeof entities);
    cr_expect_arr_eq(map->bytes + PROPERTY - 12, properties, sizeof properties);
    for (size_t size = 1; size < map->size; size++) {
        cr_assert_null(zeno_map_decode(map->bytes, size, &error));
        expect_message(error, "cut short");
    }
    zeno_map_destroy(map);
}

Test(map_entities, a_good_checksum_does_not_excuse_a_bad_section)
{
    static const struct {
        size_t offset;
        const char *bytes, *message;
    } changes[] = {
        {8, "\1", "too long"},
        {28, "a name of thirty-two bytes, here", "entity 0 has a bad name"},
        {ENTITY - 12, "MOVE", "section \"MOVE\" is unknown"},
        {ENTITY - 8, "\xFF\xFF\xFF\xFF", "section ENTS is cut short"},
        {ENTITY - 8, "\x5D", "section ENTS is longer than its items"},
        {ENTITY - 4, "\2", "entity 1 has a bad size"},
        {ENTITY - 4, "\1\x10", "has 4097 items; it must have from 1 to 4096"},
        {ENTITY, "\1", "entity 0 has a bad marker"},
        {ENTITY + 6, "\2", "entity 0 has a bad shape"},
        {ENTITY + 7, "\x20", "entity 0 has a bad flag"},
        {ENTITY + 10, "\xC0\x7F", "entity 0 has a bad extent"},
        {ENTITY + 22, "\x80\x7F", "entity 0 has a bad vector"},
        {ENTITY + 51, "\1", "entity 0 has a bad color"},
        {ENTITY + 52, "\x1B", "entity 0 has a bad label"},
        {PROPERTY - 12, "ENTS", "section \"ENTS\" is unknown or out of order"},
        {PROPERTY, "\1", "property 0 has a bad marker"},
        {PROPERTY + 14, "\xF8\x7F", "property 0 has a bad number"},
        {PROPERTY + 16, "\n", "property 0 has a bad key"},
        {PROPERTY + 16, "b", "property 1 has a bad key"},
        {PROPERTY + 39, "y", "property 1 has a bad text"},
    };
    zeno_map *map = load(SMALL);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        uint8_t bytes[512];
        memcpy(bytes, map->bytes, map->size);
        memcpy(bytes + changes[i].offset, changes[i].bytes, strlen(changes[i].bytes));
        crypto_generichash(bytes + map->size - 32, 32, bytes, map->size - 32, NULL, 0);
        cr_expect_null(zeno_map_decode(bytes, map->size, &error));
        expect_message(error, changes[i].message);
    }
    zeno_map_destroy(map);
}

#define ENTITY_WITH(members) "{'entities': [{'position': [0, 0, 0],\n" members "}]}"
#define LONG "0123456789012345678901234567890123456789012345678901234567890123"

Test(map_entities, a_mistake_in_json_is_named)
{
    static const mistake mistakes[] = {
        {"{'entities': [{}]}", "entities[0] needs \"position\""},
        {ENTITY_WITH("'colour': 1"), "a.json:2: entities[0].colour is not a known key; did you mean color"},
        {ENTITY_WITH("'color': '#12345'"), "it must be a colour such as"},
        {ENTITY_WITH("'box': [1, 1, 1], 'sphere': 1"), "must hold either"},
        {ENTITY_WITH("'box': [1, -1, 1]"), "entities[0].box has a negative side"},
        {ENTITY_WITH("'sphere': 1001"), "it must be from 0 to 1000"},
        {ENTITY_WITH("'kind': 65536"), "it must be from 0 to 65535"},
        {ENTITY_WITH("'vector': [0, 10001, 0]"), "it must be from -10000 to 10000"},
        {ENTITY_WITH("'fields': [1, 2, 3, 4, 5]"), "has 5 entries; the most is 4"},
        {ENTITY_WITH("'fields': [0.5]"), "fields[0] is 0.5; it must be a whole number"},
        {ENTITY_WITH("'name': '" LONG "'"), "name is 64 bytes long; the most is 31"},
        {ENTITY_WITH("'properties': [1]"), "it must be an object"},
        {ENTITY_WITH("'properties': {'a': [null]}"), "a.json:2: entities[0].properties.a[0] is null"},
        {ENTITY_WITH("'properties': {'a': 1e999}"), "properties.a is inf"},
        {ENTITY_WITH("'properties': {'a': 'x\\ny'}"), "no control characters"},
        {ENTITY_WITH("'properties': {'': 1}"), "has a bad key"},
        {ENTITY_WITH("'properties': {'" LONG "': {'" LONG "': 1}}"), "must be 1 to 127 bytes"},
        {ENTITY_WITH("'properties': {'a.0': 1, 'a': [2]}"), "gives the key \"a.0\" a second value"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        cr_expect_null(zeno_map_load(scratch_json("a.json", mistakes[i].json), &error));
        expect_message(error, mistakes[i].message);
    }
}

/* The entities have the properties, and the first has `extra` more. */
static zeno_map *load_crowd(int markers, int entities, int properties, int extra)
{
    FILE *file = fopen("crowd.json", "w");
    fputs("{\"markers\": [", file);
    for (int i = 0; i < markers; i++)
        fputs("{\"name\": \"m\", \"position\": [0, 0, 0]},", file);
    fputs("], \"entities\": [", file);
    for (int i = 0; i < entities; i++) {
        fputs("{\"position\": [0, 0, 0], \"properties\": {\"p\": [", file);
        for (int j = i == 0 ? -extra : 0; j < properties; j++)
            fprintf(file, "%d,", i);
        fputs("]}},", file);
    }
    fputs("]}", file);
    fclose(file);
    return zeno_map_load("crowd.json", &error);
}

Test(map_entities, a_map_holds_all_that_its_limits_allow_and_no_more)
{
    zeno_map *map = load_crowd(4096, 4096, 16, 0);
    cr_assert_not_null(map, "%s", error.message);
    cr_expect_eq(map->entities[4095].marker, 8191);
    expect_property(map, 8191, "p.15", "4095", 4095);
    zeno_map_destroy(map);
    cr_assert_not_null(map = load_crowd(0, 2, 256, 0), "%s", error.message);
    zeno_map_destroy(map);

    cr_expect_null(load_crowd(0, 4097, 0, 0));
    expect_message(error, "entities has 4097 entries; the most is 4096");
    cr_expect_null(load_crowd(0, 4096, 16, 1));
    expect_message(error, "entities[4095].properties.p[15] does not fit: a map holds at most 65536 properties");
    cr_expect_null(load_crowd(0, 1, 257, 0));
    expect_message(error, "p[256] does not fit: a marker or an entity holds at most 256 properties");
}
