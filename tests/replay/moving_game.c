#include "replay/moving_game.h"

#include <stdlib.h>

const char MOVING_MAP[] =
    "{\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [90, 1, 90]}}], \"spawns\": [[0, 0, 0]], "
    "\"movers\": [{\"name\": \"lift\", \"shapes\": [{\"box\": {\"center\": [0, -0.1, 0], \"size\": [6, 0.2, "
    "6]}}], \"repeat\": true, \"path\": [{\"seconds\": 0.5, \"position\": [0, 1, 0]}, {\"seconds\": 1.51, "
    "\"position\": [0, 6, 0], \"ease\": true}, {\"seconds\": 2.23, \"position\": [0, 1, 0]}]}, {\"name\": "
    "\"turntable\", \"shapes\": [{\"box\": {\"center\": [0, -0.1, 0], \"size\": [6, 0.2, 6]}}], \"repeat\": true, "
    "\"path\": [{\"seconds\": 0, \"position\": [10, 1, 0]}, {\"seconds\": 2, \"position\": [10, 1, 0], \"yaw\": "
    "360}]}, {\"name\": \"press\", \"shapes\": [{\"box\": {\"center\": [0, -0.1, 0], \"size\": [6, 0.2, 6]}}], "
    "\"path\": [{\"seconds\": 1, \"position\": [30, 3, 0]}, {\"seconds\": 2, \"position\": [30, 0.3, 0]}]}]}";

static uint32_t add_box(zeno_game *game, zeno_vec3 position)
{
    zeno_entity box = zeno_entity_default();
    box.shape = ZENO_SHAPE_BOX;
    box.extent = (zeno_vec3){6, 0.2, 6};
    box.position = position;
    box.solid = true;
    box.open_to_teams = 1U << 31 | 1U << 2;
    return game->add_entity(game, &box);
}

static void add_bubble(zeno_game *game, zeno_vec3 position, double time_scale, double seconds_until_end)
{
    zeno_entity bubble = zeno_entity_default();
    bubble.extent.x = 8;
    bubble.position = position;
    bubble.bubble = true;
    bubble.time_scale = time_scale;
    bubble.seconds_until_start = 1;
    bubble.seconds_until_end = seconds_until_end;
    game->add_entity(game, &bubble);
}

static void *create(zeno_game *game)
{
    uint32_t *ferry = malloc(sizeof *ferry);
    if (ferry != NULL)
        *ferry = add_box(game, (zeno_vec3){20, 0.9, 0});
    add_bubble(game, (zeno_vec3){0, 2, -20}, 0, 3);
    add_bubble(game, (zeno_vec3){-20, 2, -20}, 0.25, ZENO_FOR_EVER);
    return ferry;
}

static void join(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){10.0 * player, player < MOVING_RIDERS ? 1.01 : 0, 2}, 0);
}

static void stand(void *state, zeno_game *game, uint32_t player, zeno_game_input *input)
{
    (void)state;
    (void)game;
    (void)player;
    *input = (zeno_game_input){.target_player = ZENO_GAME_NOBODY};
}

static void tick(void *ferry, zeno_game *game)
{
    int64_t now = game->get_info(game).tick;
    zeno_path_point goal = {1, {20, now % 2 == 0 ? 2 : 5, now % 2 == 0 ? -5 : 5}, 0, false};
    if (now % 37 == 0)
        game->move_entity(game, *(uint32_t *)ferry, &goal, now % 5 == 0 ? 0 : 1, false);
}

static void *create_crowd(zeno_game *game)
{
    for (uint32_t i = 0; i < MOVING_CROWD; i++) {
        zeno_path_point points[] = {{2, {7.0 * i, 9, 0}, 90, true}, {4, {7.0 * i, 5, 0}, 0, true}};
        game->move_entity(game, add_box(game, points[1].position), points, 2, true);
    }
    return malloc(1);
}

const zeno_mode MOVING_MODE = {ZENO_MODE_VERSION, "moving",     .create = create, .destroy = free,
                               .join = join,      .bot = stand, .tick = tick};
const zeno_mode MOVING_CROWD_MODE = {ZENO_MODE_VERSION, "crowd", .create = create_crowd, .destroy = free};
