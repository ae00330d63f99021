/* How a client gets its transport. A build links one kind of transport that defines these functions.
 * Connections share no state, so each may be on a thread of its own, and may move between threads. */
#ifndef ZENO_TRANSPORT_CONNECT_H
#define ZENO_TRANSPORT_CONNECT_H

#include "base/error.h"
#include "transport/link_conditions.h"
#include "transport/transport.h"

typedef struct zeno_connect_options {
    const char *server; /* HOST or HOST:PORT; the port is 7777 unless given */
    bool conditioned;   /* pass every datagram through the link conditioner */
    zeno_link_conditions conditions;
    uint64_t seed;             /* of the link conditioner */
    const uint8_t *pinned_key; /* the public key that the server must have; NULL takes any */
    bool declines_aes;         /* use ChaCha20-Poly1305 even where both ends have AES-GCM */
} zeno_connect_options;

zeno_transport *zeno_transport_connect(const zeno_connect_options *options, zeno_error *error);

/* Only for a transport that was made `conditioned`. */
void zeno_transport_set_conditions(zeno_transport *transport, const zeno_link_conditions *conditions);

#endif
