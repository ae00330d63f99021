/* The three data channels of one connection: SCTP packets go in and out, without DTLS or a socket. Packets are
 * screened before usrsctp sees them, so that what it parses and what it holds are bounded. */
#ifndef ZENO_TRANSPORT_WEBRTC_ASSOCIATION_H
#define ZENO_TRANSPORT_WEBRTC_ASSOCIATION_H

#include "transport/webrtc/backlog.h"
#include "transport/webrtc/lost_inputs.h"

enum {
    ZENO_HEARTBEAT_PACKET_BYTES = 28
};

/* It must not move while it is open. */
typedef struct zeno_association {
    /* The packet's ports and checksum are left to zeno_sctp_finish_packet. */
    void (*output)(void *owner, uint8_t *packet, size_t size);
    void *owner;
    zeno_sctp_socket socket;
    bool is_listener;
    bool is_established;
    uint32_t peer_tag;
    uint32_t received_tsn;   /* up to which this end has acknowledged all */
    uint64_t heartbeat_echo; /* the last that came back */
    zeno_lost_inputs lost_inputs;
    zeno_backlog backlog;
} zeno_association;

typedef enum zeno_association_result {
    ZENO_ASSOCIATION_TAKEN,
    ZENO_ASSOCIATION_MALFORMED,
    ZENO_ASSOCIATION_TOO_FAR_AHEAD,
    ZENO_ASSOCIATION_CLOSED,
} zeno_association_result;

/* For a zeroed struct with `output` and `owner` set. Close its socket even if this fails. */
bool zeno_association_open(zeno_association *self, bool is_listener);

/* The packet is altered. Afterwards, read the socket until it has nothing. */
zeno_association_result zeno_association_take(zeno_association *self, uint8_t *packet, size_t size);

/* Returns false if the channel's queue is at its limit. */
bool zeno_association_send(zeno_association *self, zeno_channel channel, const uint8_t *bytes, size_t size);

/* A packet that the peer answers with the same number, which then shows in `heartbeat_echo`. */
void zeno_association_write_heartbeat(const zeno_association *self, uint64_t number,
                                      uint8_t packet[ZENO_HEARTBEAT_PACKET_BYTES]);

#endif
