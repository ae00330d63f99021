/* Chooses whom each snapshot tells of. Near players are in every one. The others in view take turns, in the order of
 * their ids, each about every fifth snapshot if there is room. In a crowd only the nearest dozen count as near. The
 * work for one receiver has a bound, however many players there are and wherever they stand. */
#ifndef ZENO_MATCH_INTEREST_H
#define ZENO_MATCH_INTEREST_H

#include "match/replication/bit_set.h"
#include "match/replication/shedding.h"
#include "match/replication/spatial_grid.h"
#include "sim/world/world.h"

enum {
    ZENO_MOST_CHOSEN = 128,
    ZENO_MOST_REVEALED = 32,
};

/* A player comes into view at the view distance and leaves it this much further out, so nobody flickers at the edge. */
#define ZENO_LEAVE_FACTOR 1.05f

/* Where everybody is on this tick. */
typedef struct zeno_interest {
    float view_distance;
    uint32_t snapshot_rate;
    zeno_shedding shedding;
    const zeno_world *world;
    uint32_t id_limit; /* above every id in use */
    bool fine_is_filled;
    zeno_grid_entry entries[ZENO_MOST_PLAYER_IDS]; /* by id */
    zeno_spatial_grid coarse;
    zeno_spatial_grid fine;
} zeno_interest;

/* What is remembered for one receiver. Zeroed, it has seen nobody. */
typedef struct zeno_view {
    uint32_t next_turn;  /* an id */
    uint32_t near_turn;  /* counts snapshots */
    uint32_t crowd_size; /* an estimate */
    uint32_t scan_life;  /* snapshots until `in_view` is worked out again */
    uint32_t in_view_count;
    uint32_t hidden_count;
    uint32_t revealed_count;
    zeno_player_set in_view;

    /* Set by zeno_hiding_prepare before each snapshot, with their counts. */
    zeno_player_set hidden;                      /* nothing may be sent of them */
    zeno_player_id revealed[ZENO_MOST_REVEALED]; /* hidden until lately; this snapshot must have them */
} zeno_view;

typedef struct zeno_choice {
    uint32_t near_count; /* these come first */
    uint32_t count;
    uint32_t turn_period;
    zeno_player_id ids[ZENO_MOST_CHOSEN];
} zeno_choice;

/* Call once on each tick, before choosing. */
void zeno_interest_update(zeno_interest *interest, const zeno_world *world);

/* Chooses at most `room` players. */
void zeno_interest_choose(zeno_interest *interest, zeno_view *view, zeno_player_id receiver, uint32_t room,
                          zeno_choice *choice);

/* Starts a choice with at most `limit` of the nearest players. */
void zeno_interest_choose_nearest(zeno_interest *interest, const zeno_view *view, zeno_player_id receiver,
                                  uint32_t limit, zeno_choice *choice);

static inline bool zeno_view_hides(const zeno_view *view, uint32_t id)
{
    return view->hidden_count != 0 && zeno_bit_set_has(view->hidden.words, id);
}

static inline float zeno_distance_squared(zeno_vector a, zeno_vector b)
{
    zeno_vector between = zeno_vector_subtract(a, b);
    return zeno_vector_dot(between, between);
}

#endif
