/* Once somebody has joined, moves on to the first map in its config that can be played. */
#include <zeno/mode.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_STOPS = 4,
    TICKS_AT_A_STOP = 30
};

typedef struct tour {
    const char *stops[MOST_STOPS + 1];
    uint32_t next;
    int64_t leaving_tick;
} tour;

static void *on_create(zeno_game *game)
{
    tour *state = calloc(1, sizeof *state);
    for (int index = 0; state != NULL && index < MOST_STOPS; index++) {
        char key[24];
        snprintf(key, sizeof key, "maps.%d", index);
        state->stops[index] = game->config_text(game, key, NULL);
    }
    return state;
}

static void on_join(void *context, zeno_game *game, uint32_t player)
{
    tour *state = context;
    zeno_game_info info = game->get_info(game);
    zeno_game_place spawn;
    game->get_spawn(game, 0, &spawn);
    game->spawn(game, player, spawn.position, spawn.yaw_degrees);
    zeno_game_player view;
    game->get_player(game, player, &view);
    game->log(game, "<%s> joined map %u, which has %u spawns", view.token_id, info.map_number, info.spawn_count);
    state->next = info.map_number > 0 ? MOST_STOPS : 0;
    state->leaving_tick = info.tick + TICKS_AT_A_STOP;
}

static void on_tick(void *context, zeno_game *game)
{
    tour *state = context;
    if (game->get_info(game).tick == state->leaving_tick && state->stops[state->next] != NULL)
        game->change_map(game, state->stops[state->next++]);
}

static void on_map_failed(void *context, zeno_game *game, const char *reason)
{
    game->log(game, "passing over %s", reason);
    ((tour *)context)->leaving_tick = game->get_info(game).tick + 1;
}

const zeno_mode *zeno_mode_entry(void)
{
    static const zeno_mode MODE = {
        ZENO_MODE_VERSION, "tour", on_create, free, .join = on_join, .tick = on_tick, .map_failed = on_map_failed};
    return &MODE;
}
