/* Team king of the hill. A team's clock runs while it is alone on the hill, and the first to fill it wins the round. */
#include <zeno/mode.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NO_TEAM,
    RED,
    BLUE
};
enum {
    HILL_X_CM,
    HILL_Z_CM,
    RED_SECONDS,
    BLUE_SECONDS,
    HOLDER,
    ROUND
}; /* the match fields that clients read */

static const char *const TEAM_NAMES[] = {"", "red", "blue"};

typedef struct member {
    uint32_t team;
    int64_t spawn_time; /* INT64_MAX while alive */
} member;

typedef struct contest {
    zeno_game_place hill;
    double radius;
    int64_t time_to_win, round_time; /* these and all other times are game time, so a freeze stops the clocks */
    int64_t round_start, last_time;
    int64_t held[3];
    uint32_t sizes[3];
    uint32_t next_spawn;
    int32_t round;
    member members[]; /* by id */
} contest;

static void say(zeno_game *game, uint32_t player, const char *text)
{
    game->send(game, player, text, strlen(text));
}

static void *on_create(zeno_game *game)
{
    contest setup = {.round_start = game->get_info(game).time, .round = 1};
    setup.radius = game->config_number(game, "radius", 5, 1, 100);
    setup.time_to_win = game->duration(game, game->config_number(game, "seconds_to_win", 60, 1, 3600));
    setup.round_time = game->duration(game, game->config_number(game, "round_seconds", 600, 1, 36000));
    const char *hill = game->config_text(game, "hill", "keep");
    if (!game->find_marker(game, hill, &setup.hill))
        return game->fail(game, "the map has no marker \"%s\"; name one as \"hill\" in the mode's config", hill);
    game->set_match_field(game, HILL_X_CM, (int32_t)(100 * setup.hill.position.x));
    game->set_match_field(game, HILL_Z_CM, (int32_t)(100 * setup.hill.position.z));

    contest *match = calloc(1, sizeof *match + game->get_info(game).max_players * sizeof(member));
    if (match == NULL)
        return game->fail(game, "out of memory");
    *match = setup;
    return match;
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    contest *match = state;
    uint32_t team = match->sizes[RED] <= match->sizes[BLUE] ? RED : BLUE;
    match->members[player] = (member){.team = team};
    match->sizes[team]++;
    game->set_team(game, player, team);
    say(game, player, team == RED ? "you are red" : "you are blue");
}

static void on_leave(void *state, zeno_game *game, uint32_t player)
{
    (void)game;
    contest *match = state;
    match->sizes[match->members[player].team]--;
    match->members[player].team = NO_TEAM;
}

static void on_message(void *state, zeno_game *game, uint32_t player, const void *bytes, size_t size)
{
    const contest *match = state;
    int64_t second = game->duration(game, 1);
    char text[64];
    snprintf(text, sizeof text, "red %d, blue %d", (int)(match->held[RED] / second), (int)(match->held[BLUE] / second));
    if (size == strlen("score") && memcmp(bytes, "score", size) == 0)
        say(game, player, text);
}

static bool on_hit(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)game;
    const contest *match = state;
    return hit->shooter == ZENO_GAME_NOBODY || match->members[hit->shooter].team != match->members[hit->victim].team;
}

static void on_death(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    int64_t delay = game->duration(game, game->get_rule(game, "rules.match.respawn_delay"));
    ((contest *)state)->members[player].spawn_time = game->get_info(game).time + delay;
    game->add_score(game, killer, 1);
}

static void on_round(void *state, zeno_game *game)
{
    contest *match = state;
    match->round++;
    match->round_start = game->get_info(game).time;
    match->held[RED] = match->held[BLUE] = 0;
    for (uint32_t id = 0; id < game->get_info(game).max_players; id++)
        match->members[id].spawn_time = 0;
}

/* Red takes turns at the spawn points west of the hill, and blue at those east of it. */
static bool spawn(contest *match, zeno_game *game, uint32_t player)
{
    uint32_t count = game->get_info(game).spawn_count;
    zeno_game_place place = match->hill;
    for (uint32_t tried = 0; tried < count; tried++) {
        game->get_spawn(game, match->next_spawn++ % count, &place);
        if ((place.position.x < match->hill.position.x) == (match->members[player].team == RED))
            break;
    }
    return game->spawn(game, player, place.position, place.yaw_degrees);
}

static uint32_t find_holder(const contest *match, zeno_game *game)
{
    zeno_game_neighbour found[256];
    size_t count = game->find_players(game, match->hill.position, match->radius, found, 256);
    uint32_t teams = 0;
    for (size_t i = 0; i < count; i++)
        teams |= match->members[found[i].player].team;
    return teams == (RED | BLUE) ? NO_TEAM : teams;
}

static void on_tick(void *state, zeno_game *game)
{
    contest *match = state;
    zeno_game_info info = game->get_info(game);
    for (uint32_t id = 0; id < info.max_players; id++)
        if (match->members[id].team != NO_TEAM && match->members[id].spawn_time <= info.time && spawn(match, game, id))
            match->members[id].spawn_time = INT64_MAX;

    uint32_t holder = find_holder(match, game);
    match->held[holder] += info.time - match->last_time;
    match->last_time = info.time;
    game->set_match_field(game, RED_SECONDS, (int32_t)(match->held[RED] / game->duration(game, 1)));
    game->set_match_field(game, BLUE_SECONDS, (int32_t)(match->held[BLUE] / game->duration(game, 1)));
    game->set_match_field(game, HOLDER, (int32_t)holder);
    game->set_match_field(game, ROUND, match->round);

    uint32_t leader = match->held[RED] > match->held[BLUE] ? RED : BLUE;
    if (match->held[leader] < match->time_to_win && info.time - match->round_start < match->round_time)
        return;
    char text[64] = "round over: a draw";
    if (match->held[RED] != match->held[BLUE])
        snprintf(text, sizeof text, "round over: %s wins", TEAM_NAMES[leader]);
    say(game, ZENO_GAME_EVERYBODY, text);
    game->log(game, "%s", text);
    game->restart_round(game);
}

const zeno_mode *zeno_mode_entry(void)
{
    static const zeno_mode MODE = {
        .version = ZENO_MODE_VERSION,
        .name = "king_of_the_hill",
        .create = on_create,
        .destroy = free,
        .join = on_join,
        .leave = on_leave,
        .message = on_message,
        .hit = on_hit,
        .death = on_death,
        .round = on_round,
        .tick = on_tick,
    };
    return &MODE;
}
