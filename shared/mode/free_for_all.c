/* It uses nothing but the public header, as a studio's mode does. */
#include "free_for_all.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* The spawn points that one tick may compare, shared among those who respawn on it. */
    COMPARISONS_PER_TICK = 512,
    LEAST_COMPARISONS = 4,
    MOST_NEIGHBOURS = 64,
    /* When this many in a row are all packed, the rest probably are too, and they cost the most to compare. */
    MOST_PACKED_COMPARISONS = 16,
};

typedef struct fighter {
    bool waiting; /* to be put on the map */
    bool has_home;
    int64_t respawn_time;
    zeno_game_place home; /* where they first stood */
    uint32_t attacker;
    int64_t attack_time;
} fighter;

typedef struct free_for_all {
    uint32_t max_players;
    uint32_t waiting_count;
    uint32_t next_spawn;
    fighter fighters[]; /* by id */
} free_for_all;

static int64_t duration_of(zeno_game *game, const char *rule)
{
    return game->duration(game, game->get_rule(game, rule));
}

static void set_waiting(free_for_all *match, uint32_t player, bool waiting)
{
    match->waiting_count = match->waiting_count - match->fighters[player].waiting + waiting;
    match->fighters[player].waiting = waiting;
}

/* Returns whether they are alive. */
static bool note_home(free_for_all *match, zeno_game *game, uint32_t player)
{
    fighter *record = &match->fighters[player];
    zeno_game_player view;
    game->get_player(game, player, &view);
    if (view.alive && !record->has_home) {
        record->home = (zeno_game_place){.position = view.position, .yaw_degrees = view.yaw_degrees};
        record->has_home = true;
    }
    return view.alive;
}

/* Each player adds more the nearer they are. `count` is how many were found. */
static double crowding_within(zeno_game *game, zeno_game_xyz place, double radius, size_t *count)
{
    zeno_game_neighbour found[MOST_NEIGHBOURS];
    *count = game->find_players(game, place, radius, found, MOST_NEIGHBOURS);
    double crowding = 0.0;
    for (size_t index = 0; index < *count; index++) {
        zeno_game_xyz at = found[index].position;
        zeno_game_xyz offset = {at.x - place.x, at.y - place.y, at.z - place.z};
        crowding += 1.0 / (1.0 + offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
    }
    return crowding;
}

/* The search widens while it finds nobody. Where there are too many to list, only the nearest tell places apart. */
static double crowding_at(zeno_game *game, zeno_game_xyz place)
{
    static const double NEAREST_METRES = 2.0;
    static const double REACH_METRES[] = {18.0, 72.0, 288.0};
    size_t count = 0;
    double crowding = crowding_within(game, place, REACH_METRES[0], &count);
    if (count == MOST_NEIGHBOURS)
        return MOST_NEIGHBOURS + crowding_within(game, place, NEAREST_METRES, &count);
    for (size_t step = 1; step < sizeof REACH_METRES / sizeof REACH_METRES[0] && count == 0; step++)
        crowding = crowding_within(game, place, REACH_METRES[step], &count);
    return crowding;
}

/* Ties go to the first after the last one chosen, so equally crowded spawn points take turns. */
static zeno_game_place choose_spawn(free_for_all *match, zeno_game *game, uint32_t player, uint32_t comparisons)
{
    uint32_t count = game->get_info(game).spawn_count;
    uint32_t first = match->next_spawn;
    zeno_game_place best = match->fighters[player].home;
    double least = HUGE_VAL;
    for (uint32_t step = 0; step < count && step < comparisons && least > 0.0; step++) {
        zeno_game_place spawn;
        game->get_spawn(game, (first + step) % count, &spawn);
        double crowding = crowding_at(game, spawn.position);
        if (crowding < least) {
            least = crowding;
            best = spawn;
            match->next_spawn = (first + step + 1) % count;
        }
        if (least >= MOST_NEIGHBOURS && step + 1 >= MOST_PACKED_COMPARISONS)
            break;
    }
    return best;
}

/* `sharers` is how many respawn on this tick. */
static void respawn(free_for_all *match, zeno_game *game, uint32_t player, uint32_t sharers)
{
    zeno_game_place spawn = choose_spawn(match, game, player, LEAST_COMPARISONS + COMPARISONS_PER_TICK / sharers);
    if (game->spawn(game, player, spawn.position, spawn.yaw_degrees))
        set_waiting(match, player, false);
}

static bool is_due(const free_for_all *match, uint32_t player, int64_t now)
{
    return match->fighters[player].waiting && match->fighters[player].respawn_time <= now;
}

/* Stops waiting for those whom somebody else has put on the map, and counts the rest whose time has come. */
static uint32_t count_due(free_for_all *match, zeno_game *game, int64_t now)
{
    uint32_t due = 0;
    for (uint32_t id = 0; id < match->max_players; id++) {
        if (match->fighters[id].waiting)
            set_waiting(match, id, !note_home(match, game, id));
        due += is_due(match, id, now);
    }
    return due;
}

static void on_tick(void *state, zeno_game *game)
{
    free_for_all *match = state;
    int64_t now = game->get_info(game).time;
    uint32_t due = match->waiting_count > 0 ? count_due(match, game, now) : 0;
    for (uint32_t id = 0; due > 0 && id < match->max_players; id++)
        if (is_due(match, id, now))
            respawn(match, game, id, due);
}

static void *on_create(zeno_game *game)
{
    uint32_t max_players = game->get_info(game).max_players;
    free_for_all *match = calloc(1, sizeof *match + max_players * sizeof(fighter));
    if (match == NULL)
        return game->fail(game, "out of memory");
    match->max_players = max_players;
    return match;
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    free_for_all *match = state;
    set_waiting(match, player, false);
    match->fighters[player] = (fighter){.attacker = ZENO_GAME_NOBODY};
    note_home(match, game, player);
    set_waiting(match, player, true);
}

static void on_leave(void *state, zeno_game *game, uint32_t player)
{
    (void)game;
    free_for_all *match = state;
    set_waiting(match, player, false);
    for (uint32_t id = 0; id < match->max_players; id++)
        if (match->fighters[id].attacker == player)
            match->fighters[id].attacker = ZENO_GAME_NOBODY;
}

static bool on_hit(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    fighter *victim = &((free_for_all *)state)->fighters[hit->victim];
    victim->attacker = hit->shooter;
    victim->attack_time = game->get_info(game).time;
    return true;
}

static void on_fell(void *state, zeno_game *game, uint32_t player)
{
    const fighter *victim = &((free_for_all *)state)->fighters[player];
    bool recent = game->get_info(game).time - victim->attack_time <= duration_of(game, "rules.match.kill_credit_time");
    game->kill(game, player, recent ? victim->attacker : ZENO_GAME_NOBODY);
}

static void on_crushed(void *state, zeno_game *game, uint32_t player, uint32_t entity)
{
    (void)entity;
    on_fell(state, game, player);
}

static void on_death(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    free_for_all *match = state;
    set_waiting(match, player, true);
    match->fighters[player].attacker = ZENO_GAME_NOBODY;
    match->fighters[player].respawn_time = game->get_info(game).time + duration_of(game, "rules.match.respawn_delay");
    if (killer != ZENO_GAME_NOBODY && killer != player)
        game->add_score(game, killer, 1);
}

const zeno_mode *zeno_free_for_all(void)
{
    static const zeno_mode MODE = {
        .version = ZENO_MODE_VERSION,
        .name = "free_for_all",
        .create = on_create,
        .destroy = free,
        .join = on_join,
        .leave = on_leave,
        .hit = on_hit,
        .fell = on_fell,
        .crushed = on_crushed,
        .death = on_death,
        .tick = on_tick,
        .hits = ZENO_GAME_HITS_ALL,
    };
    return &MODE;
}
