/* A chunk in the making: a stream of bits that grows as far as a chunk may. */
#ifndef ZENO_REPLAY_CHUNK_BUFFER_H
#define ZENO_REPLAY_CHUNK_BUFFER_H

#include "wire/stream.h"

/* The caller frees the stream's `target`. */
bool zeno_chunk_buffer_init(zeno_stream *stream);

/* Returns the stream with room for `size` more bytes, or else failed. */
zeno_stream *zeno_chunk_buffer_reserve(zeno_stream *stream, size_t size);

#endif
