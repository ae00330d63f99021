#include "web/visitors.h"

#include <netinet/in.h>
#include <string.h>

static uint32_t host_of(const struct sockaddr *address)
{
    struct sockaddr_in internet;
    memcpy(&internet, address, sizeof internet);
    return internet.sin_addr.s_addr;
}

enum MHD_Result zeno_visitors_admit(void *context, const struct sockaddr *address, socklen_t size)
{
    (void)size;
    const zeno_visitors *list = context;
    uint32_t host = host_of(address);
    size_t held = 0;
    for (size_t i = 0; i < list->count; i++)
        held += list->entries[i].host == host;
    return held < ZENO_MOST_VISITORS_PER_ADDRESS || zeno_address_ranges_hold(list->exempt, host) ? MHD_YES : MHD_NO;
}

static void forget(zeno_visitors *list, const struct MHD_Connection *connection)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i].connection != connection)
            list->entries[kept++] = list->entries[i];
    list->count = kept;
}

static void close_oldest(zeno_visitors *list)
{
    struct MHD_Connection *oldest = list->entries[0].connection;
    shutdown(MHD_get_connection_info(oldest, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd, SHUT_RDWR);
    forget(list, oldest);
}

void zeno_visitors_notify(void *context, struct MHD_Connection *connection, void **socket_context,
                          enum MHD_ConnectionNotificationCode code)
{
    (void)socket_context;
    zeno_visitors *list = context;
    if (code == MHD_CONNECTION_NOTIFY_CLOSED) {
        forget(list, connection);
        return;
    }
    uint32_t host = host_of(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    list->entries[list->count++] = (zeno_visitor){connection, host};
    if (list->count == list->capacity)
        close_oldest(list);
}
