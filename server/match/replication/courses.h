/* Decides, once for each player and tick, whether the picture that clients draw from the player's last course has gone
 * wrong. If so the player gets a new course, and whoever follows them is due a record. */
#ifndef ZENO_MATCH_COURSES_H
#define ZENO_MATCH_COURSES_H

#include "match/replication/player_set.h"
#include "sim/world/world.h"
#include "wire/course.h"

enum {
    ZENO_COURSE_CHANGE_TICKS = 32
};

typedef struct zeno_tracked_course {
    /* As of the last tick. */
    zeno_position position;
    float yaw_degrees;
    zeno_time_scale scale;
    uint32_t mount;
    uint8_t arrivals;
    uint8_t flags;

    bool has_new_profile;      /* as everybody sees it. A profile travels only with a record. */
    uint8_t course_flags;      /* when the course was set */
    bool has_course;           /* or else they are due a record every few snapshots */
    uint16_t age_ticks;        /* of the course */
    uint16_t courseless_ticks; /* that must still pass before they may have one */
    zeno_course course;        /* as clients have it, moved on to the last tick */
    zeno_vector miss;          /* from there to the player */
    float yaw_miss_degrees;
    float course_pitch_degrees;
} zeno_tracked_course;

typedef struct zeno_courses {
    uint32_t packed[ZENO_MOST_PLAYER_IDS];             /* by id: what goes with a record of this tick */
    zeno_player_set changed[ZENO_COURSE_CHANGE_TICKS]; /* by tick, going round */
    zeno_tracked_course tracked[ZENO_MOST_PLAYER_IDS];
} zeno_courses;

/* Call once on each tick on which anybody is served. */
void zeno_courses_update(zeno_courses *courses, const zeno_world *world, uint32_t snapshot_rate);

#endif
