/* Decides whom each receiver is not told of, when `hide_unseen` is on. A player is hidden only while a proof holds that
 * the receiver cannot see them before it next hears from the server. Spectators are told of everybody. */
#ifndef ZENO_MATCH_HIDING_H
#define ZENO_MATCH_HIDING_H

#include "match/input/inputs.h"
#include "match/replication/interest.h"
#include "wire/snapshot.h"

typedef struct zeno_hiding zeno_hiding;

/* Returns NULL if the setting is off. */
zeno_hiding *zeno_hiding_open(const zeno_inputs *inputs, zeno_tables *tables);
void zeno_hiding_end_world(zeno_hiding *hiding);

/* Starts a receiver that knows of nobody. */
void zeno_hiding_start(zeno_hiding *hiding, zeno_player_id id);

/* Call it as a player joins, before the mode hears of them. */
void zeno_hiding_add_player(zeno_hiding *hiding, zeno_player_id id);

/* Keeps a player from being hidden before the tick `until`, from one receiver or with ZENO_NO_PLAYER from all. */
void zeno_hiding_reveal(zeno_hiding *hiding, zeno_player_id id, zeno_player_id to, zeno_tick until);

/* Takes the target from each homing shot at a player who is hidden from the shooter, so that the world refuses it. */
void zeno_hiding_check_shots(const zeno_hiding *hiding, const zeno_world *world, zeno_input *inputs);

/* Call it once on each tick, after zeno_interest_update. */
void zeno_hiding_update(zeno_hiding *hiding, const zeno_interest *interest);

/* Sets who is hidden and who is revealed in the view, just before the receiver's events and snapshot. `ack_tick` is
 * that of the newest snapshot that it has acknowledged. */
void zeno_hiding_prepare(zeno_hiding *hiding, zeno_player_id id, zeno_tick ack_tick, zeno_view *view);

/* For the snapshot of the receiver that was last prepared. */
const zeno_hidden_ids *zeno_hiding_announcement(const zeno_hiding *hiding);

#endif
