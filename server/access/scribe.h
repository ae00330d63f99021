/* A thread that saves whenever it is told of a change, so that the tick never waits for a disk. Changes that come while
 * it writes share its next turn. After a failure it tries again each second. */
#ifndef ZENO_ACCESS_SCRIBE_H
#define ZENO_ACCESS_SCRIBE_H

#include "base/error.h"

typedef struct zeno_scribe zeno_scribe;

zeno_scribe *zeno_scribe_start(bool (*save)(void *context, zeno_error *error), void *context, zeno_error *error);

/* Saves what is left, and says why if it cannot. */
bool zeno_scribe_stop(zeno_scribe *scribe, zeno_error *error);

void zeno_scribe_note_change(zeno_scribe *scribe);

/* Waits up to 5 s for a turn that covers every change so far, and gives its outcome. */
bool zeno_scribe_await(zeno_scribe *scribe, zeno_error *error);

/* True once for each spell of failures. */
bool zeno_scribe_take_failure(zeno_scribe *scribe, zeno_error *error);

#endif
