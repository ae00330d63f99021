/* A map's movers, solid boxes and bubbles, in JSON and in the binary form. */
#include "formats/scratch.h"
#include "map/map_file.h"

#include <sodium.h>

SCRATCH_SUITE(map_movers);

static zeno_error error;

#define SLAB "'shapes': [{'box': {'center': [0, -0.1, 0], 'size': [3, 0.2, 4]}}]"
#define START "{'seconds': 0, 'position': [0, 0, 0]}"

static zeno_map *load(const char *json)
{
    zeno_map *map = zeno_map_load(scratch_json("a.json", json), &error);
    cr_assert_not_null(map, "%s", error.message);
    return map;
}

Test(map_movers, every_key_reaches_whoever_decodes_the_binary_form)
{
    zeno_map *sent = load(
        "{'movers': [{'name': 'lift', " SLAB ", 'repeat': true, 'path': ["
        "{'seconds': 0, 'position': [5, 0, 0], 'yaw': 450}, {'seconds': 2.5, 'position': [5, 4, 0], 'ease': true}]},"
        " {'name': 'door', " SLAB ", 'position': [1, 2, 3], 'yaw': 30, 'kind': 9, 'open_to_teams': [1, 31],"
        " 'properties': {'key': 'red'}}],"
        " 'entities': [{'position': [0, 0, 0], 'box': [1, 1, 1], 'solid': true},"
        " {'position': [0, 0, 0], 'sphere': 6, 'time_scale': 0.3}]}");
    zeno_map *map = zeno_map_decode(sent->bytes, sent->size, &error);
    zeno_map_destroy(sent);
    cr_assert(map && map->entity_count == 4 && map->parts.count == 2);
    const zeno_entity_state *box = &map->entities[0], *bubble = box + 1, *lift = box + 2, *door = box + 3;
    cr_expect(box->solid && box->predicted && !box->bubble);
    cr_expect(bubble->bubble && bubble->predicted && bubble->effect.scale == ZENO_FULL_SPEED / 10 * 3);
    cr_expect(bubble->effect.start == 0 && bubble->effect.end == ZENO_NEVER && bubble->effect.caster == ZENO_NO_PLAYER);
    cr_expect(lift->shape == ZENO_SHAPE_PART && lift->solid && lift->predicted && lift->part == 0);
    cr_expect(lift->position.x == 5 && lift->yaw_degrees == 90 && lift->extent.z == 4);
    zeno_path path = map->parts.items[0].path;
    cr_assert(path.count == 2 && path.repeat);
    cr_expect(path.keyframes[0].yaw_degrees == 450 && !path.keyframes[0].ease);
    cr_expect(path.keyframes[1].seconds == 2.5 && path.keyframes[1].position.y == 4 && path.keyframes[1].ease);
    cr_expect(door->part == 1 && door->kind == 9 && door->open_to_teams == 0x80000002 && door->yaw_degrees == 30);
    const zeno_part *part = &map->parts.items[1];
    cr_expect(strcmp(part->name, "door") == 0 && part->path.count == 0 && part->mesh.triangle_count == 12);
    cr_expect_not_null(zeno_map_find_property(map, door->marker, "key"));

    char summary[512] = "";
    FILE *stream = fmemopen(summary, sizeof summary, "w");
    zeno_map_write_summary(map, stream);
    fclose(stream);
    cr_expect(strstr(summary, "entities   2\nproperties 1\nmovers     2\n") &&
                  strstr(summary, "lift: 12 triangles, 2 points in 2.5 s, repeated\n"),
              "%s", summary);
    zeno_map_destroy(map);
}

#define MOVER_WITH(members) "{'movers': [{'name': 'a', " SLAB ",\n" members "}]}"
#define THEN(point) MOVER_WITH("'path': [" START ",\n{" point "}]")
#define STILL "{'name': 'a', 'position': [0, 0, 0], "

Test(map_movers, a_mistake_in_json_is_named_with_its_line)
{
    static const mistake mistakes[] = {
        {THEN("'seconds': 0, 'position': [0, 0, 0]"), "a.json:3: movers[0].path[1] must come at least 0.001"},
        {THEN("'seconds': 0, 'position': [0, 1, 0]"), "seconds count from the path's start"},
        {THEN("'seconds': 1, 'rotation': [0, 90, 0]"), "path[1].rotation is not a key of a point; use \"yaw\""},
        {"{'entities': [{'radius': 4}]}",
         "entities[0].radius is not a key of an entity; use \"sphere\", which is a diameter"},
        {THEN("'seconds': -1, 'position': [0, 0, 0]"), "a.json:3: movers[0].path[1].seconds is -1"},
        {THEN("'seconds': 0.1, 'position': [4000, 0, 0]"), "a.json:3: movers[0].path[1] is reached at over 10,000"},
        {THEN("'seconds': 0.1, 'position': [0, 0, 0], 'yaw': 400"),
         "a.json:3: movers[0].path[1] is reached at over 3,600"},
        {THEN("'seconds': 99, 'position': [0, 0, 0], 'yaw': 36001"), "a.json:3: movers[0].path[1].yaw is 36001"},
        {THEN("'seconds': 9, 'position': [4097, 0, 0]"), "it must be from -4096 to 4096"},
        {THEN("'position': [0, 0, 0]"), "path[1] needs \"seconds\""},
        {MOVER_WITH("'path': []"), "a.json:2: movers[0].path is empty"},
        {MOVER_WITH("'kind': 1"), "movers[0] must hold either a \"path\""},
        {MOVER_WITH("'yaw': 1, 'path': [" START "]"), "movers[0] must hold either a \"path\""},
        {MOVER_WITH("'position': [0, 0, 0], 'repeat': true"), "a.json:2: movers[0].repeat is only for"},
        {MOVER_WITH("'position': [0, 0, 0], 'open_to_teams': [32]"), "it must be from 0 to 31"},
        {"{'movers': [\n" STILL "'shapes': []}]}", "a.json:2: movers[0] has no triangles"},
        {"{'movers': [" STILL "'shapes': [{'box': {'size': [1001, 1, 1]}}]}]}", "movers[0] is 1001 m across"},
        {"{'movers': [" STILL SLAB "},\n" STILL SLAB "}]}", "a.json:2: movers[1] is the second mover named \"a\""},
        {"{'movers': [{'position': [0, 0, 0], " SLAB "}]}", "movers[0] needs a \"name\""},
        {"{'entities': [" STILL "'solid': true}]}", "solid is only for a box"},
        {"{'entities': [" STILL "'box': [1, 1, 1], 'time_scale': 0}]}", "time_scale is only for a sphere"},
        {"{'entities': [" STILL "'time_scale': 2}]}", "it must be from 0 to 1"},
        {"{'entities': [" STILL "'time_scale': 1, 'predicted': false}]}", "it must be true for a solid or a bubble"},
        {"{'entities': [" STILL "'open_to_teams': [1]}]}", "is only for a mover or a solid box"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        cr_expect_null(zeno_map_load(scratch_json("a.json", mistakes[i].json), &error));
        expect_message(error, mistakes[i].message);
    }
}

#define TRIANGLE "'shapes': [{'mesh': {'vertices': [[0, 0, 0], [1, 0, 0], [0, 0, 1]], 'triangles': [[0, 1, 2]]}}]"

enum {
    PART = 28 + 2 * 80 + 4 + 12,
    VERTICES = PART + 16,
    INDICES = VERTICES + 36,
    POINT = INDICES + 12,
    ENTITY = POINT + 32 + 16 + 36 + 12 + 12,
};

Test(map_movers, a_good_checksum_does_not_excuse_a_bad_part)
{
    static const struct {
        size_t offset;
        const char *bytes, *message;
    } changes[] = {
        {28 + 80, "a", "two movers are named \"a\""},
        {PART - 4, "\3", "part 2 has a bad size"},
        {PART, "\xFF\xFF\xFF\xFF", "part 0 has a bad size"},
        {PART + 4, "\x56\x55\x55\x55", "part 0 has a bad size"},
        {PART + 8, "\1\4", "part 0 has a bad path"},
        {PART + 12, "\2", "part 0 has a bad path"},
        {VERTICES + 2, "\xC0\x7F", "mover \"a\": vertex 0 is at [nan"},
        {VERTICES + 2, "\xFA\x44", "mover \"a\": it is over 1000 m across"},
        {INDICES, "\3", "mover \"a\": triangle 0 uses vertex 3"},
        {POINT + 6, "\xF8\x7F", "part 0 has a bad point"},
        {POINT + 10, "\x10\x46", "part 0 has a bad point"},
        {POINT + 24, "\2", "part 0 has a bad point"},
        {ENTITY + 6, "\1", "part 1 belongs to no mover"},
        {ENTITY + 7, "\1", "entity 0 has a bad shape"},
        {ENTITY + 7, "\x08", "entity 0 has a bad predicted"},
        {ENTITY + 88, "\1", "entity 0 has a bad time_scale"},
    };
    zeno_map *map = load("{'movers': [{'name': 'a', " TRIANGLE ", 'path': [" START "]},"
                         " {'name': 'b', " TRIANGLE ", 'position': [0, 0, 0]}]}");
    cr_assert_eq(map->size, ENTITY + 2 * 92 + 32);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        uint8_t bytes[1024];
        memcpy(bytes, map->bytes, map->size);
        memcpy(bytes + changes[i].offset, changes[i].bytes, strlen(changes[i].bytes));
        crypto_generichash(bytes + map->size - 32, 32, bytes, map->size - 32, NULL, 0);
        cr_expect_null(zeno_map_decode(bytes, map->size, &error));
        expect_message(error, changes[i].message);
    }
    zeno_map contents = *map;
    contents.parts.count = 1;
    cr_expect_null(zeno_map_assemble(&contents, &error));
    expect_message(error, "entity 1 is a mover with no part");
    zeno_map_destroy(map);
}

/* The first mover has the points, and the rest have one. */
static zeno_map *load_fleet(int entities, int movers, int points)
{
    FILE *file = fopen("fleet.json", "w");
    fprintf(file, "{\"entities\": [%s], \"movers\": [", entities ? "{\"position\": [0, 0, 0]}" : "");
    for (int i = 0; i < movers; i++) {
        fprintf(file, "{\"name\": \"%d\", \"shapes\": [{\"box\": {\"size\": [1, 1, 1]}}], \"path\": [", i);
        for (int j = 0; j < (i == 0 ? points : 1); j++)
            fprintf(file, "{\"seconds\": %d, \"position\": [%d, 0, 0]},", j, i);
        fputs("]},\n", file);
    }
    fputs("]}", file);
    fclose(file);
    return zeno_map_load("fleet.json", &error);
}

Test(map_movers, a_map_holds_all_that_its_limits_allow_and_no_more)
{
    zeno_map *map = load_fleet(0, 4096, 1024);
    cr_assert_not_null(map, "%s", error.message);
    cr_expect(map->entities[4095].part == 4095 && map->parts.items[4095].path.keyframes->position.x == 4095);
    zeno_map_destroy(map);
    cr_expect_null(load_fleet(0, 4097, 1));
    expect_message(error, "movers has 4097 entries; the most is 4096");
    cr_expect_null(load_fleet(1, 4096, 1));
    expect_message(error, "fleet.json:4096: movers[4095] does not fit");
    cr_expect_null(load_fleet(0, 1, 1025));
    expect_message(error, "path has 1025 entries; the most is 1024");
}
