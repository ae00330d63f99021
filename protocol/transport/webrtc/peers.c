#include "transport/webrtc/peers.h"

#include <sodium.h>
#include <stdlib.h>

uint64_t zeno_webrtc_hash(const zeno_webrtc_listener *self, const void *bytes, size_t size)
{
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, bytes, size, self->table_key);
    return hash;
}

size_t zeno_webrtc_bucket(const zeno_webrtc_listener *self, zeno_udp_address address)
{
    uint32_t facts[2] = {address.host, address.port};
    return zeno_webrtc_hash(self, facts, sizeof facts) % ZENO_WEBRTC_BUCKETS;
}

zeno_webrtc_peer *zeno_webrtc_peers_find(const zeno_webrtc_listener *self, zeno_path path)
{
    zeno_webrtc_peer *peer = LIST_FIRST(&self->by_address[zeno_webrtc_bucket(self, path.address)]);
    while (peer && !zeno_path_equals(peer->link.path, path))
        peer = LIST_NEXT(peer, in_bucket);
    return peer;
}

void zeno_webrtc_peer_move(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, zeno_path path)
{
    zeno_webrtc_link_send_bundle(&peer->link);
    peer->link.path = path;
    LIST_REMOVE(peer, in_bucket);
    LIST_INSERT_HEAD(&self->by_address[zeno_webrtc_bucket(self, path.address)], peer, in_bucket);
}

zeno_webrtc_peer *zeno_webrtc_peers_add(zeno_webrtc_listener *self, zeno_path path)
{
    uint16_t index = self->next_pending++ % ZENO_WEBRTC_MOST_PENDING;
    if (self->pending[index])
        zeno_webrtc_peer_end(self, self->pending[index], ZENO_LINK_LOST, NULL);
    zeno_webrtc_peer *peer = calloc(1, sizeof *peer);
    if (!peer)
        return NULL;
    peer->index = index;
    peer->paid_until = self->now;
    peer->deadline = self->now + ZENO_HANDSHAKE_LIMIT;
    self->pending[index] = peer;
    LIST_INSERT_HEAD(&self->by_address[zeno_webrtc_bucket(self, path.address)], peer, in_bucket);
    if (zeno_webrtc_link_start(&peer->link, self->dtls, path, true))
        return peer;
    zeno_webrtc_peer_end(self, peer, ZENO_LINK_LOST, NULL);
    return NULL;
}

void zeno_webrtc_peer_end(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, zeno_link_end end,
                          const zeno_transport_handler *handler)
{
    zeno_webrtc_peer_state state = peer->state;
    zeno_peer number = peer->index;
    if (state < ZENO_WEBRTC_OPENING)
        self->pending[number] = NULL;
    else
        self->slots[number].peer = NULL;
    while (self->extent > 0 && !self->slots[self->extent - 1].peer)
        self->extent--;
    self->transport.closing_count -= state == ZENO_WEBRTC_CLOSING;
    LIST_REMOVE(peer, in_bucket);
    zeno_webrtc_link_stop(&peer->link);
    free(peer);
    if (state == ZENO_WEBRTC_OPEN && handler)
        handler->ended(handler->context, number, end);
}

static bool is_silent(const zeno_webrtc_peer *peer, zeno_nanoseconds now)
{
    return peer && !peer->has_spoken && now - peer->admitted_at >= ZENO_SILENCE_GRACE;
}

void zeno_webrtc_peers_count(const zeno_transport *transport, uint32_t host, zeno_nanoseconds now,
                             zeno_peer_counts *counts)
{
    const zeno_webrtc_listener *self = (const zeno_webrtc_listener *)transport;
    for (const zeno_webrtc_slot *slot = self->slots; slot < self->slots + self->extent; slot++) {
        if (!slot->peer)
            continue;
        counts->all++;
        counts->of_host += slot->address.host == host;
        counts->silent += is_silent(slot->peer, now);
    }
}

bool zeno_webrtc_peers_evict_silent(zeno_transport *transport, zeno_nanoseconds now,
                                    const zeno_transport_handler *handler)
{
    zeno_webrtc_listener *self = (zeno_webrtc_listener *)transport;
    for (uint32_t number = 0; number < self->extent; number++) {
        if (is_silent(self->slots[number].peer, now)) {
            zeno_webrtc_peer_end(self, self->slots[number].peer, ZENO_LINK_LOST, handler);
            return true;
        }
    }
    return false;
}

/* If the verdict is to accept, there is room afterwards. */
static zeno_greeting_verdict judge(zeno_webrtc_listener *self, const zeno_webrtc_peer *peer)
{
    if (peer->is_over_attempts)
        return ZENO_GREETING_TOO_MANY_ATTEMPTS;
    uint32_t host = peer->link.path.address.host;
    zeno_transport *whole = zeno_transport_whole(&self->transport);
    zeno_peer_counts counts = {0};
    whole->operations->count_peers(whole, host, self->now, &counts);
    if (self->connections_per_address > 0 && counts.of_host >= self->connections_per_address &&
        !zeno_address_ranges_hold(&self->exempt, host))
        return ZENO_GREETING_TOO_MANY_CONNECTIONS;
    bool has_room =
        counts.all < whole->peer_capacity || whole->operations->evict_silent(whole, self->now, self->handler);
    return has_room ? ZENO_GREETING_ACCEPTED : ZENO_GREETING_NO_ROOM;
}

static void give_number(zeno_webrtc_listener *self, zeno_webrtc_peer *peer)
{
    zeno_peer number = 0;
    while (self->slots[number].peer)
        number++;
    self->pending[peer->index] = NULL;
    self->slots[number] = (zeno_webrtc_slot){peer, peer->link.path.address};
    if (number >= self->extent)
        self->extent = number + 1U;
    peer->index = number;
    peer->state = ZENO_WEBRTC_OPENING;
    peer->admitted_at = self->now;
}

static void greet(zeno_webrtc_listener *self, zeno_webrtc_peer *peer)
{
    zeno_greeting greeting = self->greeting;
    greeting.verdict = (uint8_t)judge(self, peer);
    if (greeting.verdict == ZENO_GREETING_ACCEPTED) {
        give_number(self, peer);
    } else {
        peer->state = ZENO_WEBRTC_REFUSED;
        zeno_webrtc_drop(self, greeting.verdict == ZENO_GREETING_NO_ROOM ? ZENO_DROP_NO_ROOM : ZENO_DROP_ADDRESS_LIMIT);
    }
    peer->link.has_ended |= !zeno_association_send(&peer->link.association, ZENO_CHANNEL_RELIABLE,
                                                   (const uint8_t *)&greeting, sizeof greeting);
}

/* Only once the peer has the greeting, which a message on another channel could otherwise overtake. */
static void announce(zeno_webrtc_listener *self, zeno_webrtc_peer *peer)
{
    if (peer->state != ZENO_WEBRTC_OPENING)
        return;
    peer->state = ZENO_WEBRTC_OPEN;
    peer->deadline = INT64_MAX;
    self->handler->connected(self->handler->context, peer->index);
}

void zeno_webrtc_peer_advance(zeno_webrtc_listener *self, zeno_webrtc_peer *peer)
{
    zeno_webrtc_link *link = &peer->link;
    if (link->has_ended || !link->association.is_established)
        return;
    if (peer->state == ZENO_WEBRTC_PENDING)
        greet(self, peer);
    else if (zeno_backlog_is_delivered(&link->association.backlog))
        announce(self, peer);

    for (zeno_sctp_message message; zeno_webrtc_link_read(link, &message);) {
        announce(self, peer);
        peer->has_spoken |= message.channel == ZENO_CHANNEL_RELIABLE;
        if (peer->state == ZENO_WEBRTC_OPEN)
            self->handler->received(self->handler->context, peer->index, message.channel, message.bytes, message.size);
    }
}

void zeno_webrtc_peer_settle(zeno_webrtc_listener *self, zeno_webrtc_peer *peer)
{
    bool is_leaving = peer->state == ZENO_WEBRTC_CLOSING || peer->state == ZENO_WEBRTC_REFUSED;
    bool is_done = is_leaving && zeno_backlog_is_delivered(&peer->link.association.backlog);
    if (!peer->link.has_ended && !is_done && self->now < peer->deadline)
        return;
    zeno_webrtc_link_say_goodbye(&peer->link);
    zeno_webrtc_peer_end(self, peer, peer->link.end, self->handler);
}
