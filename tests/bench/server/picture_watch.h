/* Holds what a few clients of a rig hear and draw against where the server really had each player. */
#ifndef ZENO_TESTS_BENCH_SERVER_PICTURE_WATCH_H
#define ZENO_TESTS_BENCH_SERVER_PICTURE_WATCH_H

#include "base/histogram.h"
#include "rig/rig.h"

enum {
    MOST_PLAYERS = 1000,
    OBSERVERS = 8,
    REMEMBERED_TICKS = 1024,
    MOST_BANDS = 3,
};

typedef struct band_figures {
    uint64_t updates;
    zeno_tick gaps, longest_gap;
    double worst_error;
    double longest_step; /* of the drawn position, from one frame to the next */
    zeno_histogram drawn_millimetres;
    zeno_histogram yaw_centidegrees;
    zeno_histogram delay_ticks;
} band_figures;

/* Of one player, as one observer last heard of them and drew them. */
typedef struct last_heard {
    zeno_tick tick;
    uint32_t band; /* the farthest that they have been in since */
    uint32_t latest_band;
    bool was_drawn;
    uint8_t arrivals;
    zeno_position drawn;
} last_heard;

typedef struct true_pose {
    zeno_position position;
    float yaw_degrees;
} true_pose;

/* The bands end at 15, 30 and 50 m. In a crowd the first is the nearest dozen. */
typedef struct picture_watch {
    bool is_crowd;
    true_pose truth[REMEMBERED_TICKS][MOST_PLAYERS];
    last_heard heard[OBSERVERS][MOST_PLAYERS];
    band_figures bands[MOST_BANDS];
} picture_watch;

/* A rig's `after_tick` and `after_frame`, and an observer's `after_tick`. The rig's context is the watch. */
void picture_watch_remember(rig *match);
void picture_watch_note_steps(rig *match);
void picture_watch_observe(rig_player *observer);

/* At a fractional tick. */
true_pose picture_watch_truth(const picture_watch *self, uint32_t id, double tick);

#endif
