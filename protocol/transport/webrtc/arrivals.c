#include "transport/webrtc/arrivals.h"

#include "transport/udp/udp.h"
#include "transport/webrtc/ice.h"
#include "transport/webrtc/peers.h"
#include "transport/webrtc/stun.h"

#include <string.h>

/* A handshake has two costly steps and a limit on its datagrams. The budgets for those are above what new handshakes
 * can supply, so only a burst meets them, and a flood cannot keep them used up. */
enum {
    REPLIES_PER_POLL = 256,
    SEARCHES_PER_POLL = 32,
    HANDSHAKES_PER_POLL = 4,
    COSTLY_STEPS_PER_POLL = 12,
    MOST_PENDING_DATAGRAMS = 60,
    PENDING_DATAGRAMS_PER_POLL = 256,

    MOST_ACKNOWLEDGEMENT_BYTES = 256,
    MOST_ACKNOWLEDGEMENTS_OWED = 1024,
};

void zeno_webrtc_create_budgets(zeno_webrtc_listener *self)
{
    self->budgets.replies = zeno_poll_budget_of(REPLIES_PER_POLL);
    self->budgets.searches = zeno_poll_budget_of(SEARCHES_PER_POLL);
    self->budgets.handshakes = zeno_poll_budget_of(HANDSHAKES_PER_POLL);
    self->budgets.pending_datagrams = zeno_poll_budget_of(PENDING_DATAGRAMS_PER_POLL);
    self->budgets.next_refusal_at = INT64_MIN;
}

void zeno_webrtc_renew_budgets(zeno_webrtc_listener *self)
{
    zeno_poll_budget_renew(&self->budgets.replies);
    zeno_poll_budget_renew(&self->budgets.searches);
    zeno_poll_budget_renew(&self->budgets.handshakes);
    zeno_poll_budget_renew(&self->budgets.pending_datagrams);
    self->budgets.costly_steps = 0;
}

static bool drop(zeno_webrtc_listener *self, zeno_drop_reason reason)
{
    zeno_webrtc_drop(self, reason);
    return false;
}

/* Only a whole handshake can tell a browser that it has tried too often. Those have a small budget of their own, so
 * that such an address cannot take others' share. */
static bool may_shake_hands(zeno_webrtc_listener *self, uint32_t host, bool *is_over_attempts)
{
    zeno_attempts *attempts = zeno_transport_whole(&self->transport)->attempts;
    *is_over_attempts = !zeno_attempts_remain(attempts, host, self->now);
    if (*is_over_attempts) {
        if (self->now < self->budgets.next_refusal_at)
            return drop(self, ZENO_DROP_ADDRESS_LIMIT);
        self->budgets.next_refusal_at = self->now + ZENO_HANDSHAKE_RETRY;
        return true;
    }
    if (!zeno_poll_budget_take(&self->budgets.handshakes))
        return drop(self, ZENO_DROP_BUSY);
    if (!zeno_address_ranges_hold(&self->exempt, host))
        zeno_attempts_charge(attempts, host, self->now);
    return true;
}

/* A newer cookie is the proof that lets an address replace its own connection. */
static zeno_webrtc_peer *begin_handshake(zeno_webrtc_listener *self, zeno_path from, const zeno_cookie *cookie)
{
    zeno_webrtc_peer *known = zeno_webrtc_peers_find(self, from);
    if (known && memcmp(&known->cookie, cookie, sizeof *cookie) == 0)
        return known;
    if (known && !zeno_cookie_is_newer(cookie, &known->cookie)) {
        drop(self, ZENO_DROP_REPLAYED);
        return NULL;
    }
    bool is_over_attempts;
    if (!may_shake_hands(self, from.address.host, &is_over_attempts))
        return NULL;
    if (known)
        zeno_webrtc_peer_end(self, known, ZENO_LINK_LOST, self->handler);
    zeno_webrtc_peer *peer = zeno_webrtc_peers_add(self, from);
    if (peer) {
        peer->cookie = *cookie;
        peer->is_over_attempts = is_over_attempts;
        peer->ufrag_hash = zeno_ice_recent_ufrag(self, from.address);
    }
    return peer;
}

/* Returns the peer who gets the hello, if it has a good cookie. */
static zeno_webrtc_peer *answer_hello(zeno_webrtc_listener *self, zeno_path from, const zeno_dtls_record *record,
                                      const zeno_dtls_hello *hello)
{
    zeno_handshake_request request = {0};
    memcpy(request.client_key, hello->random, ZENO_DTLS_RANDOM_BYTES);
    if (hello->cookie_size == sizeof request.cookie) {
        memcpy(&request.cookie, hello->cookie, sizeof request.cookie);
        if (zeno_cookie_is_good(&self->cookie_secret, from.address, &request, self->now))
            return begin_handshake(self, from, &request.cookie);
    }
    if (hello->cookie_size > 0) {
        drop(self, ZENO_DROP_BAD_COOKIE);
    } else if (!zeno_poll_budget_take(&self->budgets.replies)) {
        drop(self, ZENO_DROP_BUSY);
    } else {
        zeno_cookie cookie = zeno_cookie_issue(&self->cookie_secret, from.address, &request, self->now);
        uint8_t reply[ZENO_DTLS_VERIFY_REQUEST_BYTES];
        zeno_dtls_write_verify_request(record, &cookie, reply);
        zeno_webrtc_outbox_add(from.outbox, from.address, reply, sizeof reply);
    }
    return NULL;
}

static bool may_hear(zeno_webrtc_listener *self, zeno_webrtc_peer *peer)
{
    if (peer->state >= ZENO_WEBRTC_OPENING)
        return peer->paid_until - self->now < ZENO_SECOND || drop(self, ZENO_DROP_OVER_RATE);
    if (peer->pending_datagrams == MOST_PENDING_DATAGRAMS)
        return drop(self, ZENO_DROP_OVER_RATE);
    peer->pending_datagrams++;
    bool is_affordable = peer->link.dtls.is_secure || self->budgets.costly_steps < COSTLY_STEPS_PER_POLL;
    return (is_affordable && zeno_poll_budget_take(&self->budgets.pending_datagrams)) || drop(self, ZENO_DROP_BUSY);
}

/* Only what opens is charged, so that nobody else can spend a peer's share. A browser may acknowledge each datagram of
 * a download with one of its own, so each that it is sent pays for one small one. */
static void charge(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, size_t size)
{
    uint64_t sent = peer->link.datagrams_sent;
    if (sent - peer->acknowledgements_credited > MOST_ACKNOWLEDGEMENTS_OWED)
        peer->acknowledgements_credited = sent - MOST_ACKNOWLEDGEMENTS_OWED;
    if (size <= MOST_ACKNOWLEDGEMENT_BYTES && peer->acknowledgements_credited < sent) {
        peer->acknowledgements_credited++;
        return;
    }
    zeno_nanoseconds start = peer->paid_until > self->now ? peer->paid_until : self->now;
    int64_t charged_bytes = size > ZENO_LEAST_CHARGED_BYTES ? (int64_t)size : ZENO_LEAST_CHARGED_BYTES;
    peer->paid_until = start + charged_bytes * ZENO_SECOND / self->peer_bytes_per_second;
}

/* What SCTP sends in answer, such as a heartbeat's echo, earns no credit: it would pay for the next question. */
static void take_record(zeno_webrtc_listener *self, zeno_webrtc_peer *peer, zeno_path from,
                        const zeno_dtls_record *record)
{
    zeno_webrtc_link *link = &peer->link;
    bool was_secure = link->dtls.is_secure;
    uint64_t sent_before = link->datagrams_sent;
    bool is_data = zeno_webrtc_link_take(link, record);
    if (!was_secure) {
        self->budgets.costly_steps += link->datagrams_sent > sent_before || link->has_ended;
        return;
    }
    peer->acknowledgements_credited += link->datagrams_sent - sent_before;
    if (is_data || link->datagrams_sent > sent_before)
        charge(self, peer, record->size);
    if (is_data) {
        zeno_ice_follow(self, peer, from, record);
        zeno_webrtc_peer_advance(self, peer);
    }
}

static zeno_webrtc_peer *find_addressee(zeno_webrtc_listener *self, zeno_path from, const zeno_dtls_record *first)
{
    zeno_dtls_hello hello;
    if (zeno_dtls_read_hello(first, &hello))
        return answer_hello(self, from, first, &hello);
    zeno_webrtc_peer *peer = zeno_webrtc_peers_find(self, from);
    if (!peer && first->is_sealed)
        peer = zeno_ice_find_moved(self, from.address);
    if (!peer)
        drop(self, ZENO_DROP_UNKNOWN_PEER);
    return peer;
}

void zeno_webrtc_take_datagram(zeno_webrtc_listener *self, zeno_path from, const uint8_t *datagram, size_t size)
{
    bool is_sound = size <= ZENO_DTLS_MOST_DATAGRAM_BYTES && from.address.port != 0;
    if (is_sound && zeno_is_stun(datagram, size)) {
        zeno_ice_answer_check(self, from, datagram, size);
        return;
    }
    zeno_dtls_record records[ZENO_DTLS_MOST_RECORDS];
    size_t count = is_sound ? zeno_dtls_split(datagram, size, records) : 0;
    if (count == 0) {
        drop(self, ZENO_DROP_MALFORMED);
        return;
    }
    zeno_webrtc_peer *peer = find_addressee(self, from, records);
    if (!peer || !may_hear(self, peer))
        return;
    for (size_t index = 0; index < count; index++)
        take_record(self, peer, from, &records[index]);
    zeno_webrtc_peer_settle(self, peer);
}
