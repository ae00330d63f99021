#include "admin/http/connections.h"

#include "program/clocks.h"

#include <sys/socket.h>

#define GRACE (250 * ZENO_MILLISECOND)

static zeno_http_connection *find(zeno_http_connections *list, const struct MHD_Connection *connection)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i].connection == connection)
            return &list->entries[i];
    return NULL;
}

void zeno_http_connections_notify(void *context, struct MHD_Connection *connection, void **socket_context,
                                  enum MHD_ConnectionNotificationCode code)
{
    (void)socket_context;
    zeno_http_connections *list = context;
    zeno_http_connection *entry = find(list, connection);
    if (code == MHD_CONNECTION_NOTIFY_CLOSED && entry != NULL)
        *entry = list->entries[--list->count];
    else if (code == MHD_CONNECTION_NOTIFY_STARTED && !zeno_http_connections_are_full(list))
        list->entries[list->count++] = (zeno_http_connection){connection, zeno_clock_now()};
}

void zeno_http_connections_freshen(zeno_http_connections *list, const struct MHD_Connection *connection)
{
    zeno_http_connection *entry = find(list, connection);
    if (entry != NULL)
        entry->fresh_at = zeno_clock_now();
}

/* One that is suspended is waiting for us. */
void zeno_http_connections_close_stale(const zeno_http_connections *list)
{
    zeno_nanoseconds now = zeno_clock_now();
    for (const zeno_http_connection *entry = list->entries; entry < list->entries + list->count; entry++) {
        struct MHD_Connection *connection = entry->connection;
        if (now - entry->fresh_at > GRACE &&
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_SUSPENDED)->suspended == MHD_NO)
            shutdown(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd, SHUT_RDWR);
    }
}
