/* Steps a recorded match again from its inputs, commands and changes of entities, with no game mode, and compares the
 * hash of every tick. It reads the file once from start to end, in constant memory, and trusts none of it. */
#ifndef ZENO_REPLAY_VERIFIER_H
#define ZENO_REPLAY_VERIFIER_H

#include "recording/chunks.h"
#include "sim/world/world.h"

typedef enum zeno_verify_result {
    ZENO_VERIFY_VERIFIED,
    ZENO_VERIFY_CUT_SHORT, /* and verified as far as it goes */
    ZENO_VERIFY_DIFFERS,
    ZENO_VERIFY_OTHER_SIMULATION, /* or another step */
    ZENO_VERIFY_UNREADABLE,
} zeno_verify_result;

typedef struct zeno_verification {
    zeno_verify_result outcome;
    zeno_error why; /* unless it is verified */
    zeno_recording_header heading;
    uint64_t ticks;      /* that agree */
    zeno_tick last_tick; /* of those; if the outcome is that it differs, it does on the next */
} zeno_verification;

/* Sees the first world as it begins, and the world after each tick up to the first that differs. */
typedef void zeno_world_observer(void *context, const zeno_world *world);

/* Takes the file. The step and the observer may be NULL. */
zeno_verification zeno_verify_recording(FILE *file, const zeno_step *step, zeno_world_observer *observe, void *context);

#endif
