/* One end of one connection: SCTP inside DTLS, on a path through a socket. The listener and the connecting end both
 * use it. */
#ifndef ZENO_TRANSPORT_WEBRTC_LINK_H
#define ZENO_TRANSPORT_WEBRTC_LINK_H

#include "transport/webrtc/association.h"
#include "transport/webrtc/bundle.h"
#include "transport/webrtc/dtls.h"
#include "transport/webrtc/outbox.h"

typedef struct zeno_path {
    zeno_webrtc_outbox *outbox;
    zeno_udp_address address;
} zeno_path;

static inline bool zeno_path_equals(zeno_path first, zeno_path second)
{
    return first.outbox == second.outbox && zeno_address_equals(first.address, second.address);
}

/* It must not move while it is started. */
typedef struct zeno_webrtc_link {
    zeno_path path;
    bool is_listener;
    bool has_ended; /* for the reason in `end`; all that is left to do is to stop it */
    zeno_link_end end;
    uint64_t datagrams_sent;
    LIST_ENTRY(zeno_webrtc_link) bundling;
    zeno_dtls dtls;
    zeno_bundle bundle;
    zeno_association association;
} zeno_webrtc_link;

/* For a zeroed struct. Stop it even if this fails. */
bool zeno_webrtc_link_start(zeno_webrtc_link *link, const zeno_dtls_context *context, zeno_path path, bool is_listener);

/* Stopping tells the peer nothing, unless this comes first. */
void zeno_webrtc_link_say_goodbye(zeno_webrtc_link *link);
void zeno_webrtc_link_stop(zeno_webrtc_link *link);

/* Counts what it drops. Returns whether the record was data from the peer; if so, read until there is nothing. */
bool zeno_webrtc_link_take(zeno_webrtc_link *link, const zeno_dtls_record *record);
bool zeno_webrtc_link_read(zeno_webrtc_link *link, zeno_sctp_message *message);

/* Resends the handshake, and ends a link that acknowledges nothing. Call it several times a second. */
void zeno_webrtc_link_run_timers(zeno_webrtc_link *link, zeno_nanoseconds now);

/* Sends a heartbeat on another path than the link's own. */
void zeno_webrtc_link_probe(zeno_webrtc_link *link, zeno_path path, uint64_t number);

/* Sends all that waits, of every link that uses this outbox. */
void zeno_webrtc_links_flush(zeno_webrtc_outbox *outbox);

/* Seals the link's bundle, so that its path may change. */
void zeno_webrtc_link_send_bundle(zeno_webrtc_link *link);

#endif
