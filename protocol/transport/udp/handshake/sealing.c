#include "transport/udp/handshake/sealing.h"

#include <sodium.h>
#include <string.h>

enum {
    SEAL_SUBKEY = 1,
    STAMP_SUBKEY = 2,
    NONCE_BYTES = crypto_aead_chacha20poly1305_ietf_NPUBBYTES
};

_Static_assert(NONCE_BYTES == crypto_aead_aes256gcm_NPUBBYTES && ZENO_SEAL_BYTES == crypto_aead_aes256gcm_ABYTES,
               "both ciphers must fit one layout");

zeno_cipher zeno_sealing_best_cipher(void)
{
    return crypto_aead_aes256gcm_is_available() ? ZENO_CIPHER_AES_256_GCM : ZENO_CIPHER_CHACHA20_POLY1305;
}

static void derive(zeno_direction_keys *keys, const uint8_t exchanged[ZENO_EXCHANGED_KEY_BYTES])
{
    crypto_kdf_derive_from_key(keys->seal, sizeof keys->seal, SEAL_SUBKEY, "zenolink", exchanged);
    crypto_kdf_derive_from_key(keys->stamp, sizeof keys->stamp, STAMP_SUBKEY, "zenolink", exchanged);
}

void zeno_sealing_start(zeno_sealing *sealing, const uint8_t inward[ZENO_EXCHANGED_KEY_BYTES],
                        const uint8_t outward[ZENO_EXCHANGED_KEY_BYTES])
{
    *sealing = (zeno_sealing){0};
    derive(&sealing->inward, inward);
    derive(&sealing->outward, outward);
}

uint64_t zeno_sealing_widen(uint64_t newest, uint16_t low_bits)
{
    uint64_t ahead = (low_bits - newest) & 0xFFFF;
    return ahead < 0x8000 || newest + ahead < 0x10000 ? newest + ahead : newest + ahead - 0x10000;
}

static void write_counter(uint8_t bytes[8], uint64_t counter)
{
    for (size_t index = 0; index < 8; index++)
        bytes[index] = (uint8_t)(counter >> (8 * index));
}

void zeno_sealing_seal(const zeno_sealing *sealing, zeno_channel channel, uint64_t counter, const uint8_t *bytes,
                       size_t size, uint8_t *sealed)
{
    uint8_t nonce[NONCE_BYTES] = {(uint8_t)channel};
    write_counter(nonce + 4, counter);
    const uint8_t *key = sealing->outward.seal;
    if (sealing->cipher == ZENO_CIPHER_AES_256_GCM)
        crypto_aead_aes256gcm_encrypt(sealed, NULL, bytes, size, NULL, 0, NULL, nonce, key);
    else
        crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, bytes, size, NULL, 0, NULL, nonce, key);
}

bool zeno_sealing_open(const zeno_sealing *sealing, zeno_channel channel, uint64_t counter, uint8_t *sealed,
                       size_t size)
{
    uint8_t nonce[NONCE_BYTES] = {(uint8_t)channel};
    write_counter(nonce + 4, counter);
    const uint8_t *key = sealing->inward.seal;
    if (sealing->cipher == ZENO_CIPHER_AES_256_GCM)
        return crypto_aead_aes256gcm_decrypt(sealed, NULL, NULL, sealed, size, NULL, 0, nonce, key) == 0;
    return crypto_aead_chacha20poly1305_ietf_decrypt(sealed, NULL, NULL, sealed, size, NULL, 0, nonce, key) == 0;
}

static void write_hash(const zeno_direction_keys *keys, uint8_t *datagram, size_t size, size_t hash_at,
                       uint64_t counter)
{
    uint8_t hash[crypto_shorthash_BYTES];
    memset(datagram + hash_at, 0, ZENO_STAMP_HASH_BYTES);
    write_counter(datagram + size, counter);
    crypto_shorthash(hash, datagram, size + ZENO_STAMP_ROOM_BYTES, keys->stamp);
    memcpy(datagram + hash_at, hash, ZENO_STAMP_HASH_BYTES);
}

void zeno_sealing_stamp(zeno_sealing *sealing, uint8_t *datagram, size_t size, size_t hash_at)
{
    write_hash(&sealing->outward, datagram, size, hash_at, ++sealing->datagrams_stamped);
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
    return counter > sealing->newest_datagram || (sealing->newest_datagram - counter < ZENO_REPLAY_WINDOW &&
                                                  !(sealing->seen[word_of(counter)] & bit_of(counter)));
}

static void remember(zeno_sealing *sealing, uint64_t counter)
{
    uint64_t newest = sealing->newest_datagram;
    for (uint64_t skipped = newest + 1; skipped < counter && skipped <= newest + ZENO_REPLAY_WINDOW; skipped++)
        sealing->seen[word_of(skipped)] &= ~bit_of(skipped);
    sealing->seen[word_of(counter)] |= bit_of(counter);
    if (counter > newest)
        sealing->newest_datagram = counter;
}

static uint64_t counter_of(const zeno_sealing *sealing, const uint8_t *datagram, size_t size)
{
    return zeno_sealing_widen(sealing->newest_datagram, (uint16_t)(datagram[size - 2] | datagram[size - 1] << 8));
}

bool zeno_sealing_is_replay(const zeno_sealing *sealing, const uint8_t *datagram, size_t size)
{
    return !is_fresh(sealing, counter_of(sealing, datagram, size));
}

bool zeno_sealing_check(zeno_sealing *sealing, uint8_t *datagram, size_t size, size_t hash_at)
{
    if (size < hash_at + ZENO_STAMP_HASH_BYTES + ZENO_STAMP_COUNTER_BYTES)
        return false;
    uint64_t counter = counter_of(sealing, datagram, size);
    if (!is_fresh(sealing, counter))
        return false;

    uint8_t claimed[ZENO_STAMP_HASH_BYTES];
    memcpy(claimed, datagram + hash_at, sizeof claimed);
    write_hash(&sealing->inward, datagram, size - ZENO_STAMP_COUNTER_BYTES, hash_at, counter);
    if (sodium_memcmp(claimed, datagram + hash_at, sizeof claimed) != 0)
        return false;
    remember(sealing, counter);
    return true;
}
