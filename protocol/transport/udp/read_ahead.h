/* A listener's turns. One that is busy reads further datagrams into its inbox during a turn, and screens them until one
 * has something for ENet. */
#ifndef ZENO_TRANSPORT_UDP_READ_AHEAD_H
#define ZENO_TRANSPORT_UDP_READ_AHEAD_H

#include "transport/udp/endpoint.h"

bool zeno_read_ahead_take_turn(zeno_endpoint *endpoint);

/* If the inbox is not empty, this gives ENet something to read and returns true. */
bool zeno_read_ahead_ask_for_turn(zeno_endpoint *endpoint);

#endif
