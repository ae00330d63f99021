/* ICE's connectivity and consent checks: STUN binding requests and their answers (RFC 8445, 8489 and 7675). */
#ifndef ZENO_TRANSPORT_WEBRTC_STUN_H
#define ZENO_TRANSPORT_WEBRTC_STUN_H

#include "transport/address.h"

enum {
    ZENO_STUN_TRANSACTION_BYTES = 12,
    ZENO_STUN_UFRAG_BYTES = 8, /* of the native connecting end */
    ZENO_STUN_REQUEST_BYTES = 96,
    ZENO_STUN_RESPONSE_BYTES = 64,
};

/* It points into the datagram. */
typedef struct zeno_stun_request {
    const uint8_t *transaction;
    const uint8_t *ufrag; /* the sender's */
    size_t ufrag_size;
} zeno_stun_request;

/* By the first byte, as in RFC 7983. */
static inline bool zeno_is_stun(const uint8_t *datagram, size_t size)
{
    return size > 0 && datagram[0] <= 3;
}

/* True for a request to this server, with good integrity and fingerprint, that is no smaller than its response. */
bool zeno_stun_read_request(const uint8_t *datagram, size_t size, zeno_stun_request *request);
void zeno_stun_write_response(const zeno_stun_request *request, zeno_udp_address sender,
                              uint8_t response[ZENO_STUN_RESPONSE_BYTES]);

void zeno_stun_write_request(const uint8_t transaction[ZENO_STUN_TRANSACTION_BYTES],
                             const char ufrag[ZENO_STUN_UFRAG_BYTES], uint8_t request[ZENO_STUN_REQUEST_BYTES]);
bool zeno_stun_is_response(const uint8_t *datagram, size_t size,
                           const uint8_t transaction[ZENO_STUN_TRANSACTION_BYTES]);

#endif
