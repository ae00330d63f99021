/* The parts of DTLS 1.2 (RFC 6347) that are read before OpenSSL sees them, so that a stranger costs it nothing. */
#ifndef ZENO_TRANSPORT_WEBRTC_DTLS_RECORD_H
#define ZENO_TRANSPORT_WEBRTC_DTLS_RECORD_H

#include "transport/udp/handshake/messages.h"

enum {
    ZENO_DTLS_APPLICATION_DATA = 23,
    /* That is taken. Firefox fills an Ethernet frame with the first part of its hello. */
    ZENO_DTLS_MOST_DATAGRAM_BYTES = 1472,
    ZENO_DTLS_MOST_RECORDS = 8, /* in a datagram */
    ZENO_DTLS_RANDOM_BYTES = 32,
    ZENO_DTLS_VERIFY_REQUEST_BYTES = 28 + sizeof(zeno_cookie),
};

typedef struct zeno_dtls_record {
    const uint8_t *bytes; /* with its header */
    size_t size;
    uint8_t type;
    bool is_sealed;
    uint64_t sequence;
} zeno_dtls_record;

/* Returns how many there are, or 0 if anything in the datagram is not a record of the kinds that a peer needs. */
size_t zeno_dtls_split(const uint8_t *datagram, size_t size, zeno_dtls_record records[ZENO_DTLS_MOST_RECORDS]);

/* It points into the record. */
typedef struct zeno_dtls_hello {
    const uint8_t *random;
    const uint8_t *cookie;
    size_t cookie_size;
} zeno_dtls_hello;

/* True for a ClientHello, or for its first fragment: a browser's post-quantum key shares do not fit one datagram. */
bool zeno_dtls_read_hello(const zeno_dtls_record *record, zeno_dtls_hello *hello);

/* A HelloVerifyRequest, which is smaller than any hello. */
void zeno_dtls_write_verify_request(const zeno_dtls_record *hello, const zeno_cookie *cookie,
                                    uint8_t request[ZENO_DTLS_VERIFY_REQUEST_BYTES]);

#endif
