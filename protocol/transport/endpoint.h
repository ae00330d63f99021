/* The inside of the UDP transport. An endpoint is one ENet host; a session is what Zeno adds to one ENet peer, and has
 * the same number. A role is what a listening and a connecting endpoint do differently. */
#ifndef ZENO_TRANSPORT_ENDPOINT_H
#define ZENO_TRANSPORT_ENDPOINT_H

#include "transport/operations.h"
#include "transport/sealing.h"
#include "transport/udp.h"

#include <enet/enet.h>

enum {
    /* ENet leaves its checksum out of its MTU, and knows nothing of the counter. */
    ZENO_ENET_MTU = ZENO_MOST_DATAGRAM_BYTES - ZENO_STAMP_HASH_BYTES - ZENO_STAMP_COUNTER_BYTES,
    /* ENet reports a timeout as a disconnect that carries 0. */
    ZENO_ENET_FAREWELL = 1,
};

typedef enum zeno_session_state {
    ZENO_SESSION_FREE,
    ZENO_SESSION_OPENING,
    ZENO_SESSION_OPEN,
    ZENO_SESSION_CLOSING,
} zeno_session_state;

typedef struct zeno_session {
    zeno_session_state state;
    uint16_t unreliable_admitted;
    zeno_udp_address address;
    zeno_nanoseconds deadline; /* of opening or closing */
    zeno_nanoseconds seated_at;
    zeno_nanoseconds paid_until; /* what it has sent would take until then at its permitted rate */
    zeno_send_queue queues[ZENO_CHANNEL_COUNT];
    uint64_t last_sealed[ZENO_CHANNEL_COUNT];
    uint64_t newest_opened[ZENO_CHANNEL_COUNT];
    zeno_sealing sealing;
} zeno_session;

typedef struct zeno_endpoint zeno_endpoint;

typedef struct zeno_endpoint_role {
    /* Judges the datagram that the host has just read. Returns whether ENet may parse it. */
    bool (*screen)(zeno_endpoint *endpoint, zeno_udp_address sender);
    int buffer_bytes;
    uint32_t most_reads_per_poll; /* and two more for each peer */
    uint16_t most_messages_ahead; /* of a gap on a reliable channel */
} zeno_endpoint_role;

struct zeno_endpoint {
    zeno_transport transport;
    const zeno_endpoint_role *role;
    ENetHost *host;
    zeno_session *sessions;
    const zeno_transport_handler *handler; /* during a poll */
    zeno_nanoseconds now;
    zeno_nanoseconds next_upkeep;
    uint32_t extent;         /* every peer from this number up is free */
    uint32_t datagrams_read; /* in this poll */
    uint32_t datagrams_stamped;
    int granted_buffer_bytes;
};

/* Returns false, so that a screen can `return zeno_endpoint_drop(...)`. */
static inline bool zeno_endpoint_drop(zeno_endpoint *endpoint, zeno_drop_reason reason)
{
    endpoint->transport.counters.dropped[reason]++;
    return false;
}

/* endpoint.c. `transport` and `role` are set before opening, and a failed open needs no close. */
bool zeno_endpoint_open(zeno_endpoint *endpoint, zeno_error *error);
void zeno_endpoint_close(zeno_endpoint *endpoint);
void zeno_endpoint_service(zeno_endpoint *endpoint, zeno_nanoseconds now);
void zeno_endpoint_flush(zeno_transport *transport, zeno_nanoseconds now);
void zeno_endpoint_send_beside(zeno_endpoint *endpoint, zeno_udp_address target, const void *bytes, size_t size);

/* session.c */
void zeno_session_announce(zeno_endpoint *endpoint, zeno_peer peer);
void zeno_session_end(zeno_endpoint *endpoint, zeno_peer peer, zeno_link_end end);
void zeno_session_forget(zeno_endpoint *endpoint, zeno_peer peer);
void zeno_session_deliver_events(zeno_endpoint *endpoint);
void zeno_session_keep_up(zeno_endpoint *endpoint, zeno_peer peer);
bool zeno_session_send(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes,
                       size_t size);
zeno_send_queue zeno_session_backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel);
void zeno_session_close(zeno_transport *transport, zeno_peer peer);

/* inspection.c. These read, and rewrite, the datagram that the host has just read. */
uint16_t zeno_inspect_addressee(const ENetHost *host);
bool zeno_inspect_stamp(zeno_endpoint *endpoint, zeno_sealing *sealing);
ENetProtocolConnect *zeno_inspect_connect(ENetHost *host);

/* May deliver unreliable messages. Returns whether anything is left for ENet. */
bool zeno_inspect_commands(zeno_endpoint *endpoint, zeno_peer peer);

/* seating.c, for a listener. The first two take the endpoint, as the gate's context. */
bool zeno_seating_has_room(void *context, zeno_udp_address address);
uint32_t zeno_seating_count_neighbours(void *context, zeno_udp_address address);

/* Needs room. Returns the peer that ENet gives to the next connect. */
zeno_peer zeno_seating_seat(zeno_endpoint *endpoint, zeno_udp_address address, const zeno_sealing *sealing);

/* listener.c and connection.c */
bool zeno_listener_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES]);
bool zeno_connection_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES]);

#endif
