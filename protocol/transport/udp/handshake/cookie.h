/* Proof that a client receives at the address that it sends from, for which the listener stores nothing. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_COOKIE_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_COOKIE_H

#include "transport/udp/handshake/messages.h"

typedef struct zeno_cookie_secret {
    uint32_t clock_offset_ms; /* so that a cookie does not tell the machine's uptime */
    uint8_t key[32];
} zeno_cookie_secret;

zeno_cookie zeno_cookie_issue(const zeno_cookie_secret *secret, zeno_udp_address sender,
                              const zeno_handshake_request *hello, zeno_nanoseconds now);
bool zeno_cookie_is_good(const zeno_cookie_secret *secret, zeno_udp_address sender,
                         const zeno_handshake_request *exchange, zeno_nanoseconds now);
bool zeno_cookie_is_newer(const zeno_cookie *cookie, const zeno_cookie *other);

#endif
