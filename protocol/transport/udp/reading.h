/* How datagrams get from the socket to the role's screen, and on to ENet. ENet parses a datagram only after a read of
 * its own, so each of its reads is a *turn*: Zeno screens datagrams until one has something for ENet. A listener that
 * is busy reads further ones into its inbox during a turn. */
#ifndef ZENO_TRANSPORT_UDP_READING_H
#define ZENO_TRANSPORT_UDP_READING_H

#include "transport/udp/endpoint.h"

/* Counts a datagram as read and received. */
void zeno_reading_count(zeno_endpoint *endpoint, size_t size);

/* Whether this poll may read more. */
bool zeno_reading_may_go_on(const zeno_endpoint *endpoint);

/* Returns whether the host now holds a datagram for ENet to parse. */
bool zeno_reading_take_turn(zeno_endpoint *endpoint);

/* For when the socket is dry. If the inbox is not empty, this gives ENet something to read and returns true. */
bool zeno_reading_ask_for_turn(zeno_endpoint *endpoint);

#endif
