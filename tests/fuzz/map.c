/* Maps in both forms. One that loads is walked on, as a client walks on whatever its server sends. */
#include "fuzz/target.h"
#include "map/map_file.h"
#include "rules/rule_table.h"
#include "sim/world/world.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    WALK_TICKS = 24
};

static void walk_from(const zeno_map *map, zeno_vector start)
{
    zeno_rules rules = zeno_rules_default();
    rules.tick_rate = 20;
    zeno_world *world = zeno_world_create(&(zeno_world_options){
        .collision = map->collision, .rules = &rules, .player_capacity = 1, .arrow_capacity = 1, .parts = map->parts});
    FUZZ_REQUIRE(world != NULL);
    for (uint32_t i = 0; i < map->entity_count; i++)
        zeno_entities_add(world->entities, &map->entities[i], world->tick + 1);
    zeno_world_add_player(world, 0);
    zeno_command respawn = {ZENO_COMMAND_RESPAWN, .position = zeno_position_moved((zeno_position){0}, start)};
    FUZZ_REQUIRE(zeno_world_queue(world, &respawn));
    zeno_world_apply_commands(world);
    FUZZ_REQUIRE(world->players[0].body.alive);
    for (int tick = 0; tick < WALK_TICKS; tick++) {
        zeno_move_input move = {.x = tick < 16 ? 1.0f : -0.5f, .z = 0.3f, .run = true, .jump = tick == 10};
        zeno_world_clear_events(world);
        zeno_world_step(world, &(zeno_input){.move = move});
        zeno_world_apply_commands(world);
        FUZZ_REQUIRE(zeno_body_is_sound(&world->players[0].body));
    }
    zeno_world_destroy(world);
}

/* No fuzzer finds a checksum, and a broken server can compute one. */
static zeno_map *load_with_good_checksum(const uint8_t *bytes, size_t size, zeno_error *error)
{
    if (!zeno_map_is_binary(bytes, size) || size < ZENO_MAP_HASH_SIZE)
        return NULL;
    uint8_t *copy = (uint8_t *)fuzz_text_of(bytes, size);
    crypto_generichash(copy + size - ZENO_MAP_HASH_SIZE, ZENO_MAP_HASH_SIZE, copy, size - ZENO_MAP_HASH_SIZE, NULL, 0);
    zeno_map *map = zeno_map_decode(copy, size, error);
    free(copy);
    return map;
}

static void require_sound_entity(const zeno_map *map, const zeno_entity_state *entity)
{
    FUZZ_REQUIRE(zeno_entity_fault(entity) == NULL && entity->marker < map->marker_count);
    FUZZ_REQUIRE(entity->shape != ZENO_SHAPE_PART || entity->part < map->parts.count);
    fuzz_require_plain(entity->name);
    fuzz_require_plain(entity->label);
}

static void require_sound_property(const zeno_map *map, const zeno_property *property)
{
    FUZZ_REQUIRE(property->marker < map->marker_count && isfinite(property->number));
    FUZZ_REQUIRE(zeno_map_find_property(map, property->marker, property->key) == property);
    fuzz_require_plain(property->key);
    fuzz_require_plain(property->text);
}

static bool run(const uint8_t *bytes, size_t size)
{
    zeno_error error;
    zeno_map *map = zeno_map_load(fuzz_file_of(bytes, size), &error);
    if (map == NULL)
        map = load_with_good_checksum(bytes, size, &error);
    if (map == NULL)
        return false;
    zeno_map *received = zeno_map_decode(map->bytes, map->size, &error);
    FUZZ_REQUIRE(received != NULL && memcmp(received->hash, map->hash, sizeof map->hash) == 0);
    for (uint32_t i = 0; i < map->marker_count; i++)
        fuzz_require_plain(map->markers[i].name);
    for (uint32_t i = 0; i < map->entity_count; i++)
        require_sound_entity(map, &map->entities[i]);
    for (uint32_t i = 0; i < map->property_count; i++)
        require_sound_property(map, &map->properties[i]);
    if (map->spawn_count > 0)
        walk_from(map, map->spawns[0].position);
    if (map->mesh.vertex_count > 0)
        walk_from(map, map->mesh.vertices[0]);
    if (map->entity_count > 0)
        walk_from(map, map->entities[map->entity_count - 1].position);
    zeno_map_destroy(received);
    zeno_map_destroy(map);
    return true;
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static const char *const texts[] = {
        "{\"shapes\": [{\"mesh\": {\"vertices\": [[0, 0, 0], [9, 0, 0], [0, 1, 9]], \"triangles\": [[0, 2, 1]]}}],"
        " \"spawns\": [[1, 1, 1]]}",
        "{\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [40, 1, 40]}},"
        " {\"box\": {\"center\": [2, 0, 0], \"size\": [2, 0.5, 3], \"rotation\": [0, 10, 30]}},"
        " {\"box\": {\"center\": [4, 1, 1], \"size\": [1, 3, 8]}}], \"spawns\": [[0, 0, 0]],"
        " \"markers\": [{\"name\": \"hill\", \"position\": [1, 2, 3]}]}",
        "{\"entities\": [{\"sphere\": 2, \"position\": [0, 1, 0]}]}",
        "{\"markers\": [{\"name\": \"shop\", \"position\": [1, 2, 3], \"properties\": {\"open\": true}}],"
        " \"entities\": [{\"name\": \"pad\", \"kind\": 7, \"box\": [2, 0.2, 2], \"position\": [4, 0, 0], \"yaw\": 30,"
        " \"vector\": [0, 12, 0], \"fields\": [1, -2], \"predicted\": true, \"color\": \"#ffc53d\", \"label\": \"Up\","
        " \"properties\": {\"sound\": \"boing\", \"loot\": [{\"weight\": 0.25}, 3]}}]}",
        "{\"spawns\": [[0, 0, 0]], \"movers\": [{\"name\": \"lift\", \"repeat\": true,"
        " \"shapes\": [{\"box\": {\"center\": [0, -0.1, 0], \"size\": [9, 0.2, 9]}}],"
        " \"path\": [{\"seconds\": 0, \"position\": [0, 0, 0]},"
        " {\"seconds\": 1, \"position\": [1, 4, 0], \"yaw\": 90, \"ease\": true}]},"
        " {\"name\": \"door\", \"position\": [2, 1, 0], \"open_to_teams\": [1], \"shapes\": [{\"mesh\":"
        " {\"vertices\": [[0, 0, -3], [0, 0, 3], [0, 4, 0]], \"triangles\": [[0, 1, 2]]}}]}],"
        " \"entities\": [{\"box\": [4, 1, 4], \"position\": [0, 4, 0], \"solid\": true},"
        " {\"sphere\": 3, \"position\": [1, 1, 0], \"time_scale\": 0.3}]}",
    };
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        sink(texts[i], strlen(texts[i]));
        zeno_error error;
        zeno_map *map = zeno_map_load(fuzz_file_of(texts[i], strlen(texts[i])), &error);
        FUZZ_REQUIRE(map != NULL);
        sink(map->bytes, map->size);
        zeno_map_destroy(map);
    }
}

const fuzz_target FUZZ_MAP = {run, make_seeds};
