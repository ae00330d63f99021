/* The transport's own calls on a UDP socket. None of them blocks. zeno_internet_last_status and zeno_internet_fail tell
 * why one failed. */
#ifndef ZENO_TRANSPORT_UDP_SOCKET_H
#define ZENO_TRANSPORT_UDP_SOCKET_H

#include "transport/address.h"
#include "transport/internet.h"

enum {
    ZENO_SOCKET_BATCH = 16
};

typedef struct zeno_datagram {
    zeno_udp_address sender;
    zeno_nanoseconds waited; /* in the kernel's buffer; 0 on Windows */
    size_t size;
    uint8_t bytes[ZENO_MOST_DATAGRAM_BYTES];
} zeno_datagram;

typedef struct zeno_outgoing_datagram {
    zeno_udp_address target;
    size_t size;
    uint8_t bytes[ZENO_MOST_DATAGRAM_BYTES];
} zeno_outgoing_datagram;

/* Opens a socket for zeno_socket_receive. Returns ZENO_NO_SOCKET if it cannot. */
zeno_socket zeno_socket_open(void);
bool zeno_socket_bind(zeno_socket socket, zeno_udp_address address);

/* Makes a socket fit for ENet to read, and asks for both buffers to have this size. */
void zeno_socket_prepare(zeno_socket socket, int buffer_bytes);

zeno_udp_address zeno_socket_address(zeno_socket socket);
uint16_t zeno_socket_port(zeno_socket socket);
bool zeno_socket_send(zeno_socket socket, zeno_udp_address target, const void *bytes, size_t size);

/* Returns how many went before the first that failed. */
size_t zeno_socket_send_each(zeno_socket socket, zeno_outgoing_datagram *batch, size_t count);

/* Returns false when the socket is dry. A datagram that does not fit is cut. */
bool zeno_socket_receive(zeno_socket socket, zeno_datagram *arrival);
void zeno_socket_close(zeno_socket socket);

#endif
