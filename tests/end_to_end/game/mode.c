/* A small mode that spawns from its `tick` hook, lays a carpet over the floor, and answers whatever it hears. */
#include <zeno/mode.h>

#include <stdlib.h>
#include <string.h>

enum {
    AMMO_VAR = 3,
    MESSAGE_SIZE_VAR = 14,
};

static void *on_create(zeno_game *game)
{
    zeno_entity carpet = zeno_entity_default();
    carpet.kind = 7;
    carpet.shape = ZENO_SHAPE_BOX;
    carpet.extent = (zeno_vec3){500, 2, 500};
    carpet.position.x = 2;
    carpet.yaw_degrees = 30;
    carpet.fields[0] = 5;
    carpet.predicted = true;
    strcpy(carpet.name, "the \"carpet\"");
    game->add_entity(game, &carpet);
    game->set_status(game, ZENO_GAME_EVERYBODY, "Warm-up");
    int32_t *ammo = malloc(sizeof *ammo);
    if (ammo != NULL)
        *ammo = (int32_t)game->config_number(game, "ammo", 6, 0, 100);
    return ammo;
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    zeno_game_player who;
    game->get_player(game, player, &who);
    game->log(game, "%s joins %s", who.name, who.alive ? "alive" : "dead");
    game->set_team(game, player, 1 + player % 2);
}

static void on_tick(void *state, zeno_game *game)
{
    zeno_game_player who;
    for (uint32_t player = 0; player < game->get_info(game).max_players; player++) {
        if (!game->get_player(game, player, &who) || who.alive)
            continue;
        game->spawn(game, player, (zeno_game_xyz){3.0 * player, 0, -4}, 90);
        game->set_var(game, player, AMMO_VAR, *(int32_t *)state);
    }
}

static void on_message(void *state, zeno_game *game, uint32_t player, const void *bytes, size_t size)
{
    (void)state;
    game->set_field(game, player, 1, (int32_t)size);
    game->set_var(game, player, MESSAGE_SIZE_VAR, (int32_t)size);
    game->set_status(game, player, "Heard");
    game->send(game, player, bytes, size);
}

static void on_chat(void *state, zeno_game *game, const zeno_game_sender *sender, const char *text)
{
    (void)state;
    game->say(game, sender->id, ZENO_GAME_EVERYBODY, text);
}

static void on_action(void *state, zeno_game *game, const zeno_game_action *action)
{
    (void)state;
    game->set_match_field(game, 2, (int32_t)action->player + 1);
}

static bool on_shoot(void *state, zeno_game *game, uint32_t player, const char *arrow)
{
    (void)state;
    (void)game;
    (void)player;
    (void)arrow;
    return false;
}

const zeno_mode *zeno_mode_entry(void)
{
    static const zeno_mode mode = {ZENO_MODE_VERSION,   "tally",          .create = on_create,   .destroy = free,
                                   .join = on_join,     .tick = on_tick,  .message = on_message, .chat = on_chat,
                                   .action = on_action, .shoot = on_shoot};
    return &mode;
}
