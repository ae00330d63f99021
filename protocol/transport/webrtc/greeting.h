/* What both ends of a WebRTC connection agree on, in a browser too. ISO C and libsodium only.
 *
 * The greeting is the server's first message on the reliable channel. It ties the DTLS certificate to the server's key,
 * and says whether the client was let in. A client is connected only once it has accepted one. */
#ifndef ZENO_TRANSPORT_WEBRTC_GREETING_H
#define ZENO_TRANSPORT_WEBRTC_GREETING_H

#include "transport/transport.h"

/* The server's ICE credentials are public. Security comes from DTLS. */
#define ZENO_ICE_UFRAG "zeno"
#define ZENO_ICE_PASSWORD "zenoicepasswordispublic0"

enum {
    ZENO_SCTP_PORT = 5000,
    ZENO_FINGERPRINT_BYTES = 32, /* SHA-256 of the server's DTLS certificate */
    ZENO_GREETING_VERSION = 1,
};

typedef enum zeno_greeting_verdict {
    ZENO_GREETING_ACCEPTED,
    ZENO_GREETING_NO_ROOM,
    ZENO_GREETING_TOO_MANY_CONNECTIONS,
    ZENO_GREETING_TOO_MANY_ATTEMPTS,
} zeno_greeting_verdict;

/* As it is sent. */
typedef struct zeno_greeting {
    uint8_t version;
    uint8_t verdict; /* not signed: DTLS protects it */
    uint8_t server_key[ZENO_SERVER_KEY_BYTES];
    uint8_t signature[64];
} zeno_greeting;

/* One that accepts. `secret_key` is the server's Ed25519 seed. */
zeno_greeting zeno_greeting_sign(const uint8_t secret_key[ZENO_SERVER_KEY_BYTES],
                                 const uint8_t fingerprint[ZENO_FINGERPRINT_BYTES]);

/* `fingerprint` is the one that DTLS verified, and `pinned_key` may be NULL. Returns whether the client is connected;
 * if not, `end` says why. `server_key` is set whenever the signature is good, even if another key was pinned. */
bool zeno_greeting_check(const uint8_t *message, size_t size, const uint8_t fingerprint[ZENO_FINGERPRINT_BYTES],
                         const uint8_t *pinned_key, uint8_t server_key[ZENO_SERVER_KEY_BYTES], zeno_link_end *end);

#endif
