#include "transport/attempts.h"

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

static zeno_nanoseconds debt_of(const zeno_attempter *attempter, zeno_nanoseconds now)
{
    return attempter->host != 0 && attempter->regained > now ? attempter->regained - now : 0;
}

bool zeno_attempts_remain(const zeno_attempts *attempts, uint32_t host, zeno_nanoseconds now)
{
    const zeno_attempter *bucket = attempts->attempters[bucket_of(attempts, host)];
    for (size_t index = 0; index < ZENO_ATTEMPT_BUCKET_SIZE; index++)
        if (bucket[index].host == host)
            return debt_of(&bucket[index], now) + attempts->cost <= MINUTE;
    return true;
}

void zeno_attempts_charge(zeno_attempts *attempts, uint32_t host, zeno_nanoseconds now)
{
    zeno_attempter *bucket = attempts->attempters[bucket_of(attempts, host)];
    zeno_attempter *place = bucket;
    for (size_t index = 1; index < ZENO_ATTEMPT_BUCKET_SIZE && place->host != host; index++)
        if (bucket[index].host == host || debt_of(&bucket[index], now) < debt_of(place, now))
            place = &bucket[index];
    zeno_nanoseconds debt = place->host == host ? debt_of(place, now) : 0;
    *place = (zeno_attempter){.host = host, .regained = now + debt + attempts->cost};
}
