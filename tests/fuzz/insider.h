/* What a client can send that the transport itself never would. `connection` is from zeno_transport_connect. */
#ifndef ZENO_TESTS_FUZZ_INSIDER_H
#define ZENO_TESTS_FUZZ_INSIDER_H

#include "transport/udp/udp.h"

void insider_send_raw(zeno_transport *connection, zeno_udp_address server, const uint8_t *bytes, size_t size);

/* Puts the connection's own header before the bytes, and seals the whole. */
void insider_send_commands(zeno_transport *connection, zeno_udp_address server, const uint8_t *bytes, size_t size);

#endif
