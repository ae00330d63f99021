/* A thread that saves whenever it is told of a change, so that the tick never waits for a disk. Changes that come while
 * it writes share its next save. After a failure it tries again each second. */
#ifndef ZENO_ACCESS_SAVE_THREAD_H
#define ZENO_ACCESS_SAVE_THREAD_H

#include "base/error.h"

typedef struct zeno_save_thread zeno_save_thread;

zeno_save_thread *zeno_save_thread_start(bool (*save)(void *context, zeno_error *error), void *context,
                                         zeno_error *error);

/* Saves what is left, and says why if it cannot. */
bool zeno_save_thread_stop(zeno_save_thread *saver, zeno_error *error);

void zeno_save_thread_note_change(zeno_save_thread *saver);

/* Waits up to 5 s for a save that covers every change so far, and gives its outcome. */
bool zeno_save_thread_await(zeno_save_thread *saver, zeno_error *error);

/* True once for each spell of failures. */
bool zeno_save_thread_take_failure(zeno_save_thread *saver, zeno_error *error);

#endif
