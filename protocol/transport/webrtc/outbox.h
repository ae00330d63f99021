/* A UDP socket, and the datagrams that wait to leave it in one system call. */
#ifndef ZENO_TRANSPORT_WEBRTC_OUTBOX_H
#define ZENO_TRANSPORT_WEBRTC_OUTBOX_H

#include "transport/udp/socket.h"
#include "transport/webrtc/dtls_record.h"

#include <sys/queue.h>

typedef struct zeno_webrtc_outbox {
    zeno_socket socket;
    zeno_transport_counters *counters;
    LIST_HEAD(, zeno_webrtc_link) bundling; /* the links with a bundle that waits for the flush */
    size_t count;
    zeno_outgoing_datagram batch[ZENO_SOCKET_BATCH];
} zeno_webrtc_outbox;

/* The socket is not yet bound. Close it even if this fails. */
bool zeno_webrtc_outbox_open(zeno_webrtc_outbox *outbox, zeno_transport_counters *counters, int buffer_bytes,
                             zeno_error *error);
void zeno_webrtc_outbox_close(zeno_webrtc_outbox *outbox);

void zeno_webrtc_outbox_add(zeno_webrtc_outbox *outbox, zeno_udp_address target, const uint8_t *datagram, size_t size);
void zeno_webrtc_outbox_send(zeno_webrtc_outbox *outbox);

typedef struct zeno_webrtc_arrival {
    zeno_udp_address sender;
    size_t size; /* its whole size, even if it did not fit */
    uint8_t bytes[ZENO_DTLS_MOST_DATAGRAM_BYTES];
} zeno_webrtc_arrival;

/* Reads the outbox's socket, and counts what it read. Returns how many that is. */
size_t zeno_webrtc_receive(zeno_webrtc_outbox *outbox, zeno_webrtc_arrival batch[ZENO_SOCKET_BATCH]);

#endif
