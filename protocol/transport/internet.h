/* The system's declarations for IPv4, such as htonl and sockaddr_in, and what differs between systems in using them. */
#ifndef ZENO_TRANSPORT_INTERNET_H
#define ZENO_TRANSPORT_INTERNET_H

#include "base/error.h"

#include <stdint.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET zeno_socket;
#define ZENO_NO_SOCKET INVALID_SOCKET
#else
#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
typedef int zeno_socket;
#define ZENO_NO_SOCKET (-1)
#endif

/* Sockets work between these two. The calls nest, on any threads. */
bool zeno_internet_start(void);
void zeno_internet_stop(void);

/* Blocks. The name is UTF-8, and the host is in network byte order. On failure, `cause` has the system's words. */
bool zeno_internet_look_up(const char *name, uint32_t *host, zeno_error *cause);

typedef enum zeno_internet_status {
    ZENO_INTERNET_NO_ERROR,
    ZENO_INTERNET_WOULD_BLOCK,
    ZENO_INTERNET_FAILED,
} zeno_internet_status;

/* These three concern the error that this thread's last call on a socket left, which Winsock does not keep in errno. */
void zeno_internet_clear_error(void);
zeno_internet_status zeno_internet_last_status(void);

/* Sets the message to `what` and the error's description. Returns false. */
bool zeno_internet_fail(zeno_error *error, const char *what);

#endif
