#include "bench/game/response.h"

#include "capture_the_flag/game.h"
#include "rig/rig.h"
#include "step/step_loader.h"

enum {
    SECONDS = 600,
    PERIOD_TICKS = 120,
    HELD_TICKS = 5,
    PAD_SPACING = 10,
    LANE_METRES = 150,
};

/* Each move has a player of its own. The one for pads presses nothing, and walks over a row of them. */
typedef struct move {
    const char *name;
    uint32_t button;
    uint32_t tries;
    uint32_t shown;   /* by the client, on the tick of the press or of the first touch */
    uint32_t matched; /* by the server, on that same tick */
    zeno_tick tick;   /* of the latest try */
} move;

static move moves[] = {{.name = "dash", .button = DASH},
                       {.name = "crouch", .button = CROUCH},
                       {.name = "shot", .button = FIRE},
                       {.name = "pad"}};

static void *create(zeno_game *game)
{
    zeno_entity pad = zeno_entity_default();
    pad.kind = JUMP_PAD;
    pad.predicted = true;
    pad.vector.y = 5;
    for (int x = -LANE_METRES; x <= LANE_METRES; x += PAD_SPACING) {
        pad.position = (zeno_vec3){x + PAD_SPACING / 2.0, 0, 0};
        game->add_entity(game, &pad);
    }
    return moves;
}

static void join(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){0, 0, moves[player].button != 0 ? 20 : 0}, 0);
}

static void tick(void *state, zeno_game *game)
{
    (void)state;
    zeno_game_player_details details = {.size = sizeof details};
    if (game->get_details(game, 1, &details) && game->get_info(game).tick == moves[1].tick)
        moves[1].matched += details.height < 1.5;
}

static void action(void *state, zeno_game *game, const zeno_game_action *raised)
{
    (void)state;
    moves[raised->player].matched += game->get_info(game).tick == moves[raised->player].tick;
}

static void press(rig_player *player)
{
    move *own = &moves[rig_id(player)];
    zeno_tick next = player->client->prediction.tick + 1;
    double x = rig_self(player).exact_position.x;
    if (own->button == 0 && (player->client->input.controls.move.x == 0 || fabs(x) > LANE_METRES))
        rig_walk(player, x > 0 ? -1 : 1, 0);
    if (own->button == 0)
        return;
    zeno_client_set_controls(player->client, &(zeno_client_controls){.yaw_degrees = x > 0 ? 90 : 270});
    zeno_client_set_buttons(player->client, next % PERIOD_TICKS < HELD_TICKS && own->tries > 0 ? own->button : 0);
    if (next % PERIOD_TICKS == 0) {
        zeno_client_set_buttons(player->client, own->button);
        own->tries++;
        own->tick = next;
    }
}

static void watch(rig_player *player)
{
    move *own = &moves[rig_id(player)];
    const zeno_prediction *prediction = &player->client->prediction;
    const zeno_predicted_tick *now = zeno_prediction_newest(prediction);
    if (own->button == 0 && now->touches_hash != 0 &&
        zeno_prediction_at(prediction, prediction->tick - 1)->touches_hash == 0 &&
        zeno_prediction_at(prediction, prediction->tick - 1)->body.character.grounded) {
        own->tries++;
        own->tick = prediction->tick;
    }
    if (prediction->tick == own->tick)
        own->shown += own->button == CROUCH ? now->body.height > 0.0f : now->actions != 0;
}

bool response_measure(const char *step_path, uint32_t *faults, zeno_error *error)
{
    rig_options options = rig_default_options();
    options.mode =
        &(zeno_mode){.version = ZENO_MODE_VERSION, .create = create, .join = join, .tick = tick, .action = action};
    options.step = zeno_step_open(step_path, error);
    if (options.step == NULL)
        return false;
    rig *match = rig_create(&options);
    size_t count = sizeof moves / sizeof *moves;
    for (size_t i = 0; i < count; i++)
        rig_join(match, (zeno_link_conditions){.latency_ms = 150, .jitter_ms = 20, .loss_percent = 5});
    rig_run(match, 2);
    for (size_t i = 0; i < count; i++) {
        match->players[i].client->statistics = (zeno_client_statistics){0};
        match->players[i].before_tick = press;
        match->players[i].after_tick = watch;
    }
    rig_run(match, SECONDS);
    for (size_t i = 0; i < count; i++)
        match->players[i].before_tick = match->players[i].after_tick = NULL;
    rig_run(match, 0.3);

    *faults = 0;
    puts("| Move | Tries | Shown on its tick | On that tick on the server | `late_input` | Other corrections |\n"
         "|---|---|---|---|---|---|");
    for (size_t i = 0; i < count; i++) {
        uint32_t late = (uint32_t)rig_corrections(&match->players[i], ZENO_CORRECTION_LATE_INPUT);
        uint32_t others = (uint32_t)rig_all_corrections(&match->players[i]) - late;
        printf("| %s | %u | %u | %u | %u | %u |\n", moves[i].name, moves[i].tries, moves[i].shown, moves[i].matched,
               late, others);
        *faults += (moves[i].tries == 0) + moves[i].tries - moves[i].shown + others;
    }
    rig_destroy(match);
    return true;
}
