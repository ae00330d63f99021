/* A client that plays capture the flag through the public header alone. It runs from flag to flag along the map's
 * markers, dashes, crawls, takes the pads, changes class, and shoots at the nearest enemy that it can see. */
#ifndef ZENO_TESTS_EXAMPLES_RUNNER_H
#define ZENO_TESTS_EXAMPLES_RUNNER_H

#include "base/random.h"
#include "rig/rig.h"

typedef struct runner {
    zeno_random random;
    uint32_t route, stop;
    uint32_t ticks_to_stop;
    bool is_bound_for_red;
} runner;

/* A rig player's `before_tick`, with a zeroed runner as the player's context. */
void runner_play(rig_player *player);

#endif
