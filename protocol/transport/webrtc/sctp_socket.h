/* usrsctp, set up for data channels (RFC 8261 and 8831). It has one state for the whole process. */
#ifndef ZENO_TRANSPORT_WEBRTC_SCTP_SOCKET_H
#define ZENO_TRANSPORT_WEBRTC_SCTP_SOCKET_H

#include "transport/transport.h"

enum {
    /* A message with this payload protocol is acknowledged, and never read. */
    ZENO_SCTP_FILLER_PROTOCOL = 0x5A4E
};

/* Sockets work between these two. The calls nest. */
void zeno_sctp_start(void);
void zeno_sctp_stop(void);

/* Runs the timers of all sockets. */
void zeno_sctp_set_time(zeno_nanoseconds now);

/* It must not move while it is open. */
typedef struct zeno_sctp_socket {
    /* The packet's ports and checksum are left to zeno_sctp_finish_packet. */
    void (*output)(void *owner, uint8_t *packet, size_t size);
    void *owner;
    struct socket *socket;
    uint16_t port;
} zeno_sctp_socket;

typedef struct zeno_sctp_message {
    zeno_channel channel;
    size_t size;
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
} zeno_sctp_message;

typedef enum zeno_sctp_reading {
    ZENO_SCTP_READ_NOTHING,
    ZENO_SCTP_READ_MESSAGE,
    ZENO_SCTP_READ_OVERSIZED,
    ZENO_SCTP_READ_FAILED,
} zeno_sctp_reading;

/* For a zeroed struct with `output` and `owner` set. Both ends send an INIT. Close it even if this fails. */
bool zeno_sctp_open(zeno_sctp_socket *self, bool is_listener);

/* Its last output is an ABORT. */
void zeno_sctp_close(zeno_sctp_socket *self);

bool zeno_sctp_is_established(const zeno_sctp_socket *self);

/* The packet has at least a header, and is altered. */
void zeno_sctp_input(zeno_sctp_socket *self, uint8_t *packet, size_t size);
zeno_sctp_reading zeno_sctp_read(zeno_sctp_socket *self, zeno_sctp_message *message);

/* An empty message goes as one byte. */
bool zeno_sctp_send(zeno_sctp_socket *self, zeno_channel channel, const uint8_t *bytes, size_t size);

/* Undoes what losses did to the congestion window. As over UDP, the queues' limits bound what is in flight. */
void zeno_sctp_restore_window(zeno_sctp_socket *self);

void zeno_sctp_finish_packet(uint8_t *packet, size_t size);

#endif
