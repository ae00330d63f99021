/* Takes every action on the world, at random and from every hook. */
#include <zeno/mode.h>

#include <stdlib.h>

enum {
    ACTION_COUNT = 18,
    TICKS_BETWEEN_ACTIONS = 6
};

static uint32_t draw(uint64_t *seed, uint32_t count)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % count;
}

static zeno_game_xyz draw_xyz(uint64_t *seed)
{
    double x = draw(seed, 2000) / 100.0 - 10.0;
    double y = draw(seed, 400) / 100.0;
    return (zeno_game_xyz){x, y, draw(seed, 2000) / 100.0 - 10.0};
}

static void act_on_match(uint64_t *seed, zeno_game *game, uint32_t action, uint32_t player)
{
    static const char *const SKILLS[] = {"freeze", "stop", "slow"};
    int32_t number = (int32_t)draw(seed, 100);
    if (action == 0)
        game->set_match_field(game, draw(seed, ZENO_GAME_MATCH_FIELDS), number);
    else if (action == 1)
        game->send(game, ZENO_GAME_EVERYBODY, &number, sizeof number);
    else if (action == 2 && number < 30)
        game->clear_arrows(game);
    else if (action == 3 && number < 15)
        game->restart_round(game);
    else if (action == 4 && number < 10)
        game->start_time_effect(game, SKILLS[number % 3], number % 2 == 0 ? player : ZENO_GAME_NOBODY);
}

static void act(uint64_t *seed, zeno_game *game)
{
    static const char *const ARROWS[] = {"lob", "homing", "direct"};
    uint32_t action = draw(seed, ACTION_COUNT);
    uint32_t player = draw(seed, game->get_info(game).player_count + 1);
    uint32_t other = draw(seed, game->get_info(game).player_count + 1);
    uint32_t number = draw(seed, 60);
    zeno_game_xyz here = draw_xyz(seed);
    zeno_game_xyz there = draw_xyz(seed);
    zeno_game_shot shot = {ARROWS[number % 3], number % 2 == 0 ? player : ZENO_GAME_NOBODY, here, there, other};
    switch (action) {
    case 5:
        game->damage(game, player, (int32_t)number, other);
        break;
    case 6:
        game->heal(game, player, (int32_t)number);
        break;
    case 7:
        game->kill(game, player, other);
        break;
    case 8:
        game->knock_back(game, player, here, number / 100.0, other);
        break;
    case 9:
        game->stun(game, player, number / 100.0);
        break;
    case 10:
        game->teleport(game, player, here, there);
        break;
    case 11:
        game->fire(game, &shot);
        break;
    case 12:
        game->spawn(game, player, here, number * 100.0);
        break;
    case 13:
        game->set_speed(game, player, number / 20.0);
        break;
    case 14:
        game->set_team(game, player, number);
        break;
    case 15:
        game->set_field(game, player, number % ZENO_GAME_PLAYER_FIELDS, (int32_t)number);
        break;
    case 16:
        game->set_score(game, player, (int32_t)number);
        break;
    case 17:
        game->add_score(game, player, (int32_t)number);
        break;
    default:
        act_on_match(seed, game, action, player);
    }
}

static void *on_create(zeno_game *game)
{
    uint64_t *seed = malloc(sizeof *seed);
    if (seed != NULL)
        *seed = (uint64_t)game->config_number(game, "seed", 1, 0, 1e9);
    game->set_match_field(game, 0, 1);
    return seed;
}

static void on_arrival(void *seed, zeno_game *game, uint32_t player)
{
    game->spawn(game, player, draw_xyz(seed), 0);
    act(seed, game);
}

static void on_death(void *seed, zeno_game *game, uint32_t player, uint32_t killer)
{
    (void)killer;
    on_arrival(seed, game, player);
}

static bool on_cast(void *seed, zeno_game *game, uint32_t player, const char *skill)
{
    (void)player;
    (void)skill;
    act(seed, game);
    return draw(seed, 4) == 0;
}

static bool on_hit(void *seed, zeno_game *game, const zeno_game_hit *hit)
{
    (void)hit;
    act(seed, game);
    return draw(seed, 2) == 0;
}

static void on_round(void *seed, zeno_game *game)
{
    act(seed, game);
}

static void on_tick(void *seed, zeno_game *game)
{
    if (draw(seed, TICKS_BETWEEN_ACTIONS) == 0)
        act(seed, game);
}

const zeno_mode *zeno_mode_entry(void)
{
    static const zeno_mode MODE = {
        .version = ZENO_MODE_VERSION,
        .name = "mischief",
        .create = on_create,
        .destroy = free,
        .join = on_arrival,
        .leave = on_arrival,
        .cast = on_cast,
        .hit = on_hit,
        .death = on_death,
        .round = on_round,
        .tick = on_tick,
    };
    return &MODE;
}
