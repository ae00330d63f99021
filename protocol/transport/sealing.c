#include "transport/sealing.h"

#include <sodium.h>
#include <string.h>

enum {
    SEAL_SUBKEY = 1,
    STAMP_SUBKEY = 2,
    NONCE_BYTES = crypto_aead_chacha20poly1305_ietf_NPUBBYTES
};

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
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, bytes, size, NULL, 0, NULL, nonce, sealing->outward.seal);
}

bool zeno_sealing_open(const zeno_sealing *sealing, zeno_channel channel, uint64_t counter, uint8_t *sealed,
                       size_t size)
{
    uint8_t nonce[NONCE_BYTES] = {(uint8_t)channel};
    write_counter(nonce + 4, counter);
    return size >= ZENO_SEAL_BYTES && crypto_aead_chacha20poly1305_ietf_decrypt(sealed, NULL, NULL, sealed, size, NULL,
                                                                                0, nonce, sealing->inward.seal) == 0;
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

static uint64_t *word_of(zeno_sealing *sealing, uint64_t counter)
{
    return &sealing->seen[counter % ZENO_REPLAY_WINDOW / 64];
}

static uint64_t bit_of(uint64_t counter)
{
    return UINT64_C(1) << (counter % 64);
}

static bool is_fresh(zeno_sealing *sealing, uint64_t counter)
{
    return counter > sealing->newest_datagram ||
           (sealing->newest_datagram - counter < ZENO_REPLAY_WINDOW && !(*word_of(sealing, counter) & bit_of(counter)));
}

static void remember(zeno_sealing *sealing, uint64_t counter)
{
    uint64_t newest = sealing->newest_datagram;
    for (uint64_t skipped = newest + 1; skipped < counter && skipped <= newest + ZENO_REPLAY_WINDOW; skipped++)
        *word_of(sealing, skipped) &= ~bit_of(skipped);
    *word_of(sealing, counter) |= bit_of(counter);
    if (counter > newest)
        sealing->newest_datagram = counter;
}

bool zeno_sealing_check(zeno_sealing *sealing, uint8_t *datagram, size_t size, size_t hash_at)
{
    if (size < hash_at + ZENO_STAMP_HASH_BYTES + ZENO_STAMP_COUNTER_BYTES)
        return false;
    size -= ZENO_STAMP_COUNTER_BYTES;
    uint16_t low_bits = (uint16_t)(datagram[size] | datagram[size + 1] << 8);
    uint64_t counter = zeno_sealing_widen(sealing->newest_datagram, low_bits);
    if (!is_fresh(sealing, counter))
        return false;

    uint8_t claimed[ZENO_STAMP_HASH_BYTES];
    memcpy(claimed, datagram + hash_at, sizeof claimed);
    write_hash(&sealing->inward, datagram, size, hash_at, counter);
    if (sodium_memcmp(claimed, datagram + hash_at, sizeof claimed) != 0)
        return false;
    remember(sealing, counter);
    return true;
}
