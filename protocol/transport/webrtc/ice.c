#include "transport/webrtc/ice.h"

#include "transport/webrtc/peers.h"
#include "transport/webrtc/stun.h"

#include <sodium.h>

enum {
    PROBE_DATAGRAM_BYTES = ZENO_HEARTBEAT_PACKET_BYTES + 37
};

/* A browser hangs up when its consent checks go unanswered, so a peer has one in each poll outside the budget. */
void zeno_ice_answer_check(zeno_webrtc_listener *self, zeno_path from, const uint8_t *datagram, size_t size)
{
    zeno_webrtc_peer *peer = zeno_webrtc_peers_find(self, from);
    if (peer && peer->state >= ZENO_WEBRTC_OPENING && peer->checked_at != self->now) {
        peer->checked_at = self->now;
    } else if (!zeno_poll_budget_take(&self->budgets.replies)) {
        zeno_webrtc_drop(self, ZENO_DROP_BUSY);
        return;
    }
    zeno_stun_request request;
    if (!zeno_stun_read_request(datagram, size, &request)) {
        zeno_webrtc_drop(self, ZENO_DROP_MALFORMED);
        return;
    }
    uint64_t ufrag_hash = zeno_webrtc_hash(self, request.ufrag, request.ufrag_size);
    self->recent_checks[zeno_webrtc_bucket(self, from.address)] = (zeno_recent_check){from.address, ufrag_hash};
    if (peer && peer->ufrag_hash == 0)
        peer->ufrag_hash = ufrag_hash;
    uint8_t response[ZENO_STUN_RESPONSE_BYTES];
    zeno_stun_write_response(&request, from.address, response);
    zeno_webrtc_outbox_add(from.outbox, from.address, response, sizeof response);
}

uint64_t zeno_ice_recent_ufrag(const zeno_webrtc_listener *self, zeno_udp_address address)
{
    const zeno_recent_check *check = &self->recent_checks[zeno_webrtc_bucket(self, address)];
    return zeno_address_equals(check->address, address) ? check->ufrag_hash : 0;
}

zeno_webrtc_peer *zeno_ice_find_moved(zeno_webrtc_listener *self, zeno_udp_address address)
{
    uint64_t ufrag_hash = zeno_ice_recent_ufrag(self, address);
    if (ufrag_hash == 0 || !zeno_poll_budget_take(&self->budgets.searches))
        return NULL;
    for (const zeno_webrtc_slot *slot = self->slots; slot < self->slots + self->extent; slot++)
        if (slot->peer && slot->peer->ufrag_hash == ufrag_hash)
            return slot->peer;
    return NULL;
}

/* A repeated probe keeps its number, as the answer may take longer than the wait between two. */
static void probe(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, zeno_path path)
{
    if (peer->probe.number != 0 && self->now - peer->probe.sent_at < ZENO_HANDSHAKE_RETRY)
        return;
    if (peer->probe.number == 0 || !zeno_path_equals(peer->probe.path, path))
        randombytes_buf(&peer->probe.number, sizeof peer->probe.number);
    peer->probe.path = path;
    peer->probe.sent_at = self->now;
    zeno_webrtc_link_probe(&peer->link, path, peer->probe.number);
}

void zeno_ice_follow(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, zeno_path from, const zeno_dtls_record *record)
{
    zeno_webrtc_link *link = &peer->link;
    if (peer->probe.number != 0 && link->association.heartbeat_echo == peer->probe.number) {
        peer->probe.number = 0;
        if (!zeno_webrtc_peers_find(self, peer->probe.path))
            zeno_webrtc_peer_move(self, peer, peer->probe.path);
    }
    if (!zeno_path_equals(from, link->path) && record->sequence == link->dtls.newest_sequence &&
        record->size >= PROBE_DATAGRAM_BYTES && !link->has_ended)
        probe(self, peer, from);
}
