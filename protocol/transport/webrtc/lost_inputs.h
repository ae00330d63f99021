/* Keeps a browser from seeing that its unreliable messages were lost. It would shrink its congestion window, and it
 * skips only one loss in each round trip, so on a far and lossy link its inputs would wait for seconds.
 *
 * A peer that sends channel 0 as ordered numbers those messages. If that number has risen by as much as the TSN, all
 * that is missing in between was unreliable, and the listener can acknowledge it as if it had come. */
#ifndef ZENO_TRANSPORT_WEBRTC_LOST_INPUTS_H
#define ZENO_TRANSPORT_WEBRTC_LOST_INPUTS_H

#include "transport/webrtc/sctp_chunk.h"
#include "transport/webrtc/sctp_socket.h"

/* The newest numbered message. It starts zeroed. */
typedef struct zeno_lost_inputs {
    bool has_message;
    uint32_t tsn;
    uint16_t number;
} zeno_lost_inputs;

/* Call it for a screened packet before the socket gets it. It also marks channel 0's chunks as unordered. */
void zeno_lost_inputs_fill(zeno_lost_inputs *newest, zeno_sctp_socket *socket, uint8_t *packet, size_t size);

#endif
