/* Between the transport's addresses and the system's. */
#ifndef ZENO_TRANSPORT_UDP_NATIVE_ADDRESS_H
#define ZENO_TRANSPORT_UDP_NATIVE_ADDRESS_H

#include "transport/address.h"
#include "transport/internet.h"

static inline struct sockaddr_in zeno_address_to_native(zeno_udp_address address)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = address.host};
}

static inline zeno_udp_address zeno_address_from_native(struct sockaddr_in native)
{
    return (zeno_udp_address){.host = native.sin_addr.s_addr, .port = ntohs(native.sin_port)};
}

#endif
