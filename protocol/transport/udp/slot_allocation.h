/* Which of a listener's slots a new peer gets. */
#ifndef ZENO_TRANSPORT_UDP_SLOT_ALLOCATION_H
#define ZENO_TRANSPORT_UDP_SLOT_ALLOCATION_H

#include "transport/udp/endpoint.h"

/* These two are callbacks for the server handshake. Their context is the endpoint. */
bool zeno_peer_slots_have_room(void *context, zeno_udp_address address);
uint32_t zeno_peer_slots_count_same_host(void *context, zeno_udp_address address);

/* Needs room. Returns the peer that ENet gives to the next connect. */
zeno_peer zeno_peer_slots_assign(zeno_endpoint *endpoint, zeno_udp_address address, const zeno_sealing *sealing);

#endif
