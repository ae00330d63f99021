/* The other players, drawn a little in the past, between two of their records or along the course of one. */
#ifndef ZENO_LIBRARY_REMOTES_H
#define ZENO_LIBRARY_REMOTES_H

#include "library/entities/store.h"
#include "library/timing/clock.h"
#include "library/timing/tick_rules.h"
#include "zeno/client.h"

enum {
    ZENO_REMOTE_SAMPLES = 16
};

#define ZENO_MOST_EXTRAPOLATION_SECONDS 0.15

typedef struct zeno_remote_sample {
    zeno_tick tick;
    zeno_record record;
    zeno_shown_body body;
    bool has_course;
    zeno_course course;

    /* If the sample before has a course: what that misses this one by, and for how many ticks before this one the miss
     * grew. Those of the position are in the player's game time. */
    zeno_vector miss;
    float yaw_miss_degrees;
    float level_miss_ticks, height_miss_ticks, yaw_miss_ticks;
} zeno_remote_sample;

/* An offset of the drawn position that shrinks steadily to nothing. */
typedef struct zeno_fade {
    zeno_vector offset;
    double start, ticks; /* in local ticks */
} zeno_fade;

typedef struct zeno_remote {
    zeno_profile profile;
    bool has_left;
    bool was_near;
    uint32_t sample_count; /* since they came into view; 0 while they are out of it */

    /* They are drawn `delay` ticks behind the view clock, which slides toward `delay_target` from when it was set. */
    double usual_gap;
    double delay;
    double delay_target;
    double delay_set_at;
    bool waits_for_turn; /* then the delay also grows while there is no record to move toward */

    zeno_fade error; /* what an extrapolation turned out to be wrong by */
    zeno_fade glide; /* from where they were drawn when their delay changed at a stroke */

    zeno_remote_sample samples[ZENO_REMOTE_SAMPLES];
} zeno_remote;

typedef struct zeno_remotes {
    const zeno_clock *clock;
    const zeno_tick_rules *tick_rules;
    const zeno_entity_store *entities;
    zeno_tick swept_tick;
    uint32_t count;
    zeno_player_id in_view[ZENO_MOST_PLAYER_IDS];
    zeno_remote *by_id[ZENO_MOST_PLAYER_IDS]; /* NULL until their first profile arrives */
} zeno_remotes;

/* Forgets every player and frees their memory. */
void zeno_remotes_clear(zeno_remotes *remotes);

/* Snapshots must come in order. Returns false when out of memory. */
bool zeno_remotes_receive(zeno_remotes *remotes, const zeno_snapshot *snapshot, const zeno_welcome *welcome,
                          zeno_client_statistics *statistics);
void zeno_remotes_receive_leave(zeno_remotes *remotes, zeno_player_id id, uint16_t generation);

/* NULL unless the player is in view. */
static inline const zeno_remote *zeno_remotes_find(const zeno_remotes *remotes, uint32_t id)
{
    const zeno_remote *remote = id < ZENO_MOST_PLAYER_IDS ? remotes->by_id[id] : NULL;
    return remote != NULL && remote->sample_count > 0 ? remote : NULL;
}

/* movers.c. Where a solid is at a fractional tick. Like the local player, it goes straight from each tick to the next.
 */
zeno_placement zeno_mover_placement(const zeno_remotes *remotes, const zeno_entity_state *state, double tick);

/* Takes a position and a yaw of an earlier tick along with a mover, to where that is drawn now. Does nothing if the
 * mover is not drawn. */
void zeno_mover_carry(const zeno_remotes *remotes, uint32_t id, zeno_tick tick, zeno_position *position,
                      float *yaw_degrees);

/* interpolation.c */
typedef struct zeno_pose {
    zeno_position position;
    zeno_vector velocity;
    float yaw_degrees;
    float pitch_degrees;
    const zeno_record *record; /* the one whose flags hold */
    const zeno_shown_body *body;
} zeno_pose;

static inline const zeno_remote_sample *zeno_remote_sample_back(const zeno_remote *remote, uint32_t age)
{
    return &remote->samples[(remote->sample_count - 1 - age) % ZENO_REMOTE_SAMPLES];
}

/* course.c. Where a sample's course leads at a fractional tick. `to` is the next sample, or NULL. */
zeno_pose zeno_course_pose(const zeno_remotes *remotes, const zeno_remote_sample *from, const zeno_remote_sample *to,
                           double tick);
void zeno_course_measure_miss(const zeno_remotes *remotes, const zeno_remote_sample *from, zeno_remote_sample *to);

double zeno_remote_delay(const zeno_remotes *remotes, const zeno_remote *remote);
double zeno_remote_drawn_tick(const zeno_remotes *remotes, const zeno_remote *remote);
zeno_pose zeno_remote_pose(const zeno_remotes *remotes, const zeno_remote *remote);

/* How far the server should rewind the other players for a shot from `from` at `target`, in ZENO_REWIND_STEPS a tick.
 */
uint32_t zeno_remotes_rewind(const zeno_remotes *remotes, zeno_position from, zeno_position target,
                             uint32_t target_player);

#endif
