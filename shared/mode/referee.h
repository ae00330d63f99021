/* Runs a game mode against a world: tells it what happened, and applies the commands that its actions queue. */
#ifndef ZENO_MODE_REFEREE_H
#define ZENO_MODE_REFEREE_H

#include "map/map.h"
#include "mode/free_for_all.h"
#include "settings/mode_config.h"
#include "sim/world/world.h"

typedef struct zeno_referee zeno_referee;

/* What a mode may need that a world does not have. Any callback may be NULL. */
typedef struct zeno_mode_host {
    void *context;

    /* Fills in a present player's `name`, `token_id` and `is_bot`. */
    void (*introduce)(void *context, zeno_player_id id, zeno_game_player *player);

    /* To all with ZENO_NO_PLAYER. */
    bool (*send)(void *context, zeno_player_id id, const void *bytes, size_t size);
    bool (*change_map)(void *context, const char *path);
    void (*log)(void *context, const char *line);
} zeno_mode_host;

/* All that these point to outlives the referee. */
typedef struct zeno_referee_options {
    const zeno_mode *mode;
    zeno_world *world;
    const zeno_map *map;
    uint32_t map_number;
    zeno_mode_config *config; /* optional */
    zeno_mode_host host;
} zeno_referee_options;

/* Fails for a mode of another version, and for one that refuses its config or the map. */
zeno_referee *zeno_referee_create(const zeno_referee_options *options, zeno_error *error);
void zeno_referee_destroy(zeno_referee *referee);

/* Call the first after zeno_world_add_player and the second before zeno_world_remove_player. They only queue, as do
 * the next three. */
void zeno_referee_join(zeno_referee *referee, zeno_player_id player);
void zeno_referee_leave(zeno_referee *referee, zeno_player_id player);

void zeno_referee_hear(zeno_referee *referee, zeno_player_id player, const void *bytes, size_t size);
void zeno_referee_map_failed(zeno_referee *referee, const char *reason);

/* Call before each zeno_world_step, with its inputs: marks the casts that the mode vetoes. */
void zeno_referee_vet(zeno_referee *referee, zeno_input *inputs);

/* Call once after each zeno_world_step. When it returns, every queued command has been applied. */
void zeno_referee_judge(zeno_referee *referee);

#endif
