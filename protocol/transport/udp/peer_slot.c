#include "transport/udp/peer_slot.h"

#include "base/prefetch.h"
#include "transport/udp/unreliable.h"

#include <sodium.h>

enum {
    /* Above both reliable queues together, so that a download never holds up the other channel. */
    WINDOW_BYTES = 1024 * 1024,
    /* ENet resends after the round trip and four times this. It looks for timeouts before it reads acknowledgements,
     * so without a margin of two ticks it would send everything twice. */
    LEAST_VARIANCE_MS = 10,
};

static enet_uint32 to_ms(zeno_nanoseconds duration)
{
    return (enet_uint32)(duration / ZENO_MILLISECOND);
}

static void correct_defaults(ENetPeer *link)
{
    link->mtu = ZENO_ENET_MTU;
    link->windowSize = WINDOW_BYTES;
    link->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    link->packetThrottleDeceleration = 0;
    enet_peer_ping_interval(link, UINT32_MAX);
    enet_peer_timeout(link, 0, to_ms(ZENO_UNACKNOWLEDGED_LIMIT), to_ms(ZENO_UNACKNOWLEDGED_LIMIT));
}

void zeno_peer_slot_announce(zeno_endpoint *endpoint, zeno_peer peer)
{
    correct_defaults(&endpoint->host->peers[peer]);
    endpoint->slots[peer].state = ZENO_PEER_SLOT_OPEN;
    endpoint->handler->connected(endpoint->handler->context, peer);
}

void zeno_peer_slot_forget(zeno_endpoint *endpoint, zeno_peer peer)
{
    zeno_peer_slot *slot = &endpoint->slots[peer];
    if (slot->state == ZENO_PEER_SLOT_CLOSING)
        endpoint->transport.closing_count--;
    enet_peer_reset(&endpoint->host->peers[peer]);
    zeno_outbox_clear(endpoint, slot);

    /* The `ended` handler may still ask for the address. */
    zeno_udp_address address = slot->address;
    sodium_memzero(slot, sizeof *slot);
    slot->address = address;
}

void zeno_peer_slot_end(zeno_endpoint *endpoint, zeno_peer peer, zeno_link_end end)
{
    bool was_open = endpoint->slots[peer].state == ZENO_PEER_SLOT_OPEN;
    zeno_peer_slot_forget(endpoint, peer);
    if (was_open)
        endpoint->handler->ended(endpoint->handler->context, peer, end);
}

static void deliver(zeno_endpoint *endpoint, zeno_peer peer, zeno_channel channel, const ENetPacket *packet)
{
    zeno_peer_slot *slot = &endpoint->slots[peer];
    size_t size = packet->dataLength;
    if (slot->state != ZENO_PEER_SLOT_OPEN)
        return;
    slot->has_spoken |= channel == ZENO_CHANNEL_RELIABLE;
    endpoint->handler->received(endpoint->handler->context, peer, channel,
                                size > 0 ? packet->data : (const uint8_t *)"", size);
}

void zeno_peer_slot_deliver_events(zeno_endpoint *endpoint)
{
    ENetEvent event;
    while (enet_host_check_events(endpoint->host, &event) > 0) {
        zeno_peer peer = event.peer->incomingPeerID;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            zeno_peer_slot_announce(endpoint, peer);
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            zeno_peer_slot_end(endpoint, peer, event.data == ZENO_ENET_CLOSED ? ZENO_LINK_CLOSED : ZENO_LINK_LOST);
        } else {
            deliver(endpoint, peer, (zeno_channel)event.channelID, event.packet);
            enet_packet_destroy(event.packet);
        }
    }
    zeno_unreliable_deliver(endpoint, endpoint->held.peer, endpoint->held.bytes, endpoint->held.size);
    endpoint->held.size = 0;
}

/* ENet doubles its wait without limit, which on a lossy link stalls a channel for many seconds. */
static void limit_resend_waits(ENetPeer *link, enet_uint32 most_ms)
{
    ENetList *sent = &link->sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent); node = enet_list_next(node)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        if (command->roundTripTimeout > most_ms)
            command->roundTripTimeout = most_ms;
        enet_uint32 due_ms = command->sentTime + command->roundTripTimeout;
        if ((int32_t)(due_ms - link->nextTimeout) < 0)
            link->nextTimeout = due_ms;
    }
}

void zeno_peer_slot_run_timers(zeno_endpoint *endpoint, zeno_peer peer)
{
    const zeno_peer_slot *slot = &endpoint->slots[peer];
    ENetPeer *link = &endpoint->host->peers[peer];
    if (slot->state == ZENO_PEER_SLOT_FREE)
        return;

    if (slot->state != ZENO_PEER_SLOT_OPEN && endpoint->now >= slot->deadline) {
        if (slot->state == ZENO_PEER_SLOT_CLOSING)
            enet_peer_disconnect_now(link, ZENO_ENET_CLOSED);
        zeno_peer_slot_forget(endpoint, peer);
    } else if (slot->state == ZENO_PEER_SLOT_OPENING) {
        limit_resend_waits(link, to_ms(ZENO_HANDSHAKE_RETRY));
    } else {
        enet_uint32 most_ms = to_ms(ZENO_LONGEST_RESEND_WAIT);
        limit_resend_waits(link, 2 * link->roundTripTime > most_ms ? 2 * link->roundTripTime : most_ms);
    }
}

static void release_from_queue(ENetPacket *packet)
{
    zeno_send_queue_remove(packet->userData, packet->dataLength);
}

bool zeno_peer_slot_send(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes,
                         size_t size)
{
    zeno_endpoint *endpoint = (zeno_endpoint *)transport;
    zeno_peer_slot *slot = &endpoint->slots[peer];
    if (slot->state != ZENO_PEER_SLOT_OPEN || !zeno_send_queue_has_room(&slot->queues[channel], channel, size))
        return false;
    if (channel == ZENO_CHANNEL_UNRELIABLE)
        return zeno_outbox_add(endpoint, slot, bytes, size);

    ENetPeer *link = &endpoint->host->peers[peer];
    zeno_prefetch(link, sizeof *link);
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet)
        return false;
    if (enet_peer_send(link, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
        return false;
    }

    zeno_send_queue_add(&slot->queues[channel], size);
    packet->userData = &slot->queues[channel];
    packet->freeCallback = release_from_queue;
    if (link->roundTripTimeVariance < LEAST_VARIANCE_MS)
        link->roundTripTimeVariance = LEAST_VARIANCE_MS;
    return true;
}

zeno_send_queue zeno_peer_slot_backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    return ((const zeno_endpoint *)transport)->slots[peer].queues[channel];
}

void zeno_peer_slot_close(zeno_transport *transport, zeno_peer peer)
{
    zeno_endpoint *endpoint = (zeno_endpoint *)transport;
    zeno_peer_slot *slot = &endpoint->slots[peer];
    if (slot->state != ZENO_PEER_SLOT_OPEN)
        return;
    slot->state = ZENO_PEER_SLOT_CLOSING;
    slot->deadline = endpoint->now + ZENO_CLOSING_LIMIT;
    transport->closing_count++;
    enet_peer_disconnect_later(&endpoint->host->peers[peer], ZENO_ENET_CLOSED);
}
