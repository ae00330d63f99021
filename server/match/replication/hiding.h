/* Decides whom each receiver is not told of, when `hide_unseen` is on. */
#ifndef ZENO_MATCH_HIDING_H
#define ZENO_MATCH_HIDING_H

#include "match/input/inputs.h"
#include "match/replication/interest.h"
#include "mode/runner.h"
#include "wire/snapshot.h"

typedef struct zeno_hiding zeno_hiding;

/* Returns NULL if the setting is off. */
zeno_hiding *zeno_hiding_open(const zeno_inputs *inputs, zeno_tables *tables);
void zeno_hiding_end_world(zeno_hiding *hiding);

/* Starts a receiver, whose view is zeroed. */
void zeno_hiding_start(zeno_hiding *hiding, zeno_player_id id, zeno_view *view);

/* Call it once on each tick, after zeno_interest_update. */
void zeno_hiding_update(zeno_hiding *hiding, const zeno_interest *interest, const zeno_mode_runner *runner);

/* Sets who is hidden and who is revealed in the view, just before the receiver's events and snapshot. `ack_tick` is
 * that of the newest snapshot that it has acknowledged. */
void zeno_hiding_prepare(zeno_hiding *hiding, zeno_player_id id, zeno_tick ack_tick, zeno_view *view);

/* For the snapshot of the receiver that was last prepared. */
const zeno_hidden_ids *zeno_hiding_announcement(const zeno_hiding *hiding);

#endif
