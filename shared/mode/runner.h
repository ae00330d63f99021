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

    /* To all with ZENO_NO_PLAYER. */
    bool (*send)(void *context, zeno_player_id id, const void *bytes, size_t size);
    bool (*change_map)(void *context, const char *path);
    void (*log)(void *context, const char *line);
} zeno_mode_host;

/* All that these point to outlives the runner. */
typedef struct zeno_mode_runner_options {
    const zeno_mode *mode;
    zeno_world *world;
    const zeno_map *map;
    uint32_t map_number;
    zeno_mode_config *config; /* optional */
    zeno_mode_host host;
} zeno_mode_runner_options;

/* Fails for a mode of another version, and for one that refuses its config or the map. */
zeno_mode_runner *zeno_mode_runner_create(const zeno_mode_runner_options *options, zeno_error *error);
void zeno_mode_runner_destroy(zeno_mode_runner *runner);

zeno_fair_play *zeno_mode_runner_fair_play(zeno_mode_runner *runner);

/* Call the first after zeno_world_add_player and the second before zeno_world_remove_player. They only queue, as do
 * the next three. */
void zeno_mode_runner_join(zeno_mode_runner *runner, zeno_player_id player);
void zeno_mode_runner_leave(zeno_mode_runner *runner, zeno_player_id player);

void zeno_mode_runner_receive(zeno_mode_runner *runner, zeno_player_id player, const void *bytes, size_t size);
void zeno_mode_runner_map_failed(zeno_mode_runner *runner, const char *reason);

/* Call before each zeno_world_step, with its inputs: marks the casts that the mode vetoes. */
void zeno_mode_runner_before_step(zeno_mode_runner *runner, zeno_input *inputs);

/* Call once after each zeno_world_step. When it returns, every queued command has been applied. */
void zeno_mode_runner_after_step(zeno_mode_runner *runner);

#endif
