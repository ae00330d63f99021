/* Runs a file writer on a thread of its own, so that a slow disk never holds up a tick. What waits for the disk is
 * bounded. What the writer logs is passed on by the caller's thread. */
#ifndef ZENO_REPLAY_WRITE_QUEUE_H
#define ZENO_REPLAY_WRITE_QUEUE_H

#include "replay/file_writer.h"

typedef struct zeno_write_queue zeno_write_queue;

/* A chunk's bytes, which may be queued many times without another copy. */
typedef struct zeno_payload zeno_payload;

/* NULL when out of memory, which releasing and adding both allow for. */
zeno_payload *zeno_payload_copy(const void *bytes, size_t size);
void zeno_payload_release(zeno_payload *payload);

/* Copies the writer, and takes its descriptor even when it fails. Chunks are refused while more than
 * `most_waiting_bytes` wait, besides two maps. */
zeno_write_queue *zeno_write_queue_create(const zeno_file_writer *writer, size_t most_waiting_bytes, zeno_error *error);

bool zeno_write_queue_add(zeno_write_queue *queue, zeno_chunk_type type, zeno_payload *payload, zeno_error *error);

/* Passes on the writer's log. Returns false if the latest file is known to have failed. */
bool zeno_write_queue_poll(zeno_write_queue *queue);

/* Waits a few seconds at most for all to reach the disk, and logs it if not. The queue is gone afterwards. */
bool zeno_write_queue_close(zeno_write_queue *queue);

#endif
