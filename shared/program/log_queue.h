/* A log that never makes its caller wait. A thread of its own does the writing; while the reader does not read, lines
 * past the queue's room are dropped, and their number is logged in their place. Any thread may log. */
#ifndef ZENO_PROGRAM_LOG_QUEUE_H
#define ZENO_PROGRAM_LOG_QUEUE_H

#include "base/error.h"
#include "base/log.h"

#include <stdint.h>

enum {
    ZENO_LOG_QUEUE_LINES = 512
};

typedef struct zeno_log_queue zeno_log_queue;

/* The descriptor stays the caller's. Debug lines are left out unless `verbose`. */
zeno_log_queue *zeno_log_queue_open(int descriptor, bool verbose, zeno_error *error);

/* Waits up to a second for what is queued to be written. Takes NULL too. */
void zeno_log_queue_close(zeno_log_queue *queue);

zeno_logger zeno_log_queue_logger(zeno_log_queue *queue);

/* For the lines logged from now on: objects of `time`, `level` and `message`, instead of text. */
void zeno_log_queue_use_json(zeno_log_queue *queue, bool as_json);

uint64_t zeno_log_queue_dropped(zeno_log_queue *queue);

#endif
