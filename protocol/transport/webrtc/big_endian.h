/* Fields of up to 8 bytes in network byte order, at any alignment. */
#ifndef ZENO_TRANSPORT_WEBRTC_BIG_ENDIAN_H
#define ZENO_TRANSPORT_WEBRTC_BIG_ENDIAN_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t zeno_big_endian_read(const uint8_t *field, size_t size)
{
    uint64_t value = 0;
    for (size_t index = 0; index < size; index++)
        value = value << 8 | field[index];
    return value;
}

static inline void zeno_big_endian_write(uint8_t *field, size_t size, uint64_t value)
{
    for (; size > 0; value >>= 8)
        field[--size] = (uint8_t)value;
}

#endif
