#include "transport/applicants.h"

#include "transport/address.h"

#include <sodium.h>

static zeno_applicant *bucket_of(zeno_applicants *applicants, zeno_udp_address address)
{
    uint64_t number = (uint64_t)address.host << 16 | address.port;
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&number, sizeof number, applicants->table_key);
    return applicants->places[(hash[0] | hash[1] << 8) % ZENO_APPLICANT_BUCKETS];
}

static bool is_waiting(const zeno_applicant *applicant, zeno_nanoseconds now)
{
    return applicant->address.port != 0 && now - applicant->keyed_at < ZENO_HANDSHAKE_STEP_LIMIT;
}

zeno_applicant *zeno_applicants_find(zeno_applicants *applicants, zeno_udp_address address, zeno_nanoseconds now)
{
    zeno_applicant *bucket = bucket_of(applicants, address);
    for (size_t index = 0; index < ZENO_APPLICANT_BUCKET_SIZE; index++)
        if (is_waiting(&bucket[index], now) && zeno_address_equals(bucket[index].address, address))
            return &bucket[index];
    return NULL;
}

zeno_applicant *zeno_applicants_make_place(zeno_applicants *applicants, zeno_udp_address address, zeno_nanoseconds now)
{
    zeno_applicant *bucket = bucket_of(applicants, address);
    zeno_applicant *oldest = bucket;
    for (size_t index = 0; index < ZENO_APPLICANT_BUCKET_SIZE; index++) {
        if (!is_waiting(&bucket[index], now))
            return &bucket[index];
        if (bucket[index].keyed_at < oldest->keyed_at)
            oldest = &bucket[index];
    }
    return oldest;
}
