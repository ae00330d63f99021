#include "replay/tape.h"

#include "recording/chunks.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 1 << 16
};

bool zeno_tape_init(zeno_tape *tape)
{
    tape->stream = zeno_stream_writer(malloc(FIRST_CAPACITY), FIRST_CAPACITY);
    return tape->stream.target != NULL;
}

void zeno_tape_release(zeno_tape *tape)
{
    free(tape->stream.target);
}

zeno_stream *zeno_tape_reserve(zeno_tape *tape, size_t size)
{
    zeno_stream *stream = &tape->stream;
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
