/* Runs a game mode against a world: tells it what happened, and applies the commands that its actions queue. */
#ifndef ZENO_MODE_RUNNER_H
#define ZENO_MODE_RUNNER_H

#include "map/map.h"
#include "mode/fair_play.h"
#include "mode/free_for_all.h"
#include "settings/mode_config.h"
#include "sim/world/world.h"

typedef struct zeno_mode_runner zeno_mode_runner;

/* What a mode may need that a world does not have. Any callback may be NULL. */
typedef struct zeno_mode_host {
    void *context;

    /* Fills in a present player's `name`, `token_id` and `is_bot`. */
    void (*describe_player)(void *context, zeno_player_id id, zeno_game_player *player);

    /* `id` is any number, or ZENO_NO_PLAYER for all. */
    bool (*send)(void *context, zeno_player_id id, const void *bytes, size_t size);
    bool (*change_map)(void *context, const char *path);
    void (*log)(void *context, const char *line);
    void (*warn)(void *context, const char *line); /* of a fault in the mode or the step; each comes once */

    /* `to` is any number, or ZENO_NO_PLAYER for all, as `from` is for the game's own voice. The texts are plain, and
     * have at most ZENO_GAME_MOST_TEXT_BYTES. */
    bool (*set_status)(void *context, zeno_player_id to, const char *text);
    bool (*say)(void *context, zeno_player_id from, zeno_player_id to, const char *text);

    /* Both are present players, or `to` is ZENO_NO_PLAYER for all. `until` is the first tick that it does not hold. */
    void (*reveal)(void *context, zeno_player_id id, zeno_player_id to, zeno_tick until);
} zeno_mode_host;

/* All that these point to outlives the runner. */
typedef struct zeno_mode_runner_options {
    const zeno_mode *mode;
    zeno_world *world;
    const zeno_map *map;
    uint32_t map_number;
    uint32_t bot_count;       /* the server's own bots have the first ids */
    zeno_mode_config *config; /* optional */
    zeno_mode_host host;
} zeno_mode_runner_options;

/* Places the map's entities, and creates the mode. Fails for a mode of another version, and for one that refuses its
 * config or the map. */
zeno_mode_runner *zeno_mode_runner_create(const zeno_mode_runner_options *options, zeno_error *error);
void zeno_mode_runner_destroy(zeno_mode_runner *runner);

zeno_fair_play *zeno_mode_runner_fair_play(zeno_mode_runner *runner);

/* Call the first after zeno_world_add_player and the second before zeno_world_remove_player. They only queue, as do
 * the next four. */
void zeno_mode_runner_join(zeno_mode_runner *runner, zeno_player_id player);
void zeno_mode_runner_leave(zeno_mode_runner *runner, zeno_player_id player);

/* These two return false for a spectator's message, or for chat, that the mode has no hook for. */
bool zeno_mode_runner_receive(zeno_mode_runner *runner, const zeno_game_sender *sender, const void *bytes, size_t size);
bool zeno_mode_runner_chat(zeno_mode_runner *runner, const zeno_game_sender *sender, const char *text);

void zeno_mode_runner_map_failed(zeno_mode_runner *runner, const char *reason);

/* Whether the mode has declared which hits count; and if so, whether one on this player would count now. */
bool zeno_mode_runner_declares_hits(const zeno_mode_runner *runner);
bool zeno_mode_runner_expects_hit_to_count(const zeno_mode_runner *runner, zeno_player_id victim, bool by_teammate);

/* Call before each zeno_world_step, with its inputs: lets the mode play the bots, and marks what it vetoes. */
void zeno_mode_runner_before_step(zeno_mode_runner *runner, zeno_input *inputs);

/* Call once after each zeno_world_step. When it returns, every queued command has been applied. */
void zeno_mode_runner_after_step(zeno_mode_runner *runner);

#endif
