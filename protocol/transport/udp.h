/* The real transport: a cookie and a key exchange, then sealed messages over ENet. IPv4 only. */
#ifndef ZENO_TRANSPORT_UDP_H
#define ZENO_TRANSPORT_UDP_H

#include "base/error.h"
#include "base/log.h"
#include "transport/link_conditions.h"
#include "transport/transport.h"

typedef struct zeno_udp_listen_options {
    const char *address;
    uint16_t port; /* 0 picks a free one */
    uint32_t peer_capacity;
    zeno_logger logger;
} zeno_udp_listen_options;

typedef struct zeno_udp_connect_options {
    const char *server; /* HOST or HOST:PORT; the port is 7777 unless given */
    bool conditioned;   /* pass every datagram through the link conditioner */
    zeno_link_conditions conditions;
    uint64_t seed; /* of the link conditioner */
} zeno_udp_connect_options;

zeno_transport *zeno_udp_listen(const zeno_udp_listen_options *options, zeno_error *error);
zeno_transport *zeno_udp_connect(const zeno_udp_connect_options *options, zeno_error *error);

uint16_t zeno_udp_port(const zeno_transport *transport);

/* Only for a transport that was made `conditioned`. */
void zeno_udp_set_conditions(zeno_transport *transport, const zeno_link_conditions *conditions);

#endif
