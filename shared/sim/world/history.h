/* Where each player stood at the end of recent ticks, for judging arrows. An age counts ticks back from the newest.
 * Ticks on which everybody was frozen are left out, so that a freeze does not change what an arrow hits. */
#ifndef ZENO_SIM_WORLD_HISTORY_H
#define ZENO_SIM_WORLD_HISTORY_H

#include "sim/world/entity.h"

typedef struct zeno_history_sample {
    zeno_capsule_shape capsule;
    double
        travelled;  /* since the player arrived, in metres along each move's longest axis, plus any changes of height */
    uint32_t mount; /* the character's, or the one that it has just left */
    float mount_share;         /* how much that counts; see ZENO_BOARDING_SECONDS */
    zeno_vector feet_on_mount; /* in its frame */
} zeno_history_sample;

typedef struct zeno_history {
    zeno_history_sample *samples; /* `depth` rows of `player_capacity` */
    zeno_tick *ticks;             /* of each row */
    uint32_t player_capacity;
    uint32_t depth;
    uint32_t newest_row;
} zeno_history;

/* Holds a little over a second. Returns false when out of memory; the history must still be released. */
bool zeno_history_init(zeno_history *history, uint32_t player_capacity, uint32_t tick_rate, zeno_tick tick);
void zeno_history_release(zeno_history *history);

/* Starts a row, which zeno_history_record must then fill for each living player. That returns the sample, which
 * has no mount. */
void zeno_history_begin_tick(zeno_history *history, zeno_tick tick);
zeno_history_sample *zeno_history_record(zeno_history *history, zeno_player_id id, zeno_capsule_shape capsule);

/* Forgets the player's past: at every age they now have this capsule. */
void zeno_history_arrive(zeno_history *history, zeno_player_id id, zeno_capsule_shape capsule);

/* The age of the moment that lies `rewind` before tick `now`. Both are in ZENO_REWIND_STEPS. */
uint32_t zeno_history_age_of(const zeno_history *history, zeno_tick now, uint32_t rewind);

/* An age past the oldest row gives the oldest. */
uint32_t zeno_history_row(const zeno_history *history, uint32_t age_ticks);
const zeno_history_sample *zeno_history_at(const zeno_history *history, zeno_player_id id, uint32_t age_ticks);

#endif
