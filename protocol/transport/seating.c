/* Which of a listener's peers a newcomer gets. */
#include "transport/address.h"
#include "transport/endpoint.h"

#define MUTE_GRACE (2 * ZENO_SECOND)

enum {
    NO_SEAT = UINT16_MAX
};

static zeno_peer find_seated(const zeno_endpoint *endpoint, zeno_udp_address address)
{
    for (uint32_t peer = 0; peer < endpoint->extent; peer++)
        if (endpoint->sessions[peer].state != ZENO_SESSION_FREE &&
            zeno_address_equals(endpoint->sessions[peer].address, address))
            return (zeno_peer)peer;
    return NO_SEAT;
}

/* The one that ENet gives to the next connect. */
static zeno_peer find_vacant(const zeno_endpoint *endpoint)
{
    for (uint32_t peer = 0; peer < endpoint->transport.peer_capacity; peer++)
        if (endpoint->host->peers[peer].state == ENET_PEER_STATE_DISCONNECTED)
            return (zeno_peer)peer;
    return NO_SEAT;
}

/* One that has had time to introduce itself, and has not. */
static zeno_peer find_mute(const zeno_endpoint *endpoint)
{
    for (uint32_t peer = 0; peer < endpoint->extent; peer++) {
        const zeno_session *session = &endpoint->sessions[peer];
        if (session->newest_opened[ZENO_CHANNEL_RELIABLE] == 0 && endpoint->now - session->seated_at >= MUTE_GRACE)
            return (zeno_peer)peer;
    }
    return NO_SEAT;
}

bool zeno_seating_has_room(void *context, zeno_udp_address address)
{
    return find_vacant(context) != NO_SEAT || find_seated(context, address) != NO_SEAT || find_mute(context) != NO_SEAT;
}

uint32_t zeno_seating_count_neighbours(void *context, zeno_udp_address address)
{
    const zeno_endpoint *endpoint = context;
    uint32_t count = 0;
    for (uint32_t peer = 0; peer < endpoint->extent; peer++) {
        const zeno_session *session = &endpoint->sessions[peer];
        count += session->state != ZENO_SESSION_FREE && session->address.host == address.host &&
                 session->address.port != address.port;
    }
    return count;
}

zeno_peer zeno_seating_seat(zeno_endpoint *endpoint, zeno_udp_address address, const zeno_sealing *sealing)
{
    zeno_peer former = find_seated(endpoint, address);
    if (former == NO_SEAT && find_vacant(endpoint) == NO_SEAT)
        former = find_mute(endpoint);
    if (former != NO_SEAT)
        zeno_session_end(endpoint, former, ZENO_LINK_LOST);

    zeno_peer peer = find_vacant(endpoint);
    endpoint->sessions[peer] = (zeno_session){.state = ZENO_SESSION_OPENING,
                                              .address = address,
                                              .deadline = endpoint->now + ZENO_OPENING_LIMIT,
                                              .seated_at = endpoint->now,
                                              .paid_until = endpoint->now,
                                              .sealing = *sealing};
    if (peer >= endpoint->extent)
        endpoint->extent = peer + 1U;
    return peer;
}
