#include "transport/udp/handshake/pending_peers.h"

#include <sodium.h>

static zeno_pending_peer *bucket_of(zeno_pending_peers *pending_peers, zeno_udp_address address)
{
    uint64_t number = (uint64_t)address.host << 16 | address.port;
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&number, sizeof number, pending_peers->table_key);
    return pending_peers->buckets[(hash[0] | hash[1] << 8) % ZENO_PENDING_PEER_BUCKETS];
}

static bool is_waiting(const zeno_pending_peer *pending, zeno_nanoseconds now)
{
    return pending->address.port != 0 && now - pending->keyed_at < ZENO_HANDSHAKE_STEP_LIMIT;
}

zeno_pending_peer *zeno_pending_peers_find(zeno_pending_peers *pending_peers, zeno_udp_address address,
                                           zeno_nanoseconds now)
{
    zeno_pending_peer *bucket = bucket_of(pending_peers, address);
    for (size_t index = 0; index < ZENO_PENDING_PEER_BUCKET_SIZE; index++)
        if (is_waiting(&bucket[index], now) && zeno_address_equals(bucket[index].address, address))
            return &bucket[index];
    return NULL;
}

zeno_pending_peer *zeno_pending_peers_allocate(zeno_pending_peers *pending_peers, zeno_udp_address address,
                                               zeno_nanoseconds now)
{
    zeno_pending_peer *bucket = bucket_of(pending_peers, address);
    zeno_pending_peer *oldest = bucket;
    for (size_t index = 0; index < ZENO_PENDING_PEER_BUCKET_SIZE; index++) {
        if (!is_waiting(&bucket[index], now))
            return &bucket[index];
        if (bucket[index].keyed_at < oldest->keyed_at)
            oldest = &bucket[index];
    }
    return oldest;
}
