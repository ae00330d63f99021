/* What each kind of transport supplies, and the limits that all kinds share. A kind's struct begins with a
 * zeno_transport. Peers, channels and sizes are in range by the time they reach it. */
#ifndef ZENO_TRANSPORT_OPERATIONS_H
#define ZENO_TRANSPORT_OPERATIONS_H

#include "transport/address.h"

#define ZENO_HANDSHAKE_RETRY (250 * ZENO_MILLISECOND)
#define ZENO_UNREACHABLE_AFTER (4 * ZENO_SECOND)
#define ZENO_HANDSHAKE_LIMIT (15 * ZENO_SECOND)
#define ZENO_OPENING_LIMIT (5 * ZENO_SECOND)
#define ZENO_SILENCE_GRACE (2 * ZENO_SECOND)
#define ZENO_CLOSING_LIMIT (2 * ZENO_SECOND)
#define ZENO_UNACKNOWLEDGED_LIMIT (30 * ZENO_SECOND)
#define ZENO_LONGEST_RESEND_WAIT ZENO_SECOND

/* What one channel holds for one peer: until the flush if it is unreliable, and otherwise until acknowledged. */
typedef struct zeno_send_queue {
    uint32_t bytes;
    uint32_t messages;
} zeno_send_queue;

/* A listener's peers, with those that are still opening or closing. */
typedef struct zeno_peer_counts {
    uint32_t all;
    uint32_t of_host;
    uint32_t silent; /* have had time to send a first reliable message, and have not */
} zeno_peer_counts;

typedef struct zeno_transport_operations {
    void (*poll)(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler);
    bool (*send)(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size);
    void (*flush)(zeno_transport *transport, zeno_nanoseconds now);
    zeno_nanoseconds (*next_due)(const zeno_transport *transport);
    zeno_send_queue (*backlog)(const zeno_transport *transport, zeno_peer peer, zeno_channel channel);
    void (*close)(zeno_transport *transport, zeno_peer peer);
    void (*reconnect)(zeno_transport *transport);
    zeno_udp_address (*address)(const zeno_transport *transport, zeno_peer peer); /* port 0 if there is none */
    uint16_t (*port)(const zeno_transport *transport);                            /* UDP only */
    bool (*server_key)(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES]); /* may be NULL */
    void (*destroy)(zeno_transport *transport);

    /* For a listener that can be multiplexed. The first adds to `counts`; the second ends one silent peer, if any. */
    void (*count_peers)(const zeno_transport *transport, uint32_t host, zeno_nanoseconds now, zeno_peer_counts *counts);
    bool (*evict_silent)(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler);
} zeno_transport_operations;

struct zeno_transport {
    const zeno_transport_operations *operations;
    zeno_transport_counters counters;
    uint32_t peer_capacity;
    uint32_t closing_count;
    bool listens;
    zeno_transport *multiplexer;    /* that this listener is part of, or NULL */
    struct zeno_attempts *attempts; /* a listener's counts of attempts to connect; a multiplexer has its first's */
};

/* The transport whose peers count towards a listener's capacity and its limits for one address. */
static inline zeno_transport *zeno_transport_whole(zeno_transport *listener)
{
    while (listener->multiplexer)
        listener = listener->multiplexer;
    return listener;
}

bool zeno_send_queue_has_room(const zeno_send_queue *queue, zeno_channel channel, size_t size);

static inline void zeno_send_queue_add(zeno_send_queue *queue, size_t size)
{
    queue->bytes += (uint32_t)size;
    queue->messages++;
}

static inline void zeno_send_queue_remove(zeno_send_queue *queue, size_t size)
{
    queue->bytes -= (uint32_t)size;
    queue->messages--;
}

#endif
