/* A connection's keys, and the sealing of its datagrams. A sealed datagram is a header, the low bits of a counter, an
 * encrypted body and a tag that covers all three. It opens at most once. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_SEALING_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_SEALING_H

#include "transport/transport.h"

enum {
    ZENO_EXCHANGED_KEY_BYTES = 32,
    ZENO_SEALED_HEADER_BYTES = 2,
    ZENO_SEALED_COUNTER_BYTES = 2,
    ZENO_SEALED_BODY_AT = ZENO_SEALED_HEADER_BYTES + ZENO_SEALED_COUNTER_BYTES,
    ZENO_SEALED_TAG_BYTES = 16,
    ZENO_REPLAY_WINDOW = 1024,
};

typedef enum zeno_cipher {
    ZENO_CIPHER_CHACHA20_POLY1305,
    ZENO_CIPHER_AES_256_GCM,
} zeno_cipher;

typedef struct zeno_sealing {
    zeno_cipher cipher; /* the handshake sets it after the start */
    uint8_t outward_key[ZENO_EXCHANGED_KEY_BYTES];
    uint64_t last_sealed;
    uint8_t inward_key[ZENO_EXCHANGED_KEY_BYTES];
    uint64_t newest_opened;
    uint64_t seen[ZENO_REPLAY_WINDOW / 64];
} zeno_sealing;

/* AES-GCM if this processor has instructions for it. */
zeno_cipher zeno_sealing_best_cipher(void);

void zeno_sealing_start(zeno_sealing *sealing, const uint8_t inward[ZENO_EXCHANGED_KEY_BYTES],
                        const uint8_t outward[ZENO_EXCHANGED_KEY_BYTES]);

/* In place. `size` is where the body ends. Fills in the counter, appends the tag, and returns the new size. */
size_t zeno_sealing_seal(zeno_sealing *sealing, uint8_t *datagram, size_t size);

/* In place. Returns false, with the reason, if the datagram is too short, replayed or forged. */
bool zeno_sealing_open(zeno_sealing *sealing, uint8_t *datagram, size_t size, zeno_drop_reason *reason);

#endif
