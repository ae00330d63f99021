/* Compares each arrow's knockback on the server with what its victim's client expected when it first predicted that
 * tick. It takes the rig's and the players' `after_tick` and `context`. */
#ifndef ZENO_TESTS_BENCH_HIT_WATCH_H
#define ZENO_TESTS_BENCH_HIT_WATCH_H

#include "rig/rig.h"

typedef struct hit_counts {
    double all;
    double in_time; /* the client had a snapshot from after the shot */
    double exact;   /* of those: it applied the same knockback on the same tick */
    double false_hits;
} hit_counts;

typedef struct hit_watch hit_watch;

hit_watch *hit_watch_start(rig *match);
hit_counts hit_watch_end(hit_watch *watch);

#endif
