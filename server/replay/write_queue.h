/* Writes a recording's chunks to a file from a thread of its own, so that a slow disk never holds up a tick. What waits
 * for the disk is bounded. After the first failure nothing more is taken, so the file is always a recording's start. */
#ifndef ZENO_REPLAY_WRITE_QUEUE_H
#define ZENO_REPLAY_WRITE_QUEUE_H

#include "recording/chunks.h"

typedef struct zeno_write_queue zeno_write_queue;

/* Takes the descriptor, even when it fails. Chunks are refused while more than `most_waiting_bytes` wait, besides two
 * maps. */
zeno_write_queue *zeno_write_queue_create(int descriptor, size_t most_waiting_bytes, zeno_error *error);

/* Copies the payload. Fails if this chunk or an earlier one cannot be written. */
bool zeno_write_queue_add(zeno_write_queue *queue, zeno_chunk_type type, const uint8_t *payload, size_t size,
                          zeno_error *error);

/* Waits a few seconds at most for all to reach the disk. The queue is gone afterwards. */
bool zeno_write_queue_close(zeno_write_queue *queue, zeno_error *error);

#endif
