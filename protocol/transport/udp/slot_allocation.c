#include "transport/udp/slot_allocation.h"

#include "transport/udp/peer_slot.h"

#define SILENCE_GRACE (2 * ZENO_SECOND)

enum {
    NO_SLOT = UINT16_MAX
};

static zeno_peer find_by_address(const zeno_endpoint *endpoint, zeno_udp_address address)
{
    for (uint32_t peer = 0; peer < endpoint->extent; peer++)
        if (endpoint->slots[peer].state != ZENO_PEER_SLOT_FREE &&
            zeno_address_equals(endpoint->slots[peer].address, address))
            return (zeno_peer)peer;
    return NO_SLOT;
}

/* The one that ENet gives to the next connect. */
static zeno_peer find_free(const zeno_endpoint *endpoint)
{
    for (uint32_t peer = 0; peer < endpoint->transport.peer_capacity; peer++)
        if (endpoint->host->peers[peer].state == ENET_PEER_STATE_DISCONNECTED)
            return (zeno_peer)peer;
    return NO_SLOT;
}

/* A peer that has had time to send its first reliable message, and has not. */
static zeno_peer find_silent(const zeno_endpoint *endpoint)
{
    for (uint32_t peer = 0; peer < endpoint->extent; peer++) {
        const zeno_peer_slot *slot = &endpoint->slots[peer];
        if (slot->newest_opened[ZENO_CHANNEL_RELIABLE] == 0 && endpoint->now - slot->assigned_at >= SILENCE_GRACE)
            return (zeno_peer)peer;
    }
    return NO_SLOT;
}

bool zeno_peer_slots_have_room(void *context, zeno_udp_address address)
{
    return find_free(context) != NO_SLOT || find_by_address(context, address) != NO_SLOT ||
           find_silent(context) != NO_SLOT;
}

uint32_t zeno_peer_slots_count_same_host(void *context, zeno_udp_address address)
{
    const zeno_endpoint *endpoint = context;
    uint32_t count = 0;
    for (uint32_t peer = 0; peer < endpoint->extent; peer++) {
        const zeno_peer_slot *slot = &endpoint->slots[peer];
        count += slot->state != ZENO_PEER_SLOT_FREE && slot->address.host == address.host &&
                 slot->address.port != address.port;
    }
    return count;
}

zeno_peer zeno_peer_slots_assign(zeno_endpoint *endpoint, zeno_udp_address address, const zeno_sealing *sealing)
{
    zeno_peer former = find_by_address(endpoint, address);
    if (former == NO_SLOT && find_free(endpoint) == NO_SLOT)
        former = find_silent(endpoint);
    if (former != NO_SLOT)
        zeno_peer_slot_end(endpoint, former, ZENO_LINK_LOST);

    zeno_peer peer = find_free(endpoint);
    endpoint->slots[peer] = (zeno_peer_slot){.state = ZENO_PEER_SLOT_OPENING,
                                             .address = address,
                                             .deadline = endpoint->now + ZENO_OPENING_LIMIT,
                                             .assigned_at = endpoint->now,
                                             .paid_until = endpoint->now,
                                             .sealing = *sealing};
    if (peer >= endpoint->extent)
        endpoint->extent = peer + 1U;
    return peer;
}
