/* The CRC-32 of STUN and of gzip. */
#ifndef ZENO_TRANSPORT_WEBRTC_CRC32_H
#define ZENO_TRANSPORT_WEBRTC_CRC32_H

#include <stddef.h>
#include <stdint.h>

static inline uint32_t zeno_crc32(const uint8_t *bytes, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (size_t index = 0; index < size; index++) {
        crc ^= bytes[index];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

#endif
