/* The real transport: a cookie and a key exchange, then sealed datagrams, with ENet for reliable messages.
 * IPv4 only. Its connecting end is zeno_transport_connect. A listener stays on the thread that made it. */
#ifndef ZENO_TRANSPORT_UDP_UDP_H
#define ZENO_TRANSPORT_UDP_UDP_H

#include "base/log.h"
#include "transport/address.h"
#include "transport/connect.h"

enum {
    /* What a listener takes from one peer. Each datagram counts as at least the second figure. */
    ZENO_PEER_BYTES_PER_SECOND = 128 * 1024,
    ZENO_LEAST_CHARGED_BYTES = 128,
};

/* Receives datagrams that begin with four 0xFF bytes, as server queries do. Returns the size of its reply, 0 for none.
 * The sender is unproven: challenge it before giving a reply larger than the request. */
typedef struct zeno_udp_query_handler {
    size_t (*answer)(void *context, zeno_udp_address sender, const uint8_t *request, size_t size,
                     uint8_t reply[ZENO_MOST_DATAGRAM_BYTES]);
    void *context;
} zeno_udp_query_handler;

typedef struct zeno_udp_listen_options {
    const char *address; /* a list for zeno_bind_list_parse; NULL for every interface */
    uint16_t port;       /* the same on every address; 0 picks a free one */
    uint32_t peer_capacity;
    zeno_logger logger;
    const uint8_t *secret_key; /* ZENO_SERVER_KEY_BYTES random bytes, an Ed25519 seed; NULL makes a new key */
    zeno_udp_query_handler queries;
    uint32_t connections_per_address;     /* 0 for no limit */
    uint32_t attempts_per_address_minute; /* key exchanges; 0 for no limit */
    const char *exempt_addresses;         /* from both limits: a list for zeno_address_ranges_parse, or NULL */
    uint32_t peer_bytes_per_second;       /* 0 for ZENO_PEER_BYTES_PER_SECOND */
} zeno_udp_listen_options;

zeno_transport *zeno_udp_listen(const zeno_udp_listen_options *options, zeno_error *error);

/* The port of this end's socket. */
uint16_t zeno_udp_port(const zeno_transport *transport);

#endif
