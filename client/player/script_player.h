/* Plays a script through a client's controls. A script for several players is played as the first of them, and what
 * only a server can do is left out. */
#ifndef ZENO_PLAYER_SCRIPT_PLAYER_H
#define ZENO_PLAYER_SCRIPT_PLAYER_H

#include "scenario/script.h"
#include "zeno/client.h"

typedef struct zeno_script_player {
    const zeno_script *script;
    zeno_player_id role;
    size_t next;
    zeno_client_controls controls;
    double turn_degrees; /* by movers, as far as it has been added to the yaw */
} zeno_script_player;

/* Warns of entries that will be left out. The script outlives the player. */
zeno_script_player zeno_script_player_make(const zeno_script *script);

/* Fails if the script names a skill or an arrow that the server does not have. */
bool zeno_script_player_check(const zeno_script_player *player, const zeno_client *client, zeno_error *error);

void zeno_script_player_act(zeno_script_player *player, zeno_client *client, uint64_t tick);
uint64_t zeno_script_player_last_tick(const zeno_script_player *player);

#endif
