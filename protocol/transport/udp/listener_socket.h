/* The calls on a socket that only a listener makes. They are Linux's own. */
#ifndef ZENO_TRANSPORT_UDP_LISTENER_SOCKET_H
#define ZENO_TRANSPORT_UDP_LISTENER_SOCKET_H

#include "transport/udp/socket.h"

enum {
    ZENO_SOCKET_WAKE_BYTES = 1
};

/* Binds it. On failure, the message says what to do and errno has the cause. */
bool zeno_socket_listen(zeno_socket socket, zeno_udp_address address, zeno_error *error);

/* ENet calls no hook for a datagram that overflows its buffer, and since 1.3.18 reads on past it, so a listener could
 * not count such reads. This has the kernel cut every datagram to fit. */
void zeno_socket_cut_large_datagrams(zeno_socket socket);

/* How many datagrams the kernel has dropped for want of buffer. The count wraps. */
uint32_t zeno_socket_drops(zeno_socket socket);

/* As zeno_socket_send_each, for up to ZENO_SOCKET_BATCH datagrams, in one system call. */
size_t zeno_socket_send_batch(zeno_socket socket, zeno_outgoing_datagram *batch, size_t count);

/* Sends the socket itself a datagram of ZENO_SOCKET_WAKE_BYTES. */
void zeno_socket_wake(zeno_socket socket);

/* Returns how many it read. It does not set `waited`, and gives a datagram that did not fit its whole size. */
size_t zeno_socket_receive_batch(zeno_socket socket, zeno_datagram batch[ZENO_SOCKET_BATCH]);

#endif
