/* The local player's body, from the last tick that the server confirmed to the newest that has been predicted. */
#ifndef ZENO_LIBRARY_PREDICTION_H
#define ZENO_LIBRARY_PREDICTION_H

#include "base/duration.h"
#include "library/schedule.h"
#include "zeno/client.h"

/* One tick: what it was stepped with, and the result. */
typedef struct zeno_moment {
    zeno_packed_input input;
    bool jump;
    zeno_time_scale scale;
    uint32_t rules_revision;
    double clock_offset;
    zeno_nanoseconds sent_at;
    zeno_body body;
} zeno_moment;

typedef struct zeno_prediction {
    const zeno_schedule *schedule;
    zeno_player_id player;
    zeno_tick verified_tick; /* its moment holds the server's own body and scale */
    zeno_tick tick;
    zeno_tick input_tick; /* the newest that had an input of the player's own */
    bool awaits_body;     /* a mismatch could not be reproduced, and has been counted */
    uint32_t capacity;    /* a power of two */
    zeno_moment *moments;
    zeno_move_cache cache;
} zeno_prediction;

typedef struct zeno_verdict {
    bool corrected; /* count one correction */
    zeno_correction_cause cause;
    bool diverged; /* `replayed` is what the journal led to, and the snapshot's body is what the server had */
    zeno_body replayed;
    zeno_tick from_tick; /* the verified tick that the replay began after, with its body and scale */
    zeno_body from_body;
    zeno_time_scale from_scale;
} zeno_verdict;

/* What one tick was really stepped with. */
typedef struct zeno_true_step {
    zeno_packed_move move;
    bool jump;
    zeno_time_scale scale;
} zeno_true_step;

static inline zeno_moment *zeno_prediction_at(const zeno_prediction *prediction, zeno_tick tick)
{
    return &prediction->moments[(uint64_t)tick & (prediction->capacity - 1)];
}

/* The first tick that there is no room to predict. */
static inline zeno_tick zeno_prediction_ceiling(const zeno_prediction *prediction)
{
    return prediction->verified_tick + prediction->capacity - 1;
}

/* Forgets all, and takes the body from a snapshot that has one. */
void zeno_prediction_restart(zeno_prediction *prediction, const zeno_snapshot_head *head);

/* Adds the next tick, with the last one's body. zeno_prediction_step then steps it. */
zeno_moment *zeno_prediction_add(zeno_prediction *prediction, zeno_packed_input input, bool jump);

/* Adds the next tick with no input, and so with what the server will have stand in. */
void zeno_prediction_add_stand_in(zeno_prediction *prediction);
zeno_move_outcome zeno_prediction_step(zeno_prediction *prediction, zeno_tick tick);

/* Checks the prediction against a snapshot that is newer than the verified tick, and mends it. */
zeno_verdict zeno_prediction_reconcile(zeno_prediction *prediction, const zeno_snapshot_head *head);

/* attribution.c. `earlier_scale` is that of the tick before. */
zeno_true_step zeno_journal_true_step(const zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_tick tick,
                                      zeno_time_scale earlier_scale);

/* Steps from the verified tick to the snapshot's as its journal says that the server did. Returns the cause of the
 * entry from which on the result differs from the prediction. */
zeno_correction_cause zeno_journal_replay(zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_body *body);

#endif
