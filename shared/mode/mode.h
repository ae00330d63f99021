/* All that a game mode is written against. A mode is a table of callbacks. It reads the game through the functions
 * here and acts only by queueing commands, which take effect, in order, before the tick ends. */
#ifndef ZENO_MODE_MODE_H
#define ZENO_MODE_MODE_H

#include "sim/command.h"

typedef struct zeno_game zeno_game;

typedef struct zeno_hit {
    zeno_player_id victim;
    zeno_player_id shooter; /* ZENO_NO_PLAYER if they have left */
    uint8_t kind;           /* an index into the rules' arrows */
    zeno_position position;
    zeno_vector direction;
} zeno_hit;

/* Any callback may be NULL. `state` is what `create` returned. */
typedef struct zeno_mode {
    const char *name;

    /* Returns NULL when out of memory. */
    void *(*create)(zeno_game *game);
    void (*destroy)(void *state);

    /* A player joins dead, until a ZENO_COMMAND_RESPAWN. One who leaves is still present during the call. */
    void (*join)(void *state, zeno_game *game, zeno_player_id player);
    void (*leave)(void *state, zeno_game *game, zeno_player_id player);

    /* Once a tick, frozen or not, after the tick's hits, falls and deaths. */
    void (*tick)(void *state, zeno_game *game);

    /* Returns whether the hit counts. If so, the arrow's knockback and damage follow. The arrow ends either way. */
    bool (*hit)(void *state, zeno_game *game, const zeno_hit *hit);

    /* On each tick that a living player is 20 m below the map. */
    void (*fell)(void *state, zeno_game *game, zeno_player_id player);

    /* `killer` may be ZENO_NO_PLAYER. */
    void (*death)(void *state, zeno_game *game, zeno_player_id player, zeno_player_id killer);
} zeno_mode;

typedef struct zeno_player_view {
    bool present; /* if not, the rest is zero */
    bool alive;
    int32_t health;
    int32_t score;
    zeno_position position;
    zeno_vector velocity;
    float yaw_degrees;
    float pitch_degrees;
    uint8_t buttons;
} zeno_player_view;

typedef struct zeno_spawn_point {
    zeno_position position;
    float yaw_degrees;
} zeno_spawn_point;

typedef struct zeno_neighbour {
    zeno_player_id id;
    zeno_position position;
} zeno_neighbour;

/* The default mode. */
const zeno_mode *zeno_free_for_all(void);

const zeno_rules *zeno_game_rules(const zeno_game *game);
zeno_tick zeno_game_tick(const zeno_game *game);

/* The world's scaled time, which stands still in a freeze. */
zeno_game_time zeno_game_now(const zeno_game *game);

/* Every player's id is below this. */
uint32_t zeno_game_player_capacity(const zeno_game *game);
zeno_player_view zeno_game_player(const zeno_game *game, zeno_player_id player);

uint32_t zeno_game_spawn_count(const zeno_game *game);

/* An index past the last gives the origin. */
zeno_spawn_point zeno_game_spawn(const zeno_game *game, uint32_t index);

/* Lists up to `capacity` of the living players who are within `reach` of `center` along each axis, and returns how
 * many. A player whose respawn is queued counts as being there already. */
uint32_t zeno_game_find_players(zeno_game *game, zeno_position center, double reach, zeno_neighbour *found,
                                uint32_t capacity);

/* Returns false, and queues nothing, when the command is unsound, its player is absent or the queue is full. */
bool zeno_game_queue(zeno_game *game, const zeno_command *command);

#endif
