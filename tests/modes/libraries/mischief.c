/* Takes every action on the world, at random and from every hook, and now and then with a bad argument. */
#include <zeno/mode.h>

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_OF_VERSION_2 = 18,
    ACTION_COUNT = 32,
    TICKS_BETWEEN_ACTIONS = 4,
    ODDS_OF_A_MISTAKE = 12,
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

static double spoil(uint64_t *seed, double value)
{
    static const double BAD[] = {(double)NAN, (double)INFINITY, -1e300};
    return draw(seed, ODDS_OF_A_MISTAKE) == 0 ? BAD[draw(seed, 3)] : value;
}

/* One past the last is nobody's. */
static uint32_t draw_player(uint64_t *seed, zeno_game *game)
{
    return draw(seed, game->get_info(game).player_count + 1);
}

/* Some of these ids are stale, and some were never given. */
static uint32_t draw_entity_id(uint64_t *seed, zeno_game *game)
{
    uint32_t id = game->next_entity(game, ZENO_NO_ENTITY);
    for (uint32_t steps = draw(seed, 8); steps > 0; steps--)
        id = game->next_entity(game, id);
    return draw(seed, ODDS_OF_A_MISTAKE) == 0 ? id - 0x10000 : id;
}

static zeno_entity draw_entity(uint64_t *seed, zeno_game *game)
{
    zeno_entity entity = zeno_entity_default();
    if (!game->get_entity(game, draw_entity_id(seed, game), &entity))
        entity = zeno_entity_default();
    zeno_game_xyz place = draw_xyz(seed);
    entity.position = entity.offset = (zeno_vec3){place.x, spoil(seed, place.y), place.z};
    entity.extent.x = spoil(seed, draw(seed, 8));
    entity.shape = (zeno_entity_shape)draw(seed, 2);
    entity.carrier = draw(seed, 4) == 0 ? draw_player(seed, game) : ZENO_NO_CARRIER;
    entity.predicted = draw(seed, 2) == 0;
    entity.disabled = draw(seed, 8) == 0;
    entity.fields[0] = (int32_t)game->get_property_number(game, entity.marker, "points", 1);
    entity.fields[1] = game->get_property(game, draw(seed, 2), NULL) != NULL;
    memset(entity.label, (int)draw(seed, 256), sizeof entity.label);
    return entity;
}

static void act_on_entities(uint64_t *seed, zeno_game *game, uint32_t action)
{
    zeno_entity entity = draw_entity(seed, game);
    if (action <= 1)
        game->add_entity(game, &entity);
    else if (action == 2)
        game->change_entity(game, &entity, spoil(seed, draw(seed, 3) / 2.0));
    else
        game->remove_entity(game, draw_entity_id(seed, game));
}

/* Each takes the place of the last of its name, so that they do not fill the field. */
static void add_mover_or_bubble(uint64_t *seed, zeno_game *game)
{
    static const char *const NAMES[] = {"bubble", "lift", "door", "ferry"};
    uint32_t choice = draw(seed, 4);
    game->remove_entity(game, game->find_entity(game, NAMES[choice]));
    zeno_entity entity = zeno_entity_default();
    memcpy(entity.name, NAMES[choice], strlen(NAMES[choice]));
    zeno_game_xyz place = draw_xyz(seed);
    entity.position = (zeno_vec3){place.x, place.y, place.z};
    entity.extent = (zeno_vec3){8, 0.5, 8};
    entity.bubble = choice == 0;
    entity.solid = !entity.bubble;
    entity.shape = entity.solid ? ZENO_SHAPE_BOX : ZENO_SHAPE_SPHERE;
    entity.open_to_teams = draw(seed, UINT32_MAX) & ~1U;
    entity.time_scale = spoil(seed, draw(seed, 3) / 4.0);
    entity.caster = draw_player(seed, game);
    entity.caster_exempt = draw(seed, 2) == 0;
    entity.seconds_until_start = spoil(seed, draw(seed, 2) / 2.0);
    entity.seconds_until_end = spoil(seed, 2);
    game->add_entity(game, &entity);
}

/* It moves the mover that the player stands on, if there is one. */
static void move_mover(uint64_t *seed, zeno_game *game, uint32_t player)
{
    zeno_path_point points[ZENO_MOST_PATH_POINTS + 1];
    uint32_t count = draw(seed, ZENO_MOST_PATH_POINTS + 2);
    double seconds = draw(seed, 2);
    for (uint32_t i = 0; i < count; i++) {
        zeno_game_xyz place = draw_xyz(seed);
        double yaw = draw(seed, 360);
        points[i] = (zeno_path_point){seconds, {place.x, place.y - 1, place.z}, yaw, draw(seed, 2) == 0};
        seconds += spoil(seed, 0.2 + draw(seed, 3));
    }
    zeno_game_player_details details = {.size = sizeof details};
    game->get_details(game, player, &details);
    uint32_t id = game->find_entity(game, draw(seed, 2) == 0 ? "lift" : "ferry");
    game->move_entity(game, details.mount != ZENO_NO_ENTITY ? details.mount : id, points, count, draw(seed, 2) == 0);
}

static void shoot_and_splash(uint64_t *seed, zeno_game *game, uint32_t player)
{
    zeno_game_player_details details = {.size = sizeof details};
    game->get_details(game, player, &details);
    zeno_game_query query = zeno_game_default_query();
    query.from = details.chest;
    query.to = draw_xyz(seed);
    query.radius = spoil(seed, draw(seed, 5));
    query.targets = draw(seed, 16);
    query.ignored_player = query.as_seen_by = player;
    zeno_game_contact contacts[3] = {{.size = draw(seed, ODDS_OF_A_MISTAKE) == 0 ? 0 : sizeof *contacts}};
    if (game->sweep(game, &query, contacts))
        game->damage(game, contacts->player, 10, player);
    for (size_t i = game->overlap(game, &query, contacts, 3); i > 0; i--)
        game->knock_back(game, contacts[i - 1].player, contacts[i - 1].normal, 0, player);
}

static void talk(uint64_t *seed, zeno_game *game, uint32_t player)
{
    char text[ZENO_GAME_MOST_TEXT_BYTES + 20] = "";
    for (uint32_t length = draw(seed, sizeof text); length > 0; length--)
        text[length - 1] = (char)(1 + draw(seed, 255));
    uint32_t to = draw(seed, 2) == 0 ? ZENO_GAME_EVERYBODY : draw_player(seed, game);
    game->set_status(game, to, text);
    game->say(game, player, to, draw(seed, ODDS_OF_A_MISTAKE) == 0 ? NULL : text);
}

static void act_as_version_2(uint64_t *seed, zeno_game *game, uint32_t action, uint32_t player)
{
    uint32_t number = draw(seed, 60);
    if (action <= 3)
        act_on_entities(seed, game, action);
    else if (action <= 5)
        game->set_var(game, player, number % (ZENO_STEP_VARS + 1), (int32_t)number);
    else if (action == 6)
        game->set_field_audience(game, player, number % (ZENO_GAME_PLAYER_FIELDS + 1),
                                 (zeno_game_audience)(number % 4));
    else if (action == 7)
        talk(seed, game, player);
    else if (action == 8)
        add_mover_or_bubble(seed, game);
    else if (action <= 11)
        move_mover(seed, game, player);
    else
        shoot_and_splash(seed, game, player);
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
    uint32_t player = draw_player(seed, game);
    uint32_t other = draw_player(seed, game);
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
        if (action >= FIRST_OF_VERSION_2)
            act_as_version_2(seed, game, action - FIRST_OF_VERSION_2, player);
        else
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

static void on_touch(void *seed, zeno_game *game, uint32_t player, uint32_t entity, bool is_new)
{
    if (is_new && draw(seed, 4) == 0)
        game->remove_entity(game, entity);
    else if (is_new)
        act_as_version_2(seed, game, draw(seed, ACTION_COUNT - FIRST_OF_VERSION_2), player);
}

static void on_impact(void *seed, zeno_game *game, const zeno_game_impact *impact)
{
    shoot_and_splash(seed, game, impact->shooter);
    if (impact->entity != ZENO_NO_ENTITY && draw(seed, 4) == 0)
        game->move_entity(game, impact->entity, NULL, 0, false);
}

static void on_crushed(void *seed, zeno_game *game, uint32_t player, uint32_t entity)
{
    uint32_t choice = draw(seed, 16);
    if (choice == 0)
        game->kill(game, player, ZENO_GAME_NOBODY);
    else if (choice == 1)
        game->remove_entity(game, entity);
    else if (choice == 2)
        act(seed, game);
}

static bool on_shoot(void *seed, zeno_game *game, uint32_t player, const char *arrow)
{
    return !on_cast(seed, game, player, arrow);
}

static void on_bot(void *seed, zeno_game *game, uint32_t player, zeno_game_input *input)
{
    (void)game;
    (void)player;
    input->buttons = draw(seed, UINT32_MAX);
    input->move.x = spoil(seed, 3 * input->move.x);
    if (draw(seed, ODDS_OF_A_MISTAKE) == 0)
        input->arrow = "rocket";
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
        .touch = on_touch,
        .impact = on_impact,
        .shoot = on_shoot,
        .bot = on_bot,
        .crushed = on_crushed,
    };
    return &MODE;
}
