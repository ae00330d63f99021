/* Records a rig's match in many files, and checks them against what really happened. There is one to a test. */
#ifndef ZENO_TESTS_REPLAY_SPLIT_MATCH_H
#define ZENO_TESTS_REPLAY_SPLIT_MATCH_H

#include "base/random.h"
#include "replay/recorder.h"
#include "rig/rig.h"

#define SPLIT_FOLDER "recordings/"

typedef struct split_match {
    zeno_recorder *recorder;
    zeno_random random;
    double chance; /* of a split after each tick */
    uint32_t errors_logged;
    char latest_error[512];

    /* How many files started with each of these under way. */
    uint32_t with_arrows, with_rewinds, with_effects, with_riders, with_bubbles, with_vars;
} split_match;

/* Sets the rig's observer. Of `recording`, only the splits and the limit are read. */
split_match *split_match_start(rig_options *options, zeno_recorder_options recording);

/* Splits once more and closes the recorder. The rig must not tick again. */
void split_match_finish(const rig *rig);

/* Expects each file to verify and play alone, and the files to hold each tick and event from `first_tick` on once.
 * Returns how many there are. */
size_t split_match_expect_whole(zeno_tick first_tick);

#endif
