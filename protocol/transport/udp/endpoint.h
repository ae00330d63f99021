/* The inside of the UDP transport. An endpoint is one ENet host; a slot is what Zeno adds to one ENet peer, and has
 * the same number. A role is what a listening and a connecting endpoint do differently. */
#ifndef ZENO_TRANSPORT_UDP_ENDPOINT_H
#define ZENO_TRANSPORT_UDP_ENDPOINT_H

#include "transport/operations.h"
#include "transport/udp/handshake/sealing.h"
#include "transport/udp/socket.h"
#include "transport/udp/udp.h"

#include <enet/enet.h>

enum {
    /* ENet leaves its checksum out of its MTU, and that is never sent. It knows nothing of the counter and the tag. */
    ZENO_ENET_MTU = ZENO_MOST_DATAGRAM_BYTES - ZENO_SEALED_COUNTER_BYTES - ZENO_SEALED_TAG_BYTES,
    ZENO_ENET_CHECKSUM_BYTES = 4,
    /* ENet reports a timeout as a disconnect that carries 0. */
    ZENO_ENET_CLOSED = 1,
};

typedef enum zeno_peer_slot_state {
    ZENO_PEER_SLOT_FREE,
    ZENO_PEER_SLOT_OPENING,
    ZENO_PEER_SLOT_OPEN,
    ZENO_PEER_SLOT_CLOSING,
} zeno_peer_slot_state;

typedef struct zeno_queued_message zeno_queued_message;

typedef struct zeno_peer_slot {
    zeno_peer_slot_state state;
    bool has_spoken; /* on the reliable channel */
    zeno_udp_address address;
    zeno_queued_message *outbox;
    zeno_queued_message *outbox_last;
    zeno_send_queue queues[ZENO_CHANNEL_COUNT];
    zeno_nanoseconds paid_until; /* what it has sent would take until then at its permitted rate */
    zeno_sealing sealing;
    zeno_nanoseconds deadline; /* of opening or closing */
    zeno_nanoseconds assigned_at;
} zeno_peer_slot;

/* The unreliable messages of the datagram that ENet is parsing. They are delivered after its reliable ones. */
typedef struct zeno_held_messages {
    zeno_peer peer;
    size_t size;
    uint8_t bytes[ZENO_MOST_DATAGRAM_BYTES];
} zeno_held_messages;

typedef struct zeno_endpoint zeno_endpoint;

typedef struct zeno_endpoint_role {
    /* Checks the datagram that the host has just read. Returns whether ENet may parse it. */
    bool (*screen)(zeno_endpoint *endpoint, zeno_udp_address sender);
    /* Follows each of ENet's reads. Returns whether the host's first buffer now holds a datagram for ENet to parse. */
    bool (*take_turn)(zeno_endpoint *endpoint);
    /* When the socket is dry: whether ENet should read again all the same. May be NULL. */
    bool (*ask_for_turn)(zeno_endpoint *endpoint);
    size_t (*send_batch)(zeno_socket socket, zeno_outgoing_datagram *batch, size_t count);
    void *(*allocate_message)(size_t size);
    void (*free_message)(void *message);
    int buffer_bytes;
    uint32_t most_reads_per_poll; /* and two more for each peer */
    uint16_t most_messages_ahead; /* of a gap on a reliable channel */
} zeno_endpoint_role;

struct zeno_endpoint {
    zeno_transport transport;
    const zeno_endpoint_role *role;
    ENetHost *host;
    zeno_peer_slot *slots;
    struct zeno_inbox *inbox;              /* a listener's */
    const zeno_transport_handler *handler; /* during a poll */
    zeno_nanoseconds now;
    zeno_nanoseconds next_upkeep;
    enet_uint32 clock_lead;  /* of ENet's clock over `now`, in milliseconds */
    uint32_t extent;         /* every peer from this number up is free */
    uint32_t datagrams_read; /* in this poll */
    uint32_t turns;          /* in this poll */
    uint32_t turns_at_wake;  /* when the socket last sent itself a datagram, for ENet to read */
    uint32_t wakes_unread;
    bool is_sending; /* a datagram has been sealed, and ENet has not counted it as sent */
    zeno_held_messages held;
};

/* Returns false, so that a screen can `return zeno_endpoint_drop(...)`. */
static inline bool zeno_endpoint_drop(zeno_endpoint *endpoint, zeno_drop_reason reason)
{
    endpoint->transport.counters.dropped[reason]++;
    return false;
}

/* Allocates a zeroed struct of `size` bytes that begins with a zeno_endpoint, and opens its socket. */
void *zeno_endpoint_create(size_t size, zeno_transport transport, const zeno_endpoint_role *role, zeno_error *error);
void zeno_endpoint_destroy(zeno_endpoint *endpoint);
void zeno_endpoint_service(zeno_endpoint *endpoint, zeno_nanoseconds now);
void zeno_endpoint_flush(zeno_transport *transport, zeno_nanoseconds now);
uint16_t zeno_endpoint_port(const zeno_transport *transport);
void zeno_endpoint_send_raw(zeno_endpoint *endpoint, zeno_udp_address target, const void *bytes, size_t size);

#endif
