/* `direct` shots between the decks of GROUND_RANGE. The target runs from side to side, and each shot is led perfectly:
 * it is aimed where the shooter's client draws the target, plus the way that they will really go during the flight. */
#ifndef ZENO_TESTS_BENCH_SERVER_LONG_SHOTS_H
#define ZENO_TESTS_BENCH_SERVER_LONG_SHOTS_H

#include "bench/server/picture_watch.h"

typedef struct long_shots {
    rig_player *shooter; /* predicts */
    rig_player *target;
    bool is_firing;
    uint32_t shots;
    uint32_t hits;
} long_shots;

/* Puts the two on the decks. The rig's context is a picture watch, which must see a few seconds before the firing. */
void long_shots_start(long_shots *range);

#endif
