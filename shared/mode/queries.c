/* What a mode reads of the world and the map. */
#include "mode/game.h"

#include "rules/rule_table.h"

#include <assert.h>
#include <string.h>

static_assert(ZENO_GAME_PLAYER_FIELDS == ZENO_PLAYER_FIELD_COUNT, "the public header repeats this number");
static_assert(ZENO_GAME_MATCH_FIELDS == ZENO_MATCH_FIELD_COUNT, "the public header repeats this number");

static zeno_game_info get_info(zeno_game *game)
{
    const zeno_mode_runner_options *options = &zeno_runner_of(game)->options;
    return (zeno_game_info){
        .tick = options->world->tick,
        .time = options->world->game_time,
        .tick_rate = options->world->rules.tick_rate,
        .max_players = options->world->player_capacity,
        .player_count = options->world->present_count,
        .map_number = options->map_number,
        .spawn_count = options->map->spawn_count,
        .marker_count = options->map->marker_count,
    };
}

static bool get_player(zeno_game *game, uint32_t id, zeno_game_player *view)
{
    if (view == NULL)
        return false;
    const zeno_player *player = zeno_world_player(zeno_world_of(game), zeno_player_id_of(id));
    if (player == NULL) {
        *view = (zeno_game_player){.name = "", .token_id = ""};
        return false;
    }
    *view = (zeno_game_player){
        .name = "",
        .token_id = "",
        .alive = player->body.alive,
        .grounded = player->body.character.grounded,
        .buttons = player->input.buttons & 0xFU,
        .health = player->health,
        .score = player->score,
        .deaths = player->deaths,
        .team = player->body.team,
        .position = zeno_game_xyz_of_position(player->body.character.position),
        .velocity = zeno_game_xyz_of_vector(player->body.character.velocity),
        .yaw_degrees = (double)player->input.yaw_degrees,
        .pitch_degrees = (double)player->input.pitch_degrees,
    };
    memcpy(view->fields, player->fields, sizeof view->fields);
    const zeno_mode_host *host = &zeno_runner_of(game)->options.host;
    if (host->describe_player != NULL)
        host->describe_player(host->context, (zeno_player_id)id, view);
    return true;
}

static bool get_details(zeno_game *game, uint32_t id, zeno_game_player_details *details)
{
    const zeno_world *world = zeno_world_of(game);
    const zeno_player *player = zeno_world_player(world, zeno_player_id_of(id));
    zeno_game_player_details found = {0};
    if (player != NULL) {
        zeno_capsule_shape capsule = zeno_body_capsule(&player->body, &world->rules.movement);
        found.held = player->input.buttons;
        found.pressed = player->input.pressed;
        found.radius = (double)capsule.radius;
        found.height = (double)capsule.height;
        found.chest = zeno_game_xyz_of_position(zeno_body_chest(&player->body, &world->rules.movement));
        found.mount = player->body.character.riding && player->body.character.grounded ? player->body.character.mount
                                                                                       : ZENO_NO_ENTITY;
        found.time_scale = (double)player->scale / ZENO_FULL_SPEED;
        found.is_protected = zeno_fair_play_protects(&zeno_runner_of(game)->fair_play, (zeno_player_id)id);
        memcpy(found.vars, player->body.vars, sizeof found.vars);
    }
    return zeno_game_give(game, details, &found, sizeof found) && player != NULL;
}

static bool give_place(zeno_game_place *place, zeno_vector position, float yaw_degrees, const char *name)
{
    if (place != NULL)
        *place = (zeno_game_place){zeno_game_xyz_of_vector(position), (double)yaw_degrees, name};
    return place != NULL;
}

static bool give_no_place(zeno_game_place *place)
{
    give_place(place, (zeno_vector){0}, 0.0f, "");
    return false;
}

static bool get_spawn(zeno_game *game, uint32_t index, zeno_game_place *place)
{
    const zeno_map *map = zeno_runner_of(game)->options.map;
    if (index >= map->spawn_count)
        return give_no_place(place);
    return give_place(place, map->spawns[index].position, map->spawns[index].yaw_degrees, "");
}

static bool get_marker(zeno_game *game, uint32_t index, zeno_game_place *place)
{
    const zeno_map *map = zeno_runner_of(game)->options.map;
    if (index >= map->marker_count)
        return give_no_place(place);
    const zeno_marker *marker = &map->markers[index];
    return give_place(place, marker->position, marker->yaw_degrees, marker->name);
}

static bool find_marker(zeno_game *game, const char *name, zeno_game_place *place)
{
    const zeno_map *map = zeno_runner_of(game)->options.map;
    for (uint32_t index = 0; name != NULL && index < map->marker_count; index++)
        if (strcmp(map->markers[index].name, name) == 0)
            return get_marker(game, index, place);
    return give_no_place(place);
}

static size_t find_players(zeno_game *game, zeno_game_xyz center, double radius, zeno_game_neighbour *found,
                           size_t capacity)
{
    if (found == NULL || capacity == 0 || !(radius >= 0.0) || !isfinite(center.x + center.y + center.z))
        return 0;
    return zeno_neighbours_find(&zeno_runner_of(game)->neighbours, zeno_position_of_game_xyz(center), radius, found,
                                capacity);
}

static double get_rule(zeno_game *game, const char *key)
{
    const zeno_rules *rules = &zeno_world_of(game)->rules;
    zeno_option rule;
    return key != NULL && zeno_rule_find(rules, key, &rule) ? (double)zeno_option_get(&rule, rules) : (double)NAN;
}

static int64_t duration(zeno_game *game, double seconds)
{
    if (!(seconds > 0.0))
        return 0;
    float bounded = seconds < (double)ZENO_MOST_COMMAND_SECONDS ? (float)seconds : ZENO_MOST_COMMAND_SECONDS;
    return zeno_game_time_of(bounded, zeno_world_of(game)->rules.tick_rate);
}

void zeno_game_offer_queries(zeno_game *game)
{
    game->get_info = get_info;
    game->get_player = get_player;
    game->get_details = get_details;
    game->get_spawn = get_spawn;
    game->get_marker = get_marker;
    game->find_marker = find_marker;
    game->find_players = find_players;
    game->get_rule = get_rule;
    game->duration = duration;
}
