/* The state that the files of the listening end share. */
#ifndef ZENO_TRANSPORT_WEBRTC_LISTENER_H
#define ZENO_TRANSPORT_WEBRTC_LISTENER_H

#include "transport/bind_list.h"
#include "transport/udp/buffer_warnings.h"
#include "transport/udp/handshake/attempts.h"
#include "transport/udp/handshake/cookie.h"
#include "transport/udp/handshake/poll_budget.h"
#include "transport/webrtc/link.h"

enum {
    ZENO_WEBRTC_MOST_PENDING = 512,
    ZENO_WEBRTC_BUCKETS = 4096,
};

/* From OPENING on, a peer has a number and counts towards the limits. */
typedef enum zeno_webrtc_peer_state {
    ZENO_WEBRTC_PENDING, /* has returned a cookie; DTLS and SCTP are shaking hands */
    ZENO_WEBRTC_REFUSED, /* the greeting that says so is on its way */
    ZENO_WEBRTC_OPENING, /* the greeting that accepts it is on its way */
    ZENO_WEBRTC_OPEN,
    ZENO_WEBRTC_CLOSING,
} zeno_webrtc_peer_state;

typedef struct zeno_webrtc_peer {
    LIST_ENTRY(zeno_webrtc_peer) in_bucket;
    zeno_webrtc_peer_state state;
    uint16_t index; /* among the pending, and later its number */
    bool has_spoken;
    bool is_over_attempts;
    uint32_t pending_datagrams;
    uint64_t acknowledgements_credited; /* up to the link's count of datagrams sent */
    zeno_nanoseconds paid_until;
    zeno_nanoseconds deadline;
    zeno_nanoseconds admitted_at;
    zeno_nanoseconds checked_at;
    zeno_cookie cookie;
    uint64_t ufrag_hash; /* 0 until it is known */
    struct {
        zeno_path path;
        uint64_t number; /* 0 if no probe is under way */
        zeno_nanoseconds sent_at;
    } probe;
    zeno_webrtc_link link;
} zeno_webrtc_peer;

typedef struct zeno_webrtc_slot {
    zeno_webrtc_peer *peer;   /* NULL if it is free */
    zeno_udp_address address; /* that the peer joined from; it outlasts the peer, for the `ended` handler */
} zeno_webrtc_slot;

/* Which ICE agent last sent a check from an address. */
typedef struct zeno_recent_check {
    zeno_udp_address address;
    uint64_t ufrag_hash;
} zeno_recent_check;

typedef struct zeno_webrtc_listener {
    zeno_transport transport;
    const zeno_transport_handler *handler; /* during a poll */
    zeno_nanoseconds now;
    zeno_nanoseconds timers_due;
    bool has_new_closing;
    zeno_dtls_context *dtls;
    zeno_greeting greeting;
    zeno_cookie_secret cookie_secret;
    uint8_t table_key[16];
    zeno_send_drop_watch send_drop_watch;

    uint32_t connections_per_address;
    uint32_t peer_bytes_per_second;
    zeno_address_ranges exempt;
    zeno_attempts attempts; /* unless a multiplexer has another's */
    struct {
        zeno_poll_budget replies, handshakes, pending_datagrams, searches;
        uint32_t costly_steps;
        zeno_nanoseconds next_refusal_at;
    } budgets;

    zeno_webrtc_slot *slots;
    uint32_t extent; /* no slot from here on is in use */
    zeno_webrtc_peer *pending[ZENO_WEBRTC_MOST_PENDING];
    uint16_t next_pending;
    LIST_HEAD(, zeno_webrtc_peer) by_address[ZENO_WEBRTC_BUCKETS];
    zeno_recent_check recent_checks[ZENO_WEBRTC_BUCKETS];

    size_t socket_count;
    zeno_webrtc_outbox outboxes[];
} zeno_webrtc_listener;

static inline void zeno_webrtc_drop(zeno_webrtc_listener *self, zeno_drop_reason reason)
{
    self->transport.counters.dropped[reason]++;
}

#endif
