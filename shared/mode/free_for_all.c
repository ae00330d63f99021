/* The default mode: a point for each kill, and a respawn where it is quietest. It uses nothing but mode.h. */
#include "mode/mode.h"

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
    zeno_game_time respawn_time;
    zeno_spawn_point home; /* where they first stood */
    zeno_player_id attacker;
    zeno_game_time attack_time;
} fighter;

typedef struct free_for_all {
    uint32_t waiting_count;
    uint32_t next_spawn;
    fighter fighters[]; /* by id */
} free_for_all;

static zeno_game_time duration_of(const zeno_game *game, float seconds)
{
    return zeno_game_time_of(seconds, zeno_game_rules(game)->tick_rate);
}

static void set_waiting(free_for_all *match, zeno_player_id player, bool waiting)
{
    match->waiting_count = match->waiting_count - match->fighters[player].waiting + waiting;
    match->fighters[player].waiting = waiting;
}

static void note_home(fighter *record, zeno_player_view view)
{
    if (view.alive && !record->has_home) {
        record->home = (zeno_spawn_point){view.position, view.yaw_degrees};
        record->has_home = true;
    }
}

/* Each player adds more the nearer they are. `count` is how many were found. */
static double crowding_within(zeno_game *game, zeno_position place, double reach, uint32_t *count)
{
    zeno_neighbour found[MOST_NEIGHBOURS];
    *count = zeno_game_find_players(game, place, reach, found, MOST_NEIGHBOURS);
    double crowding = 0.0;
    for (uint32_t index = 0; index < *count; index++) {
        zeno_vector offset = zeno_position_offset(place, found[index].position);
        crowding += 1.0 / (1.0 + (double)zeno_vector_dot(offset, offset));
    }
    return crowding;
}

/* The search widens while it finds nobody. Where there are too many to list, only the very nearest tell places apart.
 */
static double crowding_at(zeno_game *game, zeno_position place)
{
    static const double NEAREST_METRES = 2.0;
    static const double REACH_METRES[] = {16.0, 64.0, 256.0};
    uint32_t count = 0;
    double crowding = crowding_within(game, place, REACH_METRES[0], &count);
    if (count == MOST_NEIGHBOURS)
        return MOST_NEIGHBOURS + crowding_within(game, place, NEAREST_METRES, &count);
    for (size_t step = 1; step < sizeof REACH_METRES / sizeof REACH_METRES[0] && count == 0; step++)
        crowding = crowding_within(game, place, REACH_METRES[step], &count);
    return crowding;
}

/* Ties go to the first after the last one chosen, so equally crowded spawn points take turns. */
static zeno_spawn_point choose_spawn(free_for_all *match, zeno_game *game, zeno_player_id player, uint32_t comparisons)
{
    uint32_t count = zeno_game_spawn_count(game);
    if (count == 0)
        return match->fighters[player].home;
    uint32_t best = match->next_spawn;
    double least = HUGE_VAL;
    for (uint32_t step = 0; step < count && step < comparisons && least > 0.0; step++) {
        uint32_t index = (match->next_spawn + step) % count;
        double crowding = crowding_at(game, zeno_game_spawn(game, index).position);
        if (crowding < least) {
            least = crowding;
            best = index;
        }
        if (least >= MOST_NEIGHBOURS && step + 1 >= MOST_PACKED_COMPARISONS)
            break;
    }
    match->next_spawn = (best + 1) % count;
    return zeno_game_spawn(game, best);
}

static void respawn(free_for_all *match, zeno_game *game, zeno_player_id player, uint32_t comparisons)
{
    zeno_spawn_point spawn = choose_spawn(match, game, player, comparisons);
    zeno_command command = {.type = ZENO_COMMAND_RESPAWN,
                            .player = player,
                            .source = ZENO_NO_PLAYER,
                            .amount = spawn.yaw_degrees,
                            .position = spawn.position};
    if (zeno_game_queue(game, &command))
        set_waiting(match, player, false);
}

static bool is_due(const free_for_all *match, zeno_player_id player, zeno_game_time now)
{
    return match->fighters[player].waiting && match->fighters[player].respawn_time <= now;
}

/* Stops waiting for those whom somebody else has put on the map, and counts the rest whose time has come. */
static uint32_t count_due(free_for_all *match, const zeno_game *game)
{
    uint32_t capacity = zeno_game_player_capacity(game);
    zeno_game_time now = zeno_game_now(game);
    uint32_t due = 0;
    for (uint32_t id = 0; id < capacity; id++) {
        if (!match->fighters[id].waiting)
            continue;
        zeno_player_view view = zeno_game_player(game, (zeno_player_id)id);
        note_home(&match->fighters[id], view);
        set_waiting(match, (zeno_player_id)id, !view.alive);
        due += is_due(match, (zeno_player_id)id, now);
    }
    return due;
}

static void on_tick(void *state, zeno_game *game)
{
    free_for_all *match = state;
    uint32_t due = match->waiting_count > 0 ? count_due(match, game) : 0;
    if (due == 0)
        return;
    uint32_t comparisons = LEAST_COMPARISONS + COMPARISONS_PER_TICK / due;
    zeno_game_time now = zeno_game_now(game);
    for (uint32_t id = 0; id < zeno_game_player_capacity(game); id++)
        if (is_due(match, (zeno_player_id)id, now))
            respawn(match, game, (zeno_player_id)id, comparisons);
}

static void *on_create(zeno_game *game)
{
    return calloc(1, sizeof(free_for_all) + zeno_game_player_capacity(game) * sizeof(fighter));
}

static void on_join(void *state, zeno_game *game, zeno_player_id player)
{
    free_for_all *match = state;
    set_waiting(match, player, false);
    match->fighters[player] = (fighter){.attacker = ZENO_NO_PLAYER};
    note_home(&match->fighters[player], zeno_game_player(game, player));
    set_waiting(match, player, true);
}

static void on_leave(void *state, zeno_game *game, zeno_player_id player)
{
    free_for_all *match = state;
    set_waiting(match, player, false);
    uint32_t capacity = zeno_game_player_capacity(game);
    for (uint32_t id = 0; id < capacity; id++)
        if (match->fighters[id].attacker == player)
            match->fighters[id].attacker = ZENO_NO_PLAYER;
}

static bool on_hit(void *state, zeno_game *game, const zeno_hit *hit)
{
    fighter *victim = &((free_for_all *)state)->fighters[hit->victim];
    victim->attacker = hit->shooter;
    victim->attack_time = zeno_game_now(game);
    return true;
}

static void on_fell(void *state, zeno_game *game, zeno_player_id player)
{
    const fighter *victim = &((free_for_all *)state)->fighters[player];
    bool recent = zeno_game_now(game) - victim->attack_time <=
                  duration_of(game, zeno_game_rules(game)->match.kill_credit_seconds);
    zeno_game_queue(game, &(zeno_command){.type = ZENO_COMMAND_KILL,
                                          .player = player,
                                          .source = recent ? victim->attacker : ZENO_NO_PLAYER});
}

static void on_death(void *state, zeno_game *game, zeno_player_id player, zeno_player_id killer)
{
    free_for_all *match = state;
    set_waiting(match, player, true);
    match->fighters[player].attacker = ZENO_NO_PLAYER;
    match->fighters[player].respawn_time =
        zeno_game_now(game) + duration_of(game, zeno_game_rules(game)->match.respawn_seconds);
    if (killer != ZENO_NO_PLAYER && killer != player)
        zeno_game_queue(
            game, &(zeno_command){.type = ZENO_COMMAND_ADD_SCORE, .player = killer, .source = player, .number = 1});
}

const zeno_mode *zeno_free_for_all(void)
{
    static const zeno_mode MODE = {
        .name = "free_for_all",
        .create = on_create,
        .destroy = free,
        .join = on_join,
        .leave = on_leave,
        .tick = on_tick,
        .hit = on_hit,
        .fell = on_fell,
        .death = on_death,
    };
    return &MODE;
}
