/* A connection's keys, and the two things done with them: sealing each message, and stamping each datagram with a
 * counter and a keyed hash. A datagram passes its check at most once. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_SEALING_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_SEALING_H

#include "transport/transport.h"

enum {
    ZENO_EXCHANGED_KEY_BYTES = 32,
    ZENO_SEAL_BYTES = 16,
    ZENO_STAMP_HASH_BYTES = 4,
    ZENO_STAMP_COUNTER_BYTES = 2,
    /* Stamping and checking write the whole counter where its short form goes. */
    ZENO_STAMP_ROOM_BYTES = 8,
    ZENO_REPLAY_WINDOW = 1024,
};

typedef enum zeno_cipher {
    ZENO_CIPHER_CHACHA20_POLY1305,
    ZENO_CIPHER_AES_256_GCM,
} zeno_cipher;

typedef struct zeno_direction_keys {
    uint8_t seal[32];
    uint8_t stamp[16];
} zeno_direction_keys;

typedef struct zeno_sealing {
    zeno_cipher cipher; /* the handshake sets it after the start */
    zeno_direction_keys outward;
    zeno_direction_keys inward;
    uint64_t datagrams_stamped;
    uint64_t newest_datagram;
    uint64_t seen[ZENO_REPLAY_WINDOW / 64];
} zeno_sealing;

/* AES-GCM if this processor has instructions for it. */
zeno_cipher zeno_sealing_best_cipher(void);

void zeno_sealing_start(zeno_sealing *sealing, const uint8_t inward[ZENO_EXCHANGED_KEY_BYTES],
                        const uint8_t outward[ZENO_EXCHANGED_KEY_BYTES]);

/* The counter nearest to `newest` that ends in these bits. */
uint64_t zeno_sealing_widen(uint64_t newest, uint16_t low_bits);

/* Writes `size` + ZENO_SEAL_BYTES bytes. */
void zeno_sealing_seal(const zeno_sealing *sealing, zeno_channel channel, uint64_t counter, const uint8_t *bytes,
                       size_t size, uint8_t *sealed);

/* In place; the message is the first `size` - ZENO_SEAL_BYTES bytes. */
bool zeno_sealing_open(const zeno_sealing *sealing, zeno_channel channel, uint64_t counter, uint8_t *sealed,
                       size_t size);

/* Fills in the hash at `hash_at` and appends the counter. Both need ZENO_STAMP_ROOM_BYTES after `size`. */
void zeno_sealing_stamp(zeno_sealing *sealing, uint8_t *datagram, size_t size, size_t hash_at);
bool zeno_sealing_check(zeno_sealing *sealing, uint8_t *datagram, size_t size, size_t hash_at);

/* Tells why a datagram of at least ZENO_STAMP_COUNTER_BYTES failed its check. */
bool zeno_sealing_is_replay(const zeno_sealing *sealing, const uint8_t *datagram, size_t size);

#endif
