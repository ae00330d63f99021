/* What is behind a mode's zeno_game, for the files of this folder only. Nothing that a mode passes in is trusted. */
#ifndef ZENO_MODE_GAME_H
#define ZENO_MODE_GAME_H

#include "base/printf_format.h"
#include "mode/neighbours.h"
#include "mode/runner.h"
#include "mode/touches.h"

enum {
    ZENO_MOST_LOGGED_REFUSALS = 64
};

struct zeno_mode_runner {
    zeno_game game; /* first, so that a mode's pointer to it is one to the runner */
    zeno_mode_runner_options options;
    void *state;
    zeno_neighbours neighbours;
    zeno_fair_play fair_play;
    bool has_started;
    bool is_in_message;       /* a client's message */
    zeno_error failure;       /* why `create` returned NULL */
    zeno_touch_list *touches; /* by id, as last reported */
    uint32_t step_faults;     /* those that have been logged */
    uint32_t refusal_count;
    char refusals[ZENO_MOST_LOGGED_REFUSALS][160];
};

static inline zeno_mode_runner *zeno_runner_of(zeno_game *game)
{
    return (zeno_mode_runner *)game;
}

static inline zeno_world *zeno_world_of(zeno_game *game)
{
    return zeno_runner_of(game)->options.world;
}

static inline uint32_t zeno_game_id_of(zeno_player_id id)
{
    return id == ZENO_NO_PLAYER ? ZENO_GAME_NOBODY : id;
}

/* A number that is too large becomes an id that nobody has. */
static inline zeno_player_id zeno_player_id_of(uint32_t id)
{
    if (id == ZENO_GAME_NOBODY)
        return ZENO_NO_PLAYER;
    return (zeno_player_id)(id < ZENO_MOST_PLAYER_IDS ? id : ZENO_MOST_PLAYER_IDS);
}

static inline zeno_game_xyz zeno_game_xyz_of_position(zeno_position position)
{
    return (zeno_game_xyz){position.x, position.y, position.z};
}

static inline zeno_game_xyz zeno_game_xyz_of_vector(zeno_vector vector)
{
    return (zeno_game_xyz){(double)vector.x, (double)vector.y, (double)vector.z};
}

static inline zeno_position zeno_position_of_game_xyz(zeno_game_xyz xyz)
{
    return (zeno_position){xyz.x, xyz.y, xyz.z};
}

/* Logs the line unless it has been logged before, so keep ids and values out of it. Returns false. */
ZENO_PRINTF(2, 3) bool zeno_game_refuse(zeno_game *game, const char *format, ...);

/* Fills in a struct of the mode's that starts with its size, as far as both reach. */
bool zeno_game_give(zeno_game *game, void *target, const void *value, size_t size);

/* Each fills in its part of the table. */
void zeno_game_offer_queries(zeno_game *game);
void zeno_game_offer_actions(zeno_game *game);
void zeno_game_offer_services(zeno_game *game);
void zeno_game_offer_entities(zeno_game *game);
void zeno_game_offer_sweeps(zeno_game *game);

#endif
