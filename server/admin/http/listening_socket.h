/* The socket of an HTTP port. It is not left to libmicrohttpd, which does not say why it could not bind. */
#ifndef ZENO_ADMIN_HTTP_LISTENING_SOCKET_H
#define ZENO_ADMIN_HTTP_LISTENING_SOCKET_H

#include "base/error.h"

#include <stdint.h>

/* `host` is in network byte order. A `port` of 0 is replaced by a free one. Returns -1 on failure. */
int zeno_http_listen(uint32_t host, uint16_t *port, zeno_error *error);

#endif
