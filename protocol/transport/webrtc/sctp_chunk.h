/* The chunks of an SCTP packet (RFC 9260), as far as the transport reads them itself. */
#ifndef ZENO_TRANSPORT_WEBRTC_SCTP_CHUNK_H
#define ZENO_TRANSPORT_WEBRTC_SCTP_CHUNK_H

#include "transport/webrtc/big_endian.h"

#include <stdbool.h>

enum {
    ZENO_SCTP_HEADER_BYTES = 12,
    ZENO_SCTP_CHUNK_HEADER_BYTES = 4,
    ZENO_SCTP_DATA_HEADER_BYTES = 16,
    ZENO_SCTP_SACK_HEADER_BYTES = 16,
    /* With the headers of DTLS, UDP and IP, this is under 1,280. */
    ZENO_SCTP_MOST_PACKET_BYTES = 1212,
};

/* The flags of a DATA chunk. */
enum {
    ZENO_SCTP_LAST_FRAGMENT = 1,
    ZENO_SCTP_FIRST_FRAGMENT = 2,
    ZENO_SCTP_WHOLE = ZENO_SCTP_FIRST_FRAGMENT | ZENO_SCTP_LAST_FRAGMENT,
    ZENO_SCTP_UNORDERED = 4,
};

typedef enum zeno_sctp_chunk_type {
    ZENO_SCTP_DATA = 0,
    ZENO_SCTP_INIT = 1,
    ZENO_SCTP_INIT_ACK = 2,
    ZENO_SCTP_SACK = 3,
    ZENO_SCTP_HEARTBEAT = 4,
    ZENO_SCTP_HEARTBEAT_ACK = 5,
    ZENO_SCTP_ABORT = 6,
    ZENO_SCTP_SHUTDOWN = 7,
    ZENO_SCTP_ERROR = 9,
    ZENO_SCTP_COOKIE_ECHO = 10,
    ZENO_SCTP_COOKIE_ACK = 11,
    ZENO_SCTP_RECONFIG = 130,
    ZENO_SCTP_FORWARD_TSN = 192,
} zeno_sctp_chunk_type;

typedef struct zeno_sctp_chunk {
    const uint8_t *bytes; /* with its header */
    size_t size;          /* without its padding */
    uint8_t type;
} zeno_sctp_chunk;

/* Reads the chunk at `*at`, and moves that past it. Returns false if no whole chunk is there. */
static inline bool zeno_sctp_next_chunk(const uint8_t *packet, size_t size, size_t *at, zeno_sctp_chunk *chunk)
{
    if (*at + ZENO_SCTP_CHUNK_HEADER_BYTES > size)
        return false;
    *chunk = (zeno_sctp_chunk){packet + *at, zeno_big_endian_read(packet + *at + 2, 2), packet[*at]};
    if (chunk->size < ZENO_SCTP_CHUNK_HEADER_BYTES || *at + chunk->size > size)
        return false;
    *at += (chunk->size + 3) / 4 * 4;
    return true;
}

/* Of a DATA chunk, or the one up to which a SACK acknowledges all. */
static inline uint32_t zeno_sctp_tsn(const zeno_sctp_chunk *chunk)
{
    return (uint32_t)zeno_big_endian_read(chunk->bytes + 4, 4);
}

static inline uint16_t zeno_sctp_stream(const zeno_sctp_chunk *data)
{
    return (uint16_t)zeno_big_endian_read(data->bytes + 8, 2);
}

#endif
