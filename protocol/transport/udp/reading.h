/* How datagrams get from the socket to the role's screen, and on to ENet. ENet parses a datagram only after a read of
 * its own, so each of its reads is a *turn*. */
#ifndef ZENO_TRANSPORT_UDP_READING_H
#define ZENO_TRANSPORT_UDP_READING_H

#include "transport/udp/endpoint.h"

/* Counts a datagram as read and received. */
void zeno_reading_count(zeno_endpoint *endpoint, size_t size);

/* Whether this poll may read more. */
bool zeno_reading_may_go_on(const zeno_endpoint *endpoint);

/* Counts and checks the datagram that the host holds. Returns whether ENet may parse it. */
bool zeno_reading_screen(zeno_endpoint *endpoint);

static inline zeno_udp_address zeno_reading_sender(const ENetHost *host)
{
    return (zeno_udp_address){.host = host->receivedAddress.host, .port = host->receivedAddress.port};
}

#endif
