#include "step/trial.h"

trial_state trial;

static void *on_create(zeno_game *game)
{
    trial.game = game;
    return &trial;
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){0}, 0);
}

static void on_death(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    (void)killer;
    on_join(state, game, player);
}

static void on_action(void *state, zeno_game *game, const zeno_game_action *action)
{
    (void)state;
    trial.actions[action->action]++;
    trial.action_tick = game->get_info(game).tick;
}

static const zeno_mode MODE = {
    .version = ZENO_MODE_VERSION, .create = on_create, .join = on_join, .death = on_death, .action = on_action};

const zeno_step *step_of(void (*function)(zeno_step_player *player))
{
    static zeno_step step = {.version = ZENO_STEP_VERSION, .name = "trial", .source_hash = "1", .var_names = {"first"}};
    step.step = function;
    return &step;
}

void trial_open(const zeno_step *step, const zeno_box *boxes, size_t count)
{
    rig_options options = rig_default_options();
    options.mode = &MODE;
    options.step = step;
    options.map = rig_floor_with(boxes, count);
    trial = (trial_state){0};
    trial.rig = rig_create(&options);
}

void trial_close(void)
{
    rig_destroy(trial.rig);
}

rig_player *trial_join(zeno_link_conditions link)
{
    return join_at(trial.rig, link, 0, 0);
}

void trial_tap(rig_player *player, uint32_t buttons)
{
    zeno_client_set_buttons(player->client, buttons);
    zeno_client_set_buttons(player->client, 0);
}

uint32_t trial_take_actions(rig_player *player, uint32_t action)
{
    uint32_t count = 0;
    zeno_game_event event = {.size = sizeof event};
    while (zeno_client_next_game_event(player->client, &event))
        count += event.type == ZENO_GAME_EVENT_ACTION && event.player == rig_id(player) && event.action == action;
    return count;
}

const zeno_body *trial_body(const rig_player *player)
{
    return &rig_on_server(player)->body;
}

const zeno_body *trial_predicted(const rig_player *player)
{
    return &zeno_prediction_newest(&player->client->prediction)->body;
}

zeno_client_game_corrections trial_corrections(const rig_player *player)
{
    zeno_client_game_corrections corrections = {.size = sizeof corrections};
    zeno_client_get_game_corrections(player->client, &corrections);
    return corrections;
}
