/* Keeps room on an HTTP port. While the port is full, connections that have had a moment and have completed no
 * request in it are closed, so that idle or dawdling clients cannot keep a health check out. */
#ifndef ZENO_ADMIN_HTTP_CONNECTIONS_H
#define ZENO_ADMIN_HTTP_CONNECTIONS_H

#include "base/duration.h"

#include <microhttpd.h>
#include <stdbool.h>

enum {
    ZENO_HTTP_MOST_CONNECTIONS = 64
};

typedef struct zeno_http_connection {
    struct MHD_Connection *connection;
    zeno_nanoseconds fresh_at;
} zeno_http_connection;

typedef struct zeno_http_connections {
    zeno_http_connection entries[ZENO_HTTP_MOST_CONNECTIONS];
    size_t count;
} zeno_http_connections;

/* An MHD_NotifyConnectionCallback, with the list as its context. */
void zeno_http_connections_notify(void *context, struct MHD_Connection *connection, void **socket_context,
                                  enum MHD_ConnectionNotificationCode code);

static inline bool zeno_http_connections_are_full(const zeno_http_connections *list)
{
    return list->count == ZENO_HTTP_MOST_CONNECTIONS;
}

/* The connection's request has been answered. */
void zeno_http_connections_freshen(zeno_http_connections *list, const struct MHD_Connection *connection);

void zeno_http_connections_close_stale(const zeno_http_connections *list);

#endif
