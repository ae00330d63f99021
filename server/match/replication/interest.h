/* Chooses whom each snapshot tells of. If everybody in view fits, it is everybody. If not, near players and those by
 * the crosshair are in every one, and the others are followed: they are sent when their course has changed. In a crowd
 * only the nearest dozen count as near, those around them are followed, and the rest take turns. The work for one
 * receiver has a bound, however many players there are and wherever they stand. */
#ifndef ZENO_MATCH_INTEREST_H
#define ZENO_MATCH_INTEREST_H

#include "base/min_max.h"
#include "match/replication/following.h"
#include "match/replication/shedding.h"
#include "match/replication/spatial_grid.h"
#include "sim/world/world.h"
#include "wire/snapshot.h"

enum {
    ZENO_MOST_CHOSEN = 128,
    ZENO_MOST_REVEALED = 32,
    ZENO_NEAREST_COUNT = 12,
    ZENO_MOST_AIMED_AT = 4,
    ZENO_MOST_NEIGHBOURS = 384,
};

/* A player comes into view at the view distance and leaves it this much further out, so nobody flickers at the edge. */
#define ZENO_LEAVE_FACTOR 1.05f

/* Where everybody is on this tick. */
typedef struct zeno_interest {
    float view_distance;
    uint32_t snapshot_rate;
    uint32_t snapshot_bytes;
    uint32_t record_bytes;
    zeno_shedding shedding;
    const zeno_world *world;
    uint32_t id_limit; /* above every id in use */
    bool fine_is_filled;
    zeno_grid_entry entries[ZENO_MOST_PLAYER_IDS]; /* by id */
    zeno_spatial_grid coarse;
    zeno_spatial_grid fine;
    zeno_courses courses;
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
    bool sends_everybody;
    bool is_crowded;
    float crowd_reach; /* within which a crowd is followed */
    zeno_vector look;  /* at the last scan */
    uint32_t aimed_at_count;
    zeno_player_id aimed_at[ZENO_MOST_AIMED_AT];
    zeno_player_set in_view;
    zeno_following following;

    /* Set by zeno_hiding_prepare before each snapshot, with their counts. */
    zeno_player_set hidden;                      /* nothing may be sent of them */
    zeno_player_id revealed[ZENO_MOST_REVEALED]; /* hidden until lately; this snapshot must have them */
} zeno_view;

/* The near come first, then the followed, and then those whose turn it is. */
typedef struct zeno_choice {
    uint32_t near_count;
    uint32_t followed_count;
    uint32_t count;
    uint32_t turn_period;
    zeno_player_id ids[ZENO_MOST_CHOSEN + 1]; /* the last is written and not kept */
} zeno_choice;

typedef struct zeno_neighbours {
    uint32_t count;
    float distances_squared[ZENO_MOST_NEIGHBOURS];
    zeno_player_id ids[ZENO_MOST_NEIGHBOURS];
} zeno_neighbours;

/* Call once on each tick, before choosing. */
void zeno_interest_update(zeno_interest *interest, const zeno_world *world);

/* Chooses players whose records fit in `room_bytes`. The caller notes each followed one that it sends. */
void zeno_interest_choose(zeno_interest *interest, zeno_view *view, zeno_player_id receiver, uint32_t room_bytes,
                          zeno_choice *choice);

/* crowd.c. The same, in a crowd. */
void zeno_interest_choose_in_crowd(zeno_interest *interest, zeno_view *view, zeno_player_id receiver,
                                   uint32_t room_bytes, zeno_choice *choice);

/* nearest.c. Lists those within `reach`, which is at most 40 m. Returns false if it had to stop short. */
bool zeno_interest_find_neighbours(zeno_interest *interest, const zeno_view *view, zeno_player_id receiver, float reach,
                                   zeno_neighbours *found);

/* Starts a choice with at most `limit` of the nearest dozen. */
void zeno_interest_choose_nearest(zeno_interest *interest, const zeno_view *view, zeno_player_id receiver,
                                  uint32_t limit, zeno_choice *choice);

/* Lists the `limit` nearest of those within `reach`, in no order, and returns how many. */
uint32_t zeno_neighbours_pick(const zeno_neighbours *found, float reach, uint32_t limit, zeno_player_id *ids);

/* Finds the far players in view who are nearest to the receiver's crosshair. */
void zeno_interest_find_aimed_at(const zeno_interest *interest, zeno_view *view, zeno_player_id receiver);

/* How many near players there is room for. They may take three fifths of it. */
static inline uint32_t zeno_interest_near_room(const zeno_interest *interest, uint32_t room_bytes)
{
    uint32_t room = room_bytes / interest->record_bytes;
    return (ZENO_MIN(room, ZENO_MOST_CHOSEN) * 3 + 2) / 5;
}

static inline bool zeno_view_hides(const zeno_view *view, uint32_t id)
{
    return view->hidden_count != 0 && zeno_bit_set_has(view->hidden.words, id);
}

static inline float zeno_distance_squared(zeno_vector a, zeno_vector b)
{
    zeno_vector between = zeno_vector_subtract(a, b);
    return zeno_vector_dot(between, between);
}

static inline bool zeno_view_holds(const zeno_interest *interest, const zeno_view *view, uint32_t id,
                                   float distance_squared)
{
    if (zeno_view_hides(view, id))
        return false;
    float enter = interest->view_distance;
    float leave = enter * ZENO_LEAVE_FACTOR;
    /* No short cuts: whether a neighbour is in view is a coin toss, which a branch would keep getting wrong. */
    return ((unsigned)(distance_squared <= enter * enter) |
            ((unsigned)(distance_squared <= leave * leave) & (unsigned)zeno_bit_set_has(view->in_view.words, id))) != 0;
}

/* Snapshots in a round, if `served` of those who are `waiting` go in each. */
static inline uint32_t zeno_interest_turn_period(const zeno_interest *interest, uint32_t waiting, uint32_t served)
{
    uint32_t snapshots_in_round =
        ZENO_MAX((waiting + ZENO_MAX(served, 1) - 1) / ZENO_MAX(served, 1), ZENO_FAR_TURN_PERIOD);
    return ZENO_MIN(snapshots_in_round * (interest->shedding.skipped_snapshots + 1), ZENO_MOST_TURN_PERIOD);
}

#endif
