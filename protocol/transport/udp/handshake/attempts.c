#include "transport/udp/handshake/attempts.h"

#include <sodium.h>

#define MINUTE (60 * ZENO_SECOND)

void zeno_attempts_limit(zeno_attempts *attempts, uint32_t per_minute)
{
    attempts->cost = per_minute > 0 ? MINUTE / per_minute : 0;
    crypto_shorthash_keygen(attempts->table_key);
}

static size_t bucket_of(const zeno_attempts *attempts, uint32_t host)
{
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&host, sizeof host, attempts->table_key);
    return (size_t)(hash[0] | hash[1] << 8) % ZENO_ATTEMPT_BUCKETS;
}

static zeno_nanoseconds debt_of(const zeno_attempt_count *attempt_count, zeno_nanoseconds now)
{
    return attempt_count->host != 0 && attempt_count->regained > now ? attempt_count->regained - now : 0;
}

bool zeno_attempts_remain(const zeno_attempts *attempts, uint32_t host, zeno_nanoseconds now)
{
    const zeno_attempt_count *bucket = attempts->attempt_counts[bucket_of(attempts, host)];
    for (size_t index = 0; index < ZENO_ATTEMPT_BUCKET_SIZE; index++)
        if (bucket[index].host == host)
            return debt_of(&bucket[index], now) + attempts->cost <= MINUTE;
    return true;
}

void zeno_attempts_charge(zeno_attempts *attempts, uint32_t host, zeno_nanoseconds now)
{
    zeno_attempt_count *bucket = attempts->attempt_counts[bucket_of(attempts, host)];
    zeno_attempt_count *entry = bucket;
    for (size_t index = 1; index < ZENO_ATTEMPT_BUCKET_SIZE && entry->host != host; index++)
        if (bucket[index].host == host || debt_of(&bucket[index], now) < debt_of(entry, now))
            entry = &bucket[index];
    zeno_nanoseconds debt = entry->host == host ? debt_of(entry, now) : 0;
    *entry = (zeno_attempt_count){.host = host, .regained = now + debt + attempts->cost};
}
