/* A network in memory, for tests: one listener and any number of connections to it, each over a link of its own.
 * It has its own clock, so that each end may be polled with a clock that drifts. The same seed gives the same run. */
#ifndef ZENO_TRANSPORT_SIMULATED_SIMULATED_H
#define ZENO_TRANSPORT_SIMULATED_SIMULATED_H

#include "transport/link_conditions.h"
#include "transport/transport.h"

typedef struct zeno_simulated_network zeno_simulated_network;

zeno_simulated_network *zeno_simulated_network_create(uint64_t seed);

/* Destroy its transports first. */
void zeno_simulated_network_destroy(zeno_simulated_network *network);

void zeno_simulated_network_set_time(zeno_simulated_network *network, zeno_nanoseconds now);

zeno_transport *zeno_simulated_listen(zeno_simulated_network *network, uint32_t peer_capacity);
zeno_transport *zeno_simulated_connect(zeno_simulated_network *network, const zeno_link_conditions *conditions);

/* These take a transport from zeno_simulated_connect. */
void zeno_simulated_set_conditions(zeno_transport *transport, const zeno_link_conditions *conditions);

/* Delays what the listener sends reliably from now on by this much more. */
void zeno_simulated_hold_reliable(zeno_transport *transport, zeno_nanoseconds delay);

/* Loses the next `count` sends and resends of the listener's reliable messages. */
void zeno_simulated_drop_reliable(zeno_transport *transport, uint32_t count);

/* As when a NAT rebinds: the current connection goes silent both ways, and the next comes from a new address. */
void zeno_simulated_change_address(zeno_transport *transport);

#endif
