/* The transport's own calls on a UDP socket. None of them blocks. */
#ifndef ZENO_TRANSPORT_UDP_SOCKET_H
#define ZENO_TRANSPORT_UDP_SOCKET_H

#include "transport/address.h"

enum {
    ZENO_SOCKET_BATCH = 16,
    ZENO_SOCKET_WAKE_BYTES = 1
};

typedef struct zeno_datagram {
    zeno_udp_address sender;
    zeno_nanoseconds waited; /* in the kernel's buffer */
    size_t size;
    uint8_t bytes[ZENO_MOST_DATAGRAM_BYTES];
} zeno_datagram;

typedef struct zeno_outgoing_datagram {
    zeno_udp_address target;
    size_t size;
    uint8_t bytes[ZENO_MOST_DATAGRAM_BYTES];
} zeno_outgoing_datagram;

/* Opens a socket for zeno_socket_receive. These leave the cause of a failure in errno. */
int zeno_socket_open(void);
bool zeno_socket_bind(int socket, zeno_udp_address address);

/* Makes a socket fit for ENet to read, and asks for both buffers to have this size. */
void zeno_socket_prepare(int socket, int buffer_bytes);

/* ENet calls no hook for a datagram that overflows its buffer, and since 1.3.18 reads on past it, so a listener could
 * not count such reads. This has the kernel cut every datagram to fit. */
void zeno_socket_cut_large_datagrams(int socket);

/* How many datagrams the kernel has dropped for want of buffer. The count wraps. */
uint32_t zeno_socket_drops(int socket);

uint16_t zeno_socket_port(int socket);
bool zeno_socket_send(int socket, zeno_udp_address target, const void *bytes, size_t size);

/* Sends up to ZENO_SOCKET_BATCH. Returns how many went before the first that failed; if none, the cause is in errno. */
size_t zeno_socket_send_batch(int socket, zeno_outgoing_datagram *batch, size_t count);

/* Sends the socket itself a datagram of ZENO_SOCKET_WAKE_BYTES. */
void zeno_socket_wake(int socket);

/* Returns how many it read. It does not set `waited`, and gives a datagram that did not fit its whole size. */
size_t zeno_socket_receive_batch(int socket, zeno_datagram batch[ZENO_SOCKET_BATCH]);

/* Returns false when the socket is dry. */
bool zeno_socket_receive(int socket, zeno_datagram *arrival);
void zeno_socket_close(int socket);

#endif
