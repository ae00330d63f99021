#include "replay/chunk_buffer.h"

#include "recording/chunks.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 1 << 16
};

bool zeno_chunk_buffer_init(zeno_stream *stream)
{
    *stream = zeno_stream_writer(malloc(FIRST_CAPACITY), FIRST_CAPACITY);
    return stream->target != NULL;
}

zeno_stream *zeno_chunk_buffer_reserve(zeno_stream *stream, size_t size)
{
    size_t capacity = stream->capacity_bytes;
    while (capacity < zeno_stream_size(stream) + size)
        capacity *= 2;
    if (capacity == stream->capacity_bytes)
        return stream;
    uint8_t *grown = capacity <= ZENO_CHUNK_MOST_BYTES ? realloc(stream->target, capacity) : NULL;
    zeno_stream_require(stream, grown != NULL);
    if (grown != NULL) {
        stream->target = grown;
        stream->capacity_bytes = capacity;
    }
    return stream;
}
