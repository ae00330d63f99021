#include "transport/webrtc/outbox.h"

#include "transport/udp/listener_socket.h"

#include <string.h>

bool zeno_webrtc_outbox_open(zeno_webrtc_outbox *outbox, zeno_transport_counters *counters, int buffer_bytes,
                             zeno_error *error)
{
    outbox->counters = counters;
    outbox->socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    if (outbox->socket == ZENO_NO_SOCKET)
        return zeno_internet_fail(error, "cannot open a UDP socket");
    zeno_socket_prepare(outbox->socket, buffer_bytes);
    return true;
}

void zeno_webrtc_outbox_close(zeno_webrtc_outbox *outbox)
{
    if (outbox->socket != ZENO_NO_SOCKET)
        zeno_socket_close(outbox->socket);
}

void zeno_webrtc_outbox_add(zeno_webrtc_outbox *outbox, zeno_udp_address target, const uint8_t *datagram, size_t size)
{
    if (size > ZENO_MOST_DATAGRAM_BYTES) /* SCTP's answer to an INIT holds all of that INIT */
        return;
    zeno_outgoing_datagram *added = &outbox->batch[outbox->count++];
    added->target = target;
    added->size = size;
    memcpy(added->bytes, datagram, size);
    if (outbox->count == ZENO_SOCKET_BATCH)
        zeno_webrtc_outbox_send(outbox);
}

void zeno_webrtc_outbox_send(zeno_webrtc_outbox *outbox)
{
    for (size_t next = 0; next < outbox->count;) {
        size_t sent = zeno_socket_send_batch(outbox->socket, outbox->batch + next, outbox->count - next);
        outbox->counters->datagrams_sent += sent;
        for (size_t end = next + sent; next < end; next++)
            outbox->counters->bytes_sent += outbox->batch[next].size;
        if (sent == 0) {
            outbox->counters->send_drops += zeno_internet_last_status() == ZENO_INTERNET_WOULD_BLOCK;
            next++;
        }
    }
    outbox->count = 0;
}
