/* The handshake's datagrams, as docs/transport.md describes them. Every member is bytes, so a struct is its layout. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_MESSAGES_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_MESSAGES_H

#include "transport/address.h"

#include <string.h>

enum {
    ZENO_HANDSHAKE_VERSION = 2,
    ZENO_ECHO_BYTES = 8
};

/* How long either side waits for the other's next step before it drops the keys. */
#define ZENO_HANDSHAKE_STEP_LIMIT (4 * ZENO_SECOND)

typedef enum zeno_handshake_kind {
    ZENO_HANDSHAKE_OTHER_VERSION,
    ZENO_HANDSHAKE_HELLO,
    ZENO_HANDSHAKE_CHALLENGE,
    ZENO_HANDSHAKE_EXCHANGE,
    ZENO_HANDSHAKE_ACCEPT,
    ZENO_HANDSHAKE_NO_ROOM,
    ZENO_HANDSHAKE_TOO_MANY_CONNECTIONS,
    ZENO_HANDSHAKE_TOO_MANY_ATTEMPTS,
} zeno_handshake_kind;

typedef struct zeno_handshake_header {
    uint8_t mark[4];
    uint8_t version;
    uint8_t kind;
} zeno_handshake_header;

typedef struct zeno_cookie {
    uint8_t issued_ms[4];
    uint8_t hash[16];
} zeno_cookie;

/* A hello stops before the cookie. */
typedef struct zeno_handshake_request {
    zeno_handshake_header header;
    uint8_t client_key[32];
    zeno_cookie cookie;
    uint8_t offered_cipher; /* the client's best; every client has ChaCha20-Poly1305 too */
} zeno_handshake_request;

typedef struct zeno_acceptance {
    uint8_t exchange_key[32];
    uint8_t server_key[ZENO_SERVER_KEY_BYTES];
    uint8_t cipher;
    uint8_t signature[64];
} zeno_acceptance;

/* A refusal stops after the echo. */
typedef struct zeno_handshake_reply {
    zeno_handshake_header header;
    uint8_t echo[ZENO_ECHO_BYTES];
    union {
        zeno_cookie cookie;
        zeno_acceptance acceptance;
    };
} zeno_handshake_reply;

/* What the server signs. */
typedef struct zeno_transcript {
    zeno_handshake_header header;
    uint8_t client_key[32];
    uint8_t exchange_key[32];
    uint8_t server_key[ZENO_SERVER_KEY_BYTES];
    uint8_t offered_cipher;
    uint8_t cipher;
} zeno_transcript;

enum {
    ZENO_HELLO_BYTES = offsetof(zeno_handshake_request, cookie),
    ZENO_REFUSAL_BYTES = offsetof(zeno_handshake_reply, cookie),
    ZENO_CHALLENGE_BYTES = ZENO_REFUSAL_BYTES + sizeof(zeno_cookie),
};

_Static_assert(ZENO_CHALLENGE_BYTES <= ZENO_HELLO_BYTES, "an unproven address must not draw more than it sent");

static inline zeno_handshake_header zeno_handshake_header_of(zeno_handshake_kind kind)
{
    return (zeno_handshake_header){{0xFF, 0xFF, 'Z', 'N'}, ZENO_HANDSHAKE_VERSION, (uint8_t)kind};
}

static inline bool zeno_is_handshake(const uint8_t *datagram, size_t size)
{
    zeno_handshake_header header = zeno_handshake_header_of(ZENO_HANDSHAKE_HELLO);
    return size >= ZENO_REFUSAL_BYTES && memcmp(datagram, header.mark, sizeof header.mark) == 0;
}

static inline zeno_transcript zeno_transcript_of(const zeno_handshake_request *request,
                                                 const zeno_acceptance *acceptance)
{
    zeno_transcript transcript = {.header = zeno_handshake_header_of(ZENO_HANDSHAKE_ACCEPT),
                                  .offered_cipher = request->offered_cipher,
                                  .cipher = acceptance->cipher};
    memcpy(transcript.client_key, request->client_key, sizeof transcript.client_key);
    memcpy(transcript.exchange_key, acceptance->exchange_key, sizeof transcript.exchange_key);
    memcpy(transcript.server_key, acceptance->server_key, sizeof transcript.server_key);
    return transcript;
}

#endif
