/* The rules of fair play that hold under every game mode: who is owed a kill if a player leaves, what one who comes
 * back carries over, and spawn protection. It reads the world, and changes it only by commands. */
#ifndef ZENO_MODE_FAIR_PLAY_H
#define ZENO_MODE_FAIR_PLAY_H

#include "sim/world/world.h"

/* What leaving must not rid a player of. The times are the world's, so they run on while the player is away. */
typedef struct zeno_carryover {
    zeno_game_time spawn_time;
    int32_t health; /* the most that they come back with; 0 if they left dead */
    zeno_game_time arrows_ready[ZENO_MOST_ARROW_KINDS];
    zeno_tick skills_ready[ZENO_MOST_SKILLS];
} zeno_carryover;

typedef struct zeno_fair_play {
    zeno_world *world;
    struct zeno_fair_player *players; /* by id */
    uint32_t returning_count;
} zeno_fair_play;

/* Returns false when out of memory. */
bool zeno_fair_play_init(zeno_fair_play *fair, zeno_world *world);
void zeno_fair_play_release(zeno_fair_play *fair);

/* For a player who has come back, before the mode hears of their join. */
void zeno_fair_play_return(zeno_fair_play *fair, zeno_player_id id, const zeno_carryover *carryover);
void zeno_fair_play_leave(zeno_fair_play *fair, zeno_player_id id);
void zeno_fair_play_renumber(zeno_fair_play *fair, const zeno_kind_map *map);

/* Who gets a kill if this player leaves, having been silent for so long; or ZENO_NO_PLAYER. */
zeno_player_id zeno_fair_play_killer(const zeno_fair_play *fair, zeno_player_id id, float silent_seconds);

/* `is_killed` counts a death that is yet to be applied. */
zeno_carryover zeno_fair_play_carryover(const zeno_fair_play *fair, zeno_player_id id, bool is_killed);

/* The real time until the last of its waits ends, at full speed; 0 if all have. */
zeno_tick zeno_carryover_wait(const zeno_carryover *carryover, const zeno_world *world);

bool zeno_fair_play_protects(const zeno_fair_play *fair, zeno_player_id id);

/* Takes a mode's ZENO_COMMAND_RESPAWN for later, and returns true, if its player is back before their wait is over. */
bool zeno_fair_play_hold_spawn(zeno_fair_play *fair, const zeno_command *spawn);

/* For each tick, in this order: before the first commands are applied, for each event, and after the last commands. */
void zeno_fair_play_release_spawns(zeno_fair_play *fair);
void zeno_fair_play_note_event(zeno_fair_play *fair, const zeno_event *event);
void zeno_fair_play_end_tick(zeno_fair_play *fair);

#endif
