#include "replay/sample_game.h"

#include <stdlib.h>
#include <string.h>

typedef struct sample {
    zeno_entity zone, flag, coin;
    uint32_t crowd[SAMPLE_CROWD];
} sample;

static void *create(zeno_game *game)
{
    sample *state = calloc(1, sizeof *state);
    if (state == NULL)
        return NULL;
    state->zone = state->flag = state->coin = zeno_entity_default();
    state->zone.shape = ZENO_SHAPE_BOX;
    state->zone.extent = (zeno_vec3){80, 6, 70};
    state->zone.yaw_degrees = 30;
    state->zone.vector = (zeno_vec3){1.5, -2, 0.25};
    state->zone.predicted = true;
    state->zone.marker = game->get_info(game).marker_count > 0 ? 0 : ZENO_NO_MARKER;
    state->zone.id = game->add_entity(game, &state->zone);
    state->flag.kind = 7;
    state->flag.color = 0xFF0000;
    state->flag.offset = (zeno_vec3){0, 2, -1};
    state->flag.seen_by_all = true;
    strcpy(state->flag.name, "flag");
    strcpy(state->flag.label, "Red flag");
    state->flag.id = game->add_entity(game, &state->flag);
    if (game->get_info(game).map_number == 0)
        game->set_status(game, ZENO_GAME_EVERYBODY, "Warming up");
    return state;
}

static void spawn(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    (void)state;
    (void)killer;
    game->spawn(game, player, (zeno_game_xyz){3.0 * (player % 8), 0, 4}, 90);
}

static void join(void *context, zeno_game *game, uint32_t player)
{
    sample *state = context;
    spawn(state, game, player, ZENO_GAME_NOBODY);
    state->flag.carrier = player;
    game->change_entity(game, &state->flag, 0);
    game->set_status(game, player, "Take the flag");
}

static void change_zone(sample *state, zeno_game *game)
{
    state->zone.fields[0]++;
    game->change_entity(game, &state->zone, 0);
}

static void bot(void *state, zeno_game *game, uint32_t player, zeno_game_input *input)
{
    int64_t tick = game->get_info(game).tick + player;
    input->buttons = (tick % 40 < 15 ? SAMPLE_CROUCH : 0U) | (tick % 25 == 0 ? SAMPLE_WAVE : 0U);
    if (tick % 5 == 0)
        change_zone(state, game);
}

static bool hit(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)state;
    (void)game;
    return hit->victim != 0;
}

static void chat(void *state, zeno_game *game, const zeno_game_sender *sender, const char *text)
{
    (void)state;
    game->say(game, sender->id, ZENO_GAME_EVERYBODY, text);
    game->say(game, ZENO_GAME_NOBODY, sender->id, "For your eyes only");
}

static void tick(void *context, zeno_game *game)
{
    sample *state = context;
    int64_t now = game->get_info(game).tick;
    if (now % 3 == 0)
        change_zone(state, game);
    if (now % 30 == 2) {
        state->coin.position.x = (double)now;
        state->coin.id = game->add_entity(game, &state->coin);
        zeno_entity taken = state->coin;
        taken.disabled = true;
        game->change_entity(game, &taken, 0.2);
    }
    if (now % 30 == 25 && state->coin.id != ZENO_NO_ENTITY)
        game->remove_entity(game, state->coin.id);
    if (now == 40) {
        game->set_status(game, ZENO_GAME_EVERYBODY, "Red leads");
        game->say(game, ZENO_GAME_NOBODY, ZENO_GAME_EVERYBODY, "Go!");
    }
}

static zeno_entity crowd_member(uint32_t number, double height)
{
    zeno_entity entity = zeno_entity_default();
    entity.position = (zeno_vec3){2.1 * (number % 64), height, 1.7 * (number >> 6)};
    return entity;
}

static void *create_crowded(zeno_game *game)
{
    sample *state = create(game);
    for (uint32_t i = 0; state != NULL && i < SAMPLE_CROWD; i++) {
        zeno_entity entity = crowd_member(i, 20);
        state->crowd[i] = game->add_entity(game, &entity);
    }
    return state;
}

static void tick_crowded(void *context, zeno_game *game)
{
    sample *state = context;
    int64_t now = game->get_info(game).tick;
    tick(state, game);
    for (uint32_t i = 0; i < 7 && now <= 600; i++) {
        uint32_t number = (uint32_t)(now * 7 + i) * 13 % SAMPLE_CROWD;
        zeno_entity entity = crowd_member(number, 20 + 0.01 * (double)now);
        entity.id = state->crowd[number];
        game->change_entity(game, &entity, 0);
    }
}

#define HOOKS \
    .version = ZENO_MODE_VERSION, .destroy = free, .join = join, .death = spawn, .hit = hit, .bot = bot, .chat = chat

const zeno_mode SAMPLE_MODE = {HOOKS, .name = "sample", .create = create, .tick = tick};
const zeno_mode SAMPLE_CROWDED_MODE = {HOOKS, .name = "crowded", .create = create_crowded, .tick = tick_crowded};
