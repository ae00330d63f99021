/* Joins SCTP packets for one peer into one. usrsctp makes a packet of each message, and cannot be told to wait. */
#ifndef ZENO_TRANSPORT_WEBRTC_BUNDLE_H
#define ZENO_TRANSPORT_WEBRTC_BUNDLE_H

#include "transport/webrtc/sctp_chunk.h"

/* It is empty when `size` is 0. */
typedef struct zeno_bundle {
    size_t size;
    size_t data_at; /* control chunks must come before all DATA */
    uint8_t packet[ZENO_SCTP_MOST_PACKET_BYTES];
} zeno_bundle;

/* Returns false if the packet does not fit, or is of a kind that travels alone. */
bool zeno_bundle_add(zeno_bundle *bundle, const uint8_t *packet, size_t size);

#endif
