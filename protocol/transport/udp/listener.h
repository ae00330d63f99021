/* The listening end of the UDP transport, on one socket. */
#ifndef ZENO_TRANSPORT_UDP_LISTENER_H
#define ZENO_TRANSPORT_UDP_LISTENER_H

#include "transport/udp/udp.h"

/* `first` is NULL, or a listener whose handshake this one shares, and with it the key, the budgets and the counts of
 * attempts. It must outlive this one and be polled before it. The socket is not yet bound. */
zeno_transport *zeno_udp_listener_create(const zeno_udp_listen_options *options, zeno_transport *first,
                                         zeno_error *error);

#endif
