/* A stream of bits, least significant first, that either writes or reads. Each message has one function for both
 * directions: `value = zeno_code_...(stream, value)` writes the value and returns it, or ignores it and returns what it
 * read. After the first failure, which is sticky, reads give 0. What is read is always finite and within its bound. */
#ifndef ZENO_WIRE_STREAM_H
#define ZENO_WIRE_STREAM_H

#include "sim/ticks.h"
#include "sim/world/input.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct zeno_stream {
    uint8_t *target;       /* when writing */
    const uint8_t *source; /* when reading */
    size_t capacity_bytes;
    size_t position_bits;
    bool failed;
} zeno_stream;

zeno_stream zeno_stream_writer(uint8_t *target, size_t capacity);
zeno_stream zeno_stream_reader(const uint8_t *source, size_t size);

static inline bool zeno_stream_is_reading(const zeno_stream *stream)
{
    return stream->target == NULL;
}

/* The whole bytes written or read so far. */
static inline size_t zeno_stream_size(const zeno_stream *stream)
{
    return (stream->position_bits + 7) / 8;
}

/* Fails the stream unless the condition holds. */
static inline void zeno_stream_require(zeno_stream *stream, bool condition)
{
    stream->failed |= !condition;
}

/* Whether all went well and, when reading, no byte is left over. */
bool zeno_stream_finish(const zeno_stream *stream);

/* `count` is at most 32. */
uint32_t zeno_code_bits(zeno_stream *stream, uint32_t value, uint32_t count);
uint64_t zeno_code_word(zeno_stream *stream, uint64_t value);
bool zeno_code_flag(zeno_stream *stream, bool value);

/* Four bits at a time, each four followed by a flag for more. */
uint64_t zeno_code_number(zeno_stream *stream, uint64_t value, uint64_t most);
uint32_t zeno_code_count(zeno_stream *stream, uint32_t value, uint32_t most);
int32_t zeno_code_signed(zeno_stream *stream, int32_t value);

float zeno_code_float(zeno_stream *stream, float value);
double zeno_code_double(zeno_stream *stream, double value);
zeno_vector zeno_code_vector(zeno_stream *stream, zeno_vector value);
zeno_position zeno_code_position(zeno_stream *stream, zeno_position value);

/* A player's id or ZENO_NO_PLAYER. */
zeno_player_id zeno_code_player(zeno_stream *stream, zeno_player_id value);

/* A tick in full, as its low 16 bits for a reader who knows a tick near it, or as its distance from a tick that both
 * know. */
zeno_tick zeno_code_tick(zeno_stream *stream, zeno_tick value);
zeno_game_time zeno_code_game_time(zeno_stream *stream, zeno_game_time value);
zeno_tick zeno_code_tick_near(zeno_stream *stream, zeno_tick value, zeno_tick reference);
zeno_tick zeno_code_tick_from(zeno_stream *stream, zeno_tick value, zeno_tick base);

void zeno_code_bytes(zeno_stream *stream, uint8_t *bytes, size_t size);

/* Plain text (see base/text.h) of fewer than `capacity` bytes. */
void zeno_code_text(zeno_stream *stream, char *text, size_t capacity);

#endif
