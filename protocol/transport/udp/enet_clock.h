/* ENet reads the wall clock, through an offset that the whole process shares. An endpoint runs on the time that it is
 * given. Setting ENet's offset would race with other threads and upset a game's own use of ENet. So an endpoint notes
 * how far ENet's clock leads its own, and when that changes, moves the times that its peers hold. Times on the wire are
 * the endpoint's own. */
#ifndef ZENO_TRANSPORT_UDP_ENET_CLOCK_H
#define ZENO_TRANSPORT_UDP_ENET_CLOCK_H

#include "transport/udp/endpoint.h"

/* Call it before ENet looks at the peers. */
void zeno_enet_clock_follow(zeno_endpoint *endpoint);

static inline enet_uint32 zeno_endpoint_now_ms(const zeno_endpoint *endpoint)
{
    return (enet_uint32)(endpoint->now / ZENO_MILLISECOND);
}

/* The endpoint's time on ENet's clock. */
static inline enet_uint32 zeno_enet_clock_now(const zeno_endpoint *endpoint)
{
    return zeno_endpoint_now_ms(endpoint) + endpoint->clock_lead;
}

/* Puts the time that an acknowledgement echoes on ENet's clock. */
static inline void zeno_enet_clock_convert(const zeno_endpoint *endpoint, ENetProtocolAcknowledge *acknowledgement)
{
    enet_uint16 sent = (enet_uint16)(ENET_NET_TO_HOST_16(acknowledgement->receivedSentTime) + endpoint->clock_lead);
    acknowledgement->receivedSentTime = ENET_HOST_TO_NET_16(sent);
}

#endif
