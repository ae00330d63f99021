/* Which of a listener's slots a new peer gets. */
#ifndef ZENO_TRANSPORT_UDP_SLOT_ALLOCATION_H
#define ZENO_TRANSPORT_UDP_SLOT_ALLOCATION_H

#include "transport/udp/endpoint.h"

/* These two are operations of the listener. */
void zeno_peer_slots_count(const zeno_transport *transport, uint32_t host, zeno_nanoseconds now,
                           zeno_peer_counts *counts);
bool zeno_peer_slots_evict_silent(zeno_transport *transport, zeno_nanoseconds now,
                                  const zeno_transport_handler *handler);

/* These two are callbacks for the server handshake. Their context is the endpoint. They count the peers of all the
 * listeners that it is multiplexed with. */
bool zeno_peer_slots_have_room(void *context, zeno_udp_address address);
uint32_t zeno_peer_slots_count_same_host(void *context, zeno_udp_address address);

/* Needs room. Returns the peer that ENet gives to the next connect. */
zeno_peer zeno_peer_slots_assign(zeno_endpoint *endpoint, zeno_udp_address address, const zeno_sealing *sealing);

#endif
