/* The calls that are the same on every system. */
#include "transport/udp/socket.h"

#include "transport/udp/native_address.h"

bool zeno_socket_bind(zeno_socket socket, zeno_udp_address address)
{
    struct sockaddr_in native = zeno_address_to_native(address);
    return bind(socket, (const struct sockaddr *)&native, sizeof native) == 0;
}

zeno_udp_address zeno_socket_address(zeno_socket socket)
{
    struct sockaddr_in native = {0};
    socklen_t size = sizeof native;
    getsockname(socket, (struct sockaddr *)&native, &size);
    return zeno_address_from_native(native);
}

uint16_t zeno_socket_port(zeno_socket socket)
{
    return zeno_socket_address(socket).port;
}

size_t zeno_socket_send_each(zeno_socket socket, zeno_outgoing_datagram *batch, size_t count)
{
    size_t sent = 0;
    while (sent < count && zeno_socket_send(socket, batch[sent].target, batch[sent].bytes, batch[sent].size))
        sent++;
    return sent;
}
