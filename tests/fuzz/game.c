#include "fuzz/game.h"

#include "fuzz/target.h"
#include "mode/free_for_all.h"

static void step(zeno_step_player *player)
{
    if (player->held & 1)
        player->rules.height = 1.0f;
    if (player->pressed & 0x8000) {
        player->vars[2] = (int32_t)((uint32_t)player->vars[2] + 1);
        player->launch = player->direction(player->yaw_degrees, player->pitch_degrees);
        player->actions = 1U << 9;
    }
    if (player->touching_count > 0 && player->grounded)
        player->launch = player->touching[0].vector;
}

const zeno_step FUZZ_STEP = {
    .version = ZENO_STEP_VERSION, .name = "fuzz", .source_hash = "1", .step = step, .shown_vars = 1 << 2};

static void add_entities(zeno_game *game)
{
    zeno_entity pad = zeno_entity_default();
    pad.predicted = true;
    pad.extent.x = 9.0;
    pad.vector.y = 1.0;
    game->add_entity(game, &pad);
    zeno_entity ball = zeno_entity_default();
    ball.label[0] = 'b';
    game->add_entity(game, &ball);
    zeno_entity flag = zeno_entity_default();
    flag.seen_by_all = true;
    flag.carrier = 0;
    game->add_entity(game, &flag);
}

static void change_entities(zeno_game *game, int64_t tick)
{
    for (uint32_t id = game->next_entity(game, ZENO_NO_ENTITY); id != ZENO_NO_ENTITY;
         id = game->next_entity(game, id)) {
        zeno_entity entity = zeno_entity_default();
        game->get_entity(game, id, &entity);
        entity.position.x += 0.25;
        if (tick % 32 == 31)
            game->remove_entity(game, id);
        else if (entity.carrier == ZENO_NO_CARRIER && tick % (entity.predicted ? 16 : 4) == 0)
            game->change_entity(game, &entity, entity.predicted ? 0.25 : 0.0);
    }
}

static void on_tick(void *state, zeno_game *game)
{
    zeno_free_for_all()->tick(state, game);
    int64_t tick = game->get_info(game).tick;
    if (game->next_entity(game, ZENO_NO_ENTITY) == ZENO_NO_ENTITY)
        add_entities(game);
    else
        change_entities(game, tick);
    game->set_status(game, ZENO_GAME_EVERYBODY, tick % 32 < 16 ? "early" : "late");
}

static void on_chat(void *state, zeno_game *game, const zeno_game_sender *sender, const char *text)
{
    (void)state;
    fuzz_require_plain(text);
    game->say(game, sender->id, ZENO_GAME_EVERYBODY, text);
    game->set_status(game, sender->id, text);
    game->set_team(game, sender->id, (uint8_t)text[0]);
    game->set_var(game, sender->id, 5, text[0]);
    game->set_field_audience(game, sender->id, 0, ZENO_GAME_TEAM);
}

static void on_spectator_message(void *state, zeno_game *game, const zeno_game_sender *sender, const void *bytes,
                                 size_t size)
{
    (void)state;
    game->send(game, sender->id, bytes, size);
}

static void on_bot(void *state, zeno_game *game, uint32_t player, zeno_game_input *input)
{
    (void)state;
    input->buttons = (game->get_info(game).tick + player) % 16 == 0 ? 0x8001 : 0;
}

const zeno_mode *fuzz_game_mode(void)
{
    static zeno_mode mode;
    mode = *zeno_free_for_all();
    mode.tick = on_tick;
    mode.chat = on_chat;
    mode.spectator_message = on_spectator_message;
    mode.bot = on_bot;
    return &mode;
}
