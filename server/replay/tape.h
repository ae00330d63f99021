/* A chunk in the making: a stream of bits that grows as far as a chunk may. */
#ifndef ZENO_REPLAY_TAPE_H
#define ZENO_REPLAY_TAPE_H

#include "wire/stream.h"

typedef struct zeno_tape {
    zeno_stream stream;
} zeno_tape;

bool zeno_tape_init(zeno_tape *tape);
void zeno_tape_release(zeno_tape *tape);

/* Returns the stream with room for `size` more bytes, or else failed. */
zeno_stream *zeno_tape_reserve(zeno_tape *tape, size_t size);

#endif
