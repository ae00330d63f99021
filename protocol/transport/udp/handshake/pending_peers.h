/* Peers that have been given keys, and have yet to show that they hold them. The table has a fixed size, and the oldest
 * give way. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_PENDING_PEERS_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_PENDING_PEERS_H

#include "transport/udp/handshake/messages.h"
#include "transport/udp/handshake/sealing.h"

enum {
    ZENO_PENDING_PEER_BUCKETS = 512,
    ZENO_PENDING_PEER_BUCKET_SIZE = 4
};

typedef struct zeno_pending_peer {
    zeno_udp_address address;
    zeno_nanoseconds keyed_at;
    zeno_handshake_request request;
    zeno_acceptance acceptance;
    zeno_sealing sealing;
} zeno_pending_peer;

/* Starts zeroed, with a random key. */
typedef struct zeno_pending_peers {
    uint8_t table_key[16];
    zeno_pending_peer buckets[ZENO_PENDING_PEER_BUCKETS][ZENO_PENDING_PEER_BUCKET_SIZE];
} zeno_pending_peers;

zeno_pending_peer *zeno_pending_peers_find(zeno_pending_peers *pending_peers, zeno_udp_address address,
                                           zeno_nanoseconds now);

/* For an address that was not found. */
zeno_pending_peer *zeno_pending_peers_allocate(zeno_pending_peers *pending_peers, zeno_udp_address address,
                                               zeno_nanoseconds now);

#endif
