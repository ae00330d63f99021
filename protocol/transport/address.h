/* IPv4 addresses: from what a person typed, and back to text. */
#ifndef ZENO_TRANSPORT_ADDRESS_H
#define ZENO_TRANSPORT_ADDRESS_H

#include "transport/udp.h"

static inline bool zeno_address_equals(zeno_udp_address first, zeno_udp_address second)
{
    return first.host == second.host && first.port == second.port;
}

/* These block while a name is looked up. */
bool zeno_address_of_host(const char *name, uint32_t *host, zeno_error *error);
bool zeno_address_of_server(const char *server, zeno_udp_address *address, zeno_error *error);

void zeno_address_write(zeno_udp_address address, char text[ZENO_ADDRESS_TEXT_CAPACITY]);

#endif
