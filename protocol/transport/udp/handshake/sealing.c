#include "transport/udp/handshake/sealing.h"

#include <sodium.h>
#include <string.h>

enum {
    NONCE_BYTES = crypto_aead_chacha20poly1305_ietf_NPUBBYTES
};

_Static_assert(NONCE_BYTES == crypto_aead_aes256gcm_NPUBBYTES && ZENO_SEALED_TAG_BYTES == crypto_aead_aes256gcm_ABYTES,
               "both ciphers must fit one layout");

zeno_cipher zeno_sealing_best_cipher(void)
{
    return crypto_aead_aes256gcm_is_available() ? ZENO_CIPHER_AES_256_GCM : ZENO_CIPHER_CHACHA20_POLY1305;
}

void zeno_sealing_start(zeno_sealing *sealing, const uint8_t inward[ZENO_EXCHANGED_KEY_BYTES],
                        const uint8_t outward[ZENO_EXCHANGED_KEY_BYTES])
{
    *sealing = (zeno_sealing){0};
    memcpy(sealing->inward_key, inward, sizeof sealing->inward_key);
    memcpy(sealing->outward_key, outward, sizeof sealing->outward_key);
}

static void write_nonce(uint8_t nonce[NONCE_BYTES], uint64_t counter)
{
    for (size_t index = 0; index < NONCE_BYTES; index++)
        nonce[index] = (uint8_t)(index < sizeof counter ? counter >> (8 * index) : 0);
}

size_t zeno_sealing_seal(zeno_sealing *sealing, uint8_t *datagram, size_t size)
{
    uint8_t nonce[NONCE_BYTES];
    write_nonce(nonce, ++sealing->last_sealed);
    memcpy(datagram + ZENO_SEALED_HEADER_BYTES, nonce, ZENO_SEALED_COUNTER_BYTES);
    uint8_t *body = datagram + ZENO_SEALED_BODY_AT;
    (sealing->cipher == ZENO_CIPHER_AES_256_GCM
         ? crypto_aead_aes256gcm_encrypt
         : crypto_aead_chacha20poly1305_ietf_encrypt)(body, NULL, body, size - ZENO_SEALED_BODY_AT, datagram,
                                                      ZENO_SEALED_HEADER_BYTES, NULL, nonce, sealing->outward_key);
    return size + ZENO_SEALED_TAG_BYTES;
}

static bool decrypt(const zeno_sealing *sealing, uint8_t *datagram, size_t size, uint64_t counter)
{
    uint8_t nonce[NONCE_BYTES];
    write_nonce(nonce, counter);
    uint8_t *body = datagram + ZENO_SEALED_BODY_AT;
    return (sealing->cipher == ZENO_CIPHER_AES_256_GCM ? crypto_aead_aes256gcm_decrypt
                                                       : crypto_aead_chacha20poly1305_ietf_decrypt)(
               body, NULL, NULL, body, size - ZENO_SEALED_BODY_AT, datagram, ZENO_SEALED_HEADER_BYTES, nonce,
               sealing->inward_key) == 0;
}

static size_t word_of(uint64_t counter)
{
    return counter % ZENO_REPLAY_WINDOW / 64;
}

static uint64_t bit_of(uint64_t counter)
{
    return UINT64_C(1) << (counter % 64);
}

static bool is_fresh(const zeno_sealing *sealing, uint64_t counter)
{
    return counter > sealing->newest_opened || (sealing->newest_opened - counter < ZENO_REPLAY_WINDOW &&
                                                !(sealing->seen[word_of(counter)] & bit_of(counter)));
}

static void remember(zeno_sealing *sealing, uint64_t counter)
{
    uint64_t newest = sealing->newest_opened;
    for (uint64_t skipped = newest + 1; skipped < counter && skipped <= newest + ZENO_REPLAY_WINDOW; skipped++)
        sealing->seen[word_of(skipped)] &= ~bit_of(skipped);
    sealing->seen[word_of(counter)] |= bit_of(counter);
    if (counter > newest)
        sealing->newest_opened = counter;
}

/* The counter nearest to the newest that ends in the datagram's bits. */
static uint64_t counter_of(const zeno_sealing *sealing, const uint8_t *datagram)
{
    const uint8_t *low_bytes = datagram + ZENO_SEALED_HEADER_BYTES;
    uint64_t newest = sealing->newest_opened;
    uint64_t ahead = ((uint64_t)(low_bytes[0] | low_bytes[1] << 8) - newest) & 0xFFFF;
    return ahead < 0x8000 || newest + ahead < 0x10000 ? newest + ahead : newest + ahead - 0x10000;
}

static bool refuse(zeno_drop_reason *reason, zeno_drop_reason why)
{
    *reason = why;
    return false;
}

bool zeno_sealing_open(zeno_sealing *sealing, uint8_t *datagram, size_t size, zeno_drop_reason *reason)
{
    if (size < ZENO_SEALED_BODY_AT + ZENO_SEALED_TAG_BYTES)
        return refuse(reason, ZENO_DROP_MALFORMED);
    uint64_t counter = counter_of(sealing, datagram);
    if (!is_fresh(sealing, counter))
        return refuse(reason, ZENO_DROP_REPLAYED);
    if (!decrypt(sealing, datagram, size, counter))
        return refuse(reason, ZENO_DROP_FORGED);
    remember(sealing, counter);
    return true;
}
