/* The life of one connection after its handshake: opening, sending, delivering and closing. */
#ifndef ZENO_TRANSPORT_UDP_PEER_SLOT_H
#define ZENO_TRANSPORT_UDP_PEER_SLOT_H

#include "transport/udp/endpoint.h"

void zeno_peer_slot_announce(zeno_endpoint *endpoint, zeno_peer peer);
void zeno_peer_slot_end(zeno_endpoint *endpoint, zeno_peer peer, zeno_link_end end);
void zeno_peer_slot_forget(zeno_endpoint *endpoint, zeno_peer peer);
void zeno_peer_slot_deliver_events(zeno_endpoint *endpoint);
void zeno_peer_slot_run_timers(zeno_endpoint *endpoint, zeno_peer peer);
bool zeno_peer_slot_send(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes,
                         size_t size);
zeno_send_queue zeno_peer_slot_backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel);
void zeno_peer_slot_close(zeno_transport *transport, zeno_peer peer);

#endif
