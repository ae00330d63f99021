#include "transport/webrtc/link.h"

static void end_link(zeno_webrtc_link *link, zeno_link_end end)
{
    link->has_ended = true;
    link->end = end;
}

static bool drop(zeno_webrtc_link *link, zeno_drop_reason reason)
{
    link->path.outbox->counters->dropped[reason]++;
    return false;
}

static void send_datagram(void *owner, const uint8_t *datagram, size_t size)
{
    zeno_webrtc_link *link = owner;
    link->datagrams_sent++;
    zeno_webrtc_outbox_add(link->path.outbox, link->path.address, datagram, size);
}

static void seal(zeno_webrtc_link *link, uint8_t *packet, size_t size)
{
    zeno_sctp_finish_packet(packet, size);
    zeno_dtls_send(&link->dtls, packet, size);
}

void zeno_webrtc_link_send_bundle(zeno_webrtc_link *link)
{
    if (link->bundle.size == 0)
        return;
    LIST_REMOVE(link, bundling);
    seal(link, link->bundle.packet, link->bundle.size);
    link->bundle.size = 0;
}

/* The connecting end stands in for a browser, which sends each packet as it comes. */
static void send_packet(void *owner, uint8_t *packet, size_t size)
{
    zeno_webrtc_link *link = owner;
    if (link->has_ended || (link->bundle.size > 0 && zeno_bundle_add(&link->bundle, packet, size)))
        return;
    zeno_webrtc_link_send_bundle(link);
    if (link->is_listener && zeno_bundle_add(&link->bundle, packet, size))
        LIST_INSERT_HEAD(&link->path.outbox->bundling, link, bundling);
    else
        seal(link, packet, size);
}

bool zeno_webrtc_link_start(zeno_webrtc_link *link, const zeno_dtls_context *context, zeno_path path, bool is_listener)
{
    link->path = path;
    link->is_listener = is_listener;
    link->association.output = send_packet;
    link->association.owner = link;
    link->dtls = (zeno_dtls){.send = send_datagram, .owner = link};
    return zeno_dtls_start(&link->dtls, context);
}

/* SCTP's ABORT and DTLS's alert are a datagram each, and either is enough. */
void zeno_webrtc_link_say_goodbye(zeno_webrtc_link *link)
{
    if (!link->dtls.is_secure || link->has_ended)
        return;
    zeno_webrtc_link_send_bundle(link);
    zeno_sctp_close(&link->association.socket);
    zeno_dtls_send_close(&link->dtls);
}

void zeno_webrtc_link_stop(zeno_webrtc_link *link)
{
    link->has_ended = true;
    if (link->bundle.size > 0)
        LIST_REMOVE(link, bundling);
    link->bundle.size = 0;
    zeno_sctp_close(&link->association.socket);
    zeno_dtls_stop(&link->dtls);
}

static bool open_association(zeno_webrtc_link *link)
{
    if (!link->association.socket.socket && !zeno_association_open(&link->association, link->is_listener))
        end_link(link, ZENO_LINK_LOST);
    return !link->has_ended;
}

/* A listener starts SCTP at the peer's first packet. If it started while the peer was still in DTLS's handshake,
 * usrsctp would take the wait for a round trip. */
static void take_packet(zeno_webrtc_link *link, uint8_t *packet, size_t size)
{
    if (!open_association(link))
        return;
    zeno_association_result result = zeno_association_take(&link->association, packet, size);
    if (result == ZENO_ASSOCIATION_CLOSED)
        end_link(link, ZENO_LINK_CLOSED);
    else if (result != ZENO_ASSOCIATION_TAKEN)
        drop(link, result == ZENO_ASSOCIATION_MALFORMED ? ZENO_DROP_MALFORMED : ZENO_DROP_OVER_RATE);
}

bool zeno_webrtc_link_take(zeno_webrtc_link *link, const zeno_dtls_record *record)
{
    if (link->has_ended)
        return false;
    uint8_t packet[ZENO_DTLS_MOST_DATAGRAM_BYTES];
    size_t size;
    switch (zeno_dtls_take(&link->dtls, record, packet, &size)) {
    case ZENO_DTLS_OPENED:
        take_packet(link, packet, size);
        return true;
    case ZENO_DTLS_FORGED:
        return drop(link, ZENO_DROP_FORGED);
    case ZENO_DTLS_REPLAYED:
        return drop(link, ZENO_DROP_REPLAYED);
    case ZENO_DTLS_CLOSED:
        end_link(link, ZENO_LINK_CLOSED);
        return false;
    case ZENO_DTLS_FAILED:
        end_link(link, ZENO_LINK_LOST);
        return drop(link, ZENO_DROP_MALFORMED);
    case ZENO_DTLS_NOTHING:
        break;
    }
    if (link->dtls.is_secure && !link->is_listener)
        open_association(link);
    return false;
}

bool zeno_webrtc_link_read(zeno_webrtc_link *link, zeno_sctp_message *message)
{
    if (link->has_ended || !link->association.is_established)
        return false;
    zeno_sctp_reading reading = zeno_sctp_read(&link->association.socket, message);
    if (reading == ZENO_SCTP_READ_NOTHING || reading == ZENO_SCTP_READ_MESSAGE)
        return reading == ZENO_SCTP_READ_MESSAGE;
    zeno_webrtc_link_say_goodbye(link);
    end_link(link, ZENO_LINK_LOST);
    return drop(link, ZENO_DROP_MALFORMED);
}

void zeno_webrtc_link_run_timers(zeno_webrtc_link *link, zeno_nanoseconds now)
{
    if (!link->has_ended && (!zeno_dtls_resend(&link->dtls) || zeno_backlog_is_stuck(&link->association.backlog, now)))
        end_link(link, ZENO_LINK_LOST);
}

void zeno_webrtc_link_probe(zeno_webrtc_link *link, zeno_path path, uint64_t number)
{
    uint8_t packet[ZENO_HEARTBEAT_PACKET_BYTES];
    zeno_association_write_heartbeat(&link->association, number, packet);
    zeno_path own = link->path;
    link->path = path;
    seal(link, packet, sizeof packet);
    link->path = own;
}

void zeno_webrtc_links_flush(zeno_webrtc_outbox *outbox)
{
    while (!LIST_EMPTY(&outbox->bundling))
        zeno_webrtc_link_send_bundle(LIST_FIRST(&outbox->bundling));
    zeno_webrtc_outbox_send(outbox);
}
