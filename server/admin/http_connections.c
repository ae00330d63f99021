#include "admin/http_connections.h"

#include <sys/socket.h>

static bool forget(zeno_http_connections *list, const struct MHD_Connection *connection)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->open[i] != connection)
            list->open[kept++] = list->open[i];
    bool was_listed = kept < list->count;
    list->count = kept;
    return was_listed;
}

/* One that waits for its answer is spared, unless they all do. */
static void close_stalest(zeno_http_connections *list)
{
    struct MHD_Connection *stalest = list->open[0];
    for (size_t i = list->count; i-- > 0;)
        if (MHD_get_connection_info(list->open[i], MHD_CONNECTION_INFO_CONNECTION_SUSPENDED)->suspended == MHD_NO)
            stalest = list->open[i];
    shutdown(MHD_get_connection_info(stalest, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd, SHUT_RDWR);
    forget(list, stalest);
}

void zeno_http_connections_notify(void *context, struct MHD_Connection *connection, void **socket_context,
                                  enum MHD_ConnectionNotificationCode code)
{
    (void)socket_context;
    zeno_http_connections *list = context;
    if (code == MHD_CONNECTION_NOTIFY_CLOSED) {
        forget(list, connection);
        return;
    }
    if (list->count == ZENO_HTTP_MOST_CONNECTIONS)
        close_stalest(list);
    list->open[list->count++] = connection;
}

void zeno_http_connections_freshen(zeno_http_connections *list, struct MHD_Connection *connection)
{
    if (forget(list, connection))
        list->open[list->count++] = connection;
}
