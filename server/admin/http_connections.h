/* Keeps room on an HTTP port. When one connection too many opens, the one that has gone longest without completing a
 * request is closed, so that idle or dawdling clients cannot keep a health check out. */
#ifndef ZENO_ADMIN_HTTP_CONNECTIONS_H
#define ZENO_ADMIN_HTTP_CONNECTIONS_H

#include "admin/http_port.h"

typedef struct zeno_http_connections {
    struct MHD_Connection *open[ZENO_HTTP_MOST_CONNECTIONS]; /* the stalest first */
    size_t count;
} zeno_http_connections;

/* An MHD_NotifyConnectionCallback, with the list as its context. */
void zeno_http_connections_notify(void *context, struct MHD_Connection *connection, void **socket_context,
                                  enum MHD_ConnectionNotificationCode code);

/* The connection has completed a request. */
void zeno_http_connections_freshen(zeno_http_connections *list, struct MHD_Connection *connection);

#endif
