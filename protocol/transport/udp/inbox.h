/* Datagrams that a busy listener has read ahead of ENet, in the order of their arrival. ENet makes a system call for
 * each datagram, and with a thousand players those calls alone would be a tenth of the server's time. */
#ifndef ZENO_TRANSPORT_UDP_INBOX_H
#define ZENO_TRANSPORT_UDP_INBOX_H

#include "transport/udp/listener_socket.h"

/* Starts zeroed. */
typedef struct zeno_inbox {
    size_t first;
    size_t count;
    zeno_datagram ring[2 * ZENO_SOCKET_BATCH];
} zeno_inbox;

/* For an empty inbox. */
void zeno_inbox_fill(zeno_inbox *inbox, int socket);

/* Take at least one between any two calls. */
void zeno_inbox_add(zeno_inbox *inbox, zeno_udp_address sender, const uint8_t *bytes, size_t size);

/* The oldest, which lasts until the next call of any of these; or NULL. */
zeno_datagram *zeno_inbox_take(zeno_inbox *inbox);

#endif
