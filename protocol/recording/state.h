/* The state of a world between two ticks, with which a recording can start in the middle of a match. Its layout belongs
 * to a simulation version. */
#ifndef ZENO_RECORDING_STATE_H
#define ZENO_RECORDING_STATE_H

#include "sim/world/world.h"
#include "wire/stream.h"

size_t zeno_world_state_most_bytes(const zeno_world *world);

/* Covers all that a later step can read, apart from the outline and the entities. */
void zeno_world_state_write(zeno_stream *stream, const zeno_world *world);

/* Takes a new world with the same outline. Unless the stream fails, that world is then safe to step. */
void zeno_world_state_read(zeno_stream *stream, zeno_world *world);

#endif
