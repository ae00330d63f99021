#include "determinism/acrobats.h"

enum {
    DASH = 1 << 0,
    CROUCH = 1 << 1,
    HOOK = 1 << 2,
    GLIDE = 1 << 3,
    GROW = 1 << 4,
    SHOOT = 1 << 5,
};

enum {
    DASH_WAIT,
    HOOK_BEARING,
    PAD_TOUCHES,
    HITS,
};

enum {
    DASHED,
    SHOT,
};

enum {
    TICKS_PER_PAD_CHANGE = 20
};

static void dash(zeno_step_player *player)
{
    if (player->vars[DASH_WAIT] > 0) {
        player->vars[DASH_WAIT] -= player->elapsed;
    } else if (player->pressed & DASH) {
        double speed = (double)player->parameters[0];
        player->launch =
            (zeno_vec3){-speed * player->sin(player->yaw_degrees), 2.0, -speed * player->cos(player->yaw_degrees)};
        player->vars[DASH_WAIT] = 1000000;
        player->actions |= 1U << DASHED;
    }
}

static void pull_on_hook(zeno_step_player *player)
{
    zeno_vec3 look = player->direction(player->yaw_degrees, player->pitch_degrees);
    zeno_vec3 from = {player->position.x, player->position.y + 0.8, player->position.z};
    zeno_vec3 to = {from.x + 30.0 * look.x, from.y + 30.0 * look.y, from.z + 30.0 * look.z};
    zeno_step_hit hit;
    if (!player->sweep(player, from, to, player->grounded ? 0.2 : 0.0, &hit))
        return;
    double gain = 8.0 * player->sqrt(hit.distance) * player->seconds;
    player->velocity.x += gain * look.x;
    player->velocity.y += gain * (look.y + hit.normal.y);
    player->velocity.z += gain * look.z;
    player->steering = false;
    player->vars[HOOK_BEARING] = (int32_t)(1e6 * player->atan2(hit.position.z - from.z, hit.position.x - from.x));
}

static void glide(zeno_step_player *player)
{
    player->rules.gravity /= 2.0f;
    player->carried.x += 3.0 * player->seconds * player->cos(player->yaw_degrees);
    player->carried.z += 3.0 * player->seconds * player->sin(player->yaw_degrees);
}

static void step(zeno_step_player *player)
{
    if (player->held & GROW) {
        player->rules.radius = 0.6f;
        player->rules.height = 2.6f;
        player->allowed_arrows = 0;
    } else if (player->held & CROUCH) {
        player->rules.height = 1.0f;
        player->rules.speed /= 3.0f;
    }
    if (player->held & HOOK)
        pull_on_hook(player);
    if (player->held & GLIDE && !player->grounded)
        glide(player);
    if (player->pressed & SHOOT)
        player->actions |= 1U << SHOT;
    dash(player);
    for (size_t i = 0; i < player->touching_count && player->grounded; i++) {
        player->launch = player->touching[i].vector;
        player->vars[PAD_TOUCHES] += player->touching[i].fields[0];
    }
}

const zeno_step ACROBATS_STEP = {ZENO_STEP_VERSION, "acrobats", "1", step, .parameters = {{"dash_speed", 11, 0, 50}}};

static void spawn(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    zeno_game_info info = game->get_info(game);
    zeno_game_place place;
    game->get_spawn(game, (uint32_t)(info.tick + player) % info.spawn_count, &place);
    game->spawn(game, player, place.position, place.yaw_degrees);
}

/* Each player brings a pad, which lies beside a spawn point. */
static void on_join(void *state, zeno_game *game, uint32_t player)
{
    spawn(state, game, player);
    game->set_team(game, player, 1 + player % 2);
    zeno_game_place place;
    game->get_spawn(game, player % game->get_info(game).spawn_count, &place);
    zeno_entity pad = zeno_entity_default();
    pad.shape = player % 2 == 0 ? ZENO_SHAPE_BOX : ZENO_SHAPE_SPHERE;
    pad.extent = (zeno_vec3){3.0, 0.5, 1.5};
    pad.position = (zeno_vec3){place.position.x + 2.0, place.position.y, place.position.z};
    pad.vector = (zeno_vec3){-0.1 * place.position.x, 7.0, -0.1 * place.position.z};
    pad.fields[0] = 1;
    pad.predicted = true;
    game->add_entity(game, &pad);
}

static void on_death(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    (void)killer;
    spawn(state, game, player);
}

static void on_action(void *state, zeno_game *game, const zeno_game_action *action)
{
    (void)state;
    zeno_game_query query = zeno_game_default_query();
    query.from = action->position;
    query.to = (zeno_game_xyz){query.from.x + 40.0 * action->direction.x, query.from.y + 40.0 * action->direction.y,
                               query.from.z + 40.0 * action->direction.z};
    query.radius = 0.5;
    query.ignored_player = action->player;
    zeno_game_contact contact = {.size = sizeof contact};
    if (action->action != SHOT || !game->sweep(game, &query, &contact))
        return;
    game->set_var(game, action->player, HITS, (int32_t)(1e6 * contact.distance));
    if (contact.player != ZENO_GAME_NOBODY)
        game->damage(game, contact.player, 30, action->player);
}

static void on_tick(void *state, zeno_game *game)
{
    (void)state;
    if (game->get_info(game).tick % TICKS_PER_PAD_CHANGE != 0)
        return;
    zeno_entity pad = {.size = sizeof pad};
    while (game->get_entity(game, game->next_entity(game, pad.id), &pad)) {
        pad.yaw_degrees += 17.0;
        pad.position.x += 0.01;
        pad.disabled = ++pad.fields[0] % 5 == 0;
        game->change_entity(game, &pad, 0.1 * (pad.fields[0] % 3));
    }
}

const zeno_mode ACROBATS_MODE = {ZENO_MODE_VERSION, "acrobats",      .join = on_join,
                                 .death = on_death, .tick = on_tick, .action = on_action};
