#include "transport/udp/slot_allocation.h"

#include "transport/udp/peer_slot.h"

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

static bool is_silent(const zeno_peer_slot *slot, zeno_nanoseconds now)
{
    return slot->state != ZENO_PEER_SLOT_FREE && !slot->has_spoken && now - slot->assigned_at >= ZENO_SILENCE_GRACE;
}

void zeno_peer_slots_count(const zeno_transport *transport, uint32_t host, zeno_nanoseconds now,
                           zeno_peer_counts *counts)
{
    const zeno_endpoint *endpoint = (const zeno_endpoint *)transport;
    for (const zeno_peer_slot *slot = endpoint->slots; slot < endpoint->slots + endpoint->extent; slot++) {
        if (slot->state == ZENO_PEER_SLOT_FREE)
            continue;
        counts->all++;
        counts->of_host += slot->address.host == host;
        counts->silent += is_silent(slot, now);
    }
}

bool zeno_peer_slots_evict_silent(zeno_transport *transport, zeno_nanoseconds now,
                                  const zeno_transport_handler *handler)
{
    zeno_endpoint *endpoint = (zeno_endpoint *)transport;
    for (uint32_t peer = 0; peer < endpoint->extent; peer++) {
        if (!is_silent(&endpoint->slots[peer], now))
            continue;
        const zeno_transport_handler *before = endpoint->handler;
        endpoint->handler = handler;
        zeno_peer_slot_end(endpoint, (zeno_peer)peer, ZENO_LINK_LOST);
        endpoint->handler = before;
        return true;
    }
    return false;
}

static zeno_peer_counts count_everywhere(zeno_endpoint *endpoint, uint32_t host)
{
    const zeno_transport *whole = zeno_transport_whole(&endpoint->transport);
    zeno_peer_counts counts = {0};
    whole->operations->count_peers(whole, host, endpoint->now, &counts);
    return counts;
}

bool zeno_peer_slots_have_room(void *context, zeno_udp_address address)
{
    zeno_endpoint *endpoint = context;
    zeno_peer_counts counts = count_everywhere(endpoint, address.host);
    return counts.all < endpoint->transport.peer_capacity || counts.silent > 0 ||
           find_by_address(endpoint, address) != NO_SLOT;
}

uint32_t zeno_peer_slots_count_same_host(void *context, zeno_udp_address address)
{
    return count_everywhere(context, address.host).of_host - (find_by_address(context, address) != NO_SLOT);
}

zeno_peer zeno_peer_slots_assign(zeno_endpoint *endpoint, zeno_udp_address address, const zeno_sealing *sealing)
{
    zeno_transport *whole = zeno_transport_whole(&endpoint->transport);
    zeno_peer former = find_by_address(endpoint, address);
    if (former != NO_SLOT)
        zeno_peer_slot_end(endpoint, former, ZENO_LINK_LOST);
    else if (count_everywhere(endpoint, address.host).all >= whole->peer_capacity)
        whole->operations->evict_silent(whole, endpoint->now, endpoint->handler);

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
