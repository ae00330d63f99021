/* Opens a listener on each address. A socket that is bound to one address answers from it, whereas one on 0.0.0.0
 * answers from whichever the routing table picks. */
#include "transport/bind_list.h"
#include "transport/multiplexer.h"
#include "transport/udp/buffer_warnings.h"
#include "transport/udp/endpoint.h"
#include "transport/udp/listener.h"
#include "transport/udp/listener_socket.h"

#include <assert.h>
#include <errno.h>

enum {
    /* A port that the system picked for the first address may be taken on another. */
    MOST_PORTS_TRIED = 16
};

typedef struct opening {
    zeno_transport *listeners[ZENO_MOST_BIND_ADDRESSES];
    size_t count;
    bool is_port_taken;
} opening;

static bool open_next(opening *made, uint32_t host, const zeno_udp_listen_options *options, zeno_error *error)
{
    zeno_transport *first = made->count > 0 ? made->listeners[0] : NULL;
    zeno_transport *listener = zeno_udp_listener_create(options, first, error);
    if (!listener)
        return false;
    made->listeners[made->count++] = listener;
    zeno_udp_address address = {host, first ? zeno_udp_port(first) : options->port};
    if (zeno_socket_listen(((zeno_endpoint *)listener)->host->socket, address, error))
        return true;
    made->is_port_taken = errno == EADDRINUSE;
    return false;
}

static void close_all(opening *made)
{
    while (made->count > 0)
        zeno_transport_destroy(made->listeners[--made->count]);
}

static bool open_all(opening *made, const zeno_bind_list *list, const zeno_udp_listen_options *options,
                     zeno_error *error)
{
    assert(list->count > 0);
    *made = (opening){0};
    for (size_t index = 0; index < list->count; index++) {
        if (!open_next(made, list->addresses[index].host, options, error)) {
            close_all(made);
            return false;
        }
    }
    return true;
}

zeno_transport *zeno_udp_listen(const zeno_udp_listen_options *options, zeno_error *error)
{
    zeno_bind_list list;
    if (!zeno_bind_list_resolve(options->address, &list, error))
        return NULL;
    opening made;
    for (int tried = 1; !open_all(&made, &list, options, error); tried++)
        if (options->port != 0 || !made.is_port_taken || tried == MOST_PORTS_TRIED)
            return NULL;

    const zeno_endpoint *first = (const zeno_endpoint *)made.listeners[0];
    zeno_warn_of_cut_buffers(&options->logger, first->host->socket, first->role->buffer_bytes);
    zeno_transport *whole = made.count == 1 ? made.listeners[0] : zeno_multiplexer_create(made.listeners, made.count);
    if (!whole) {
        close_all(&made);
        zeno_fail(error, "cannot listen: out of memory");
    }
    return whole;
}
