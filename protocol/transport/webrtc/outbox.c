#include "transport/webrtc/outbox.h"

#include "transport/udp/listener_socket.h"
#include "transport/udp/native_address.h"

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

size_t zeno_webrtc_receive(zeno_webrtc_outbox *outbox, zeno_webrtc_arrival batch[ZENO_SOCKET_BATCH])
{
    struct sockaddr_in senders[ZENO_SOCKET_BATCH] = {0};
    struct iovec buffers[ZENO_SOCKET_BATCH];
    struct mmsghdr messages[ZENO_SOCKET_BATCH];
    for (size_t index = 0; index < ZENO_SOCKET_BATCH; index++) {
        buffers[index] = (struct iovec){.iov_base = batch[index].bytes, .iov_len = sizeof batch[index].bytes};
        messages[index] = (struct mmsghdr){.msg_hdr = {.msg_name = &senders[index],
                                                       .msg_namelen = sizeof *senders,
                                                       .msg_iov = &buffers[index],
                                                       .msg_iovlen = 1}};
    }
    int count = recvmmsg(outbox->socket, messages, ZENO_SOCKET_BATCH, MSG_TRUNC, NULL);
    for (int index = 0; index < count; index++) {
        batch[index].sender = zeno_address_from_native(senders[index]);
        batch[index].size = messages[index].msg_len;
        outbox->counters->datagrams_received++;
        outbox->counters->bytes_received += batch[index].size;
    }
    return count > 0 ? (size_t)count : 0;
}
