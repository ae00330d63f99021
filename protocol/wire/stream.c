#include "wire/stream.h"

#include "base/text.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied to and from the stream as they are");

/* Far beyond any map, and small enough that sums and squares of such numbers stay finite. */
#define MOST_MAGNITUDE 1e9
#define MOST_TICK (INT64_C(1) << 42)

zeno_stream zeno_stream_writer(uint8_t *target, size_t capacity)
{
    return (zeno_stream){.target = target, .capacity_bytes = capacity};
}

zeno_stream zeno_stream_reader(const uint8_t *source, size_t size)
{
    return (zeno_stream){.source = source, .capacity_bytes = size};
}

bool zeno_stream_finish(const zeno_stream *stream)
{
    return !stream->failed && (!zeno_stream_is_reading(stream) || zeno_stream_size(stream) == stream->capacity_bytes);
}

uint32_t zeno_code_bits(zeno_stream *stream, uint32_t value, uint32_t count)
{
    if (stream->failed || stream->position_bits + count > stream->capacity_bytes * 8) {
        stream->failed = true;
        return zeno_stream_is_reading(stream) ? 0 : value;
    }
    size_t byte = stream->position_bits / 8;
    size_t left = stream->capacity_bytes - byte;
    uint32_t shift = stream->position_bits % 8;
    uint64_t mask = (UINT64_C(1) << count) - 1;
    uint64_t word = 0;
    stream->position_bits += count;

    if (zeno_stream_is_reading(stream)) {
        if (left >= sizeof word)
            memcpy(&word, stream->source + byte, sizeof word);
        else
            memcpy(&word, stream->source + byte, left);
        return (uint32_t)((word >> shift) & mask);
    }
    if (shift > 0)
        word = stream->target[byte] & ((1U << shift) - 1);
    word |= (value & mask) << shift;
    if (left >= sizeof word)
        memcpy(stream->target + byte, &word, sizeof word);
    else
        memcpy(stream->target + byte, &word, left);
    return value;
}

uint64_t zeno_code_word(zeno_stream *stream, uint64_t value)
{
    uint64_t low = zeno_code_bits(stream, (uint32_t)value, 32);
    return low | (uint64_t)zeno_code_bits(stream, (uint32_t)(value >> 32), 32) << 32;
}

bool zeno_code_flag(zeno_stream *stream, bool value)
{
    return zeno_code_bits(stream, value, 1) != 0;
}

uint64_t zeno_code_number(zeno_stream *stream, uint64_t value, uint64_t most)
{
    uint64_t result = 0;
    bool more = true;
    for (uint32_t shift = 0; more && shift < 64; shift += 4) {
        uint64_t rest = value >> shift;
        uint32_t group = zeno_code_bits(stream, (uint32_t)(rest & 15) | (rest > 15 ? 16U : 0U), 5);
        result |= (uint64_t)(group & 15) << shift;
        more = group > 15;
    }
    zeno_stream_require(stream, !more && result <= most);
    return stream->failed && zeno_stream_is_reading(stream) ? 0 : result;
}

uint32_t zeno_code_count(zeno_stream *stream, uint32_t value, uint32_t most)
{
    return (uint32_t)zeno_code_number(stream, value, most);
}

int32_t zeno_code_signed(zeno_stream *stream, int32_t value)
{
    uint32_t folded = value < 0 ? ~(uint32_t)value * 2 + 1 : (uint32_t)value * 2;
    folded = zeno_code_count(stream, folded, UINT32_MAX);
    return folded % 2 == 1 ? -(int32_t)(folded / 2) - 1 : (int32_t)(folded / 2);
}

float zeno_code_float(zeno_stream *stream, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = zeno_code_flag(stream, bits != 0) ? zeno_code_bits(stream, bits, 32) : 0;
    memcpy(&value, &bits, sizeof value);
    zeno_stream_require(stream, fabs((double)value) <= MOST_MAGNITUDE);
    return stream->failed && zeno_stream_is_reading(stream) ? 0.0f : value;
}

double zeno_code_double(zeno_stream *stream, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = zeno_code_word(stream, bits);
    memcpy(&value, &bits, sizeof value);
    zeno_stream_require(stream, fabs(value) <= MOST_MAGNITUDE);
    return stream->failed && zeno_stream_is_reading(stream) ? 0.0 : value;
}

zeno_vector zeno_code_vector(zeno_stream *stream, zeno_vector value)
{
    value.x = zeno_code_float(stream, value.x);
    value.y = zeno_code_float(stream, value.y);
    value.z = zeno_code_float(stream, value.z);
    return value;
}

zeno_position zeno_code_position(zeno_stream *stream, zeno_position value)
{
    value.x = zeno_code_double(stream, value.x);
    value.y = zeno_code_double(stream, value.y);
    value.z = zeno_code_double(stream, value.z);
    return value;
}

zeno_player_id zeno_code_player(zeno_stream *stream, zeno_player_id value)
{
    _Static_assert(ZENO_MOST_PLAYER_IDS == 1 << 12, "an id takes 12 bits");
    if (!zeno_code_flag(stream, value != ZENO_NO_PLAYER))
        return ZENO_NO_PLAYER;
    return (zeno_player_id)zeno_code_bits(stream, value, 12);
}

zeno_tick zeno_code_tick(zeno_stream *stream, zeno_tick value)
{
    return (zeno_tick)zeno_code_number(stream, (uint64_t)value, MOST_TICK);
}

/* Mostly whole ticks. */
zeno_game_time zeno_code_game_time(zeno_stream *stream, zeno_game_time value)
{
    zeno_tick ticks = (zeno_tick)zeno_code_number(stream, (uint64_t)(value / ZENO_FULL_SPEED), UINT64_C(1) << 40);
    return ticks * ZENO_FULL_SPEED + zeno_code_count(stream, (uint32_t)(value % ZENO_FULL_SPEED), ZENO_FULL_SPEED - 1);
}

zeno_tick zeno_code_tick_near(zeno_stream *stream, zeno_tick value, zeno_tick reference)
{
    uint32_t low = zeno_code_bits(stream, (uint32_t)value & 0xFFFF, 16);
    if (!zeno_stream_is_reading(stream))
        return value;
    zeno_tick ahead = (low - (uint32_t)reference) & 0xFFFF;
    return reference + (ahead < 0x8000 ? ahead : ahead - 0x10000);
}

zeno_tick zeno_code_tick_from(zeno_stream *stream, zeno_tick value, zeno_tick base)
{
    zeno_tick distance = value - base;
    distance = distance < -INT32_MAX ? -INT32_MAX : distance > INT32_MAX ? INT32_MAX : distance;
    return base + zeno_code_signed(stream, (int32_t)distance);
}

void zeno_code_bytes(zeno_stream *stream, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)zeno_code_bits(stream, bytes[i], 8);
}

void zeno_code_text(zeno_stream *stream, char *text, size_t capacity)
{
    bool reading = zeno_stream_is_reading(stream);
    size_t length = (size_t)zeno_code_number(stream, reading ? 0 : strlen(text), capacity - 1);
    zeno_code_bytes(stream, (uint8_t *)text, length);
    if (!reading)
        return;
    zeno_stream_require(stream, zeno_text_is_plain(text, length));
    text[stream->failed ? 0 : length] = '\0';
}
