/* Puts a connection through what Winsock reports in its own way: a dry socket, a closed port, and datagrams that are
 * empty or too large. The other end is a bare socket on loopback. It is a plain program, so that it runs on Windows. */
#include "system.h"

#include "transport/connect.h"
#include "transport/udp/socket.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_WAITS = 20000,
    IDLE_POLLS = 50,
};

static void require(bool holds, const char *complaint)
{
    if (holds)
        return;
    fprintf(stderr, "zeno-socket-errors: %s\n", complaint);
    exit(EXIT_FAILURE);
}

static zeno_socket open_at(zeno_udp_address address)
{
    zeno_socket opened = zeno_socket_open();
    require(opened != ZENO_NO_SOCKET && zeno_socket_bind(opened, address), "cannot open a socket");
    return opened;
}

static zeno_transport_counters poll_once(zeno_transport *connection, zeno_nanoseconds now)
{
    system_sleep_ms(1);
    zeno_transport_poll(connection, now, NULL);
    zeno_transport_flush(connection, now);
    return zeno_transport_count(connection);
}

static void call_closed_port(zeno_transport *connection)
{
    zeno_transport_counters counters = {0};
    for (int poll = 0; poll < IDLE_POLLS; poll++)
        counters = poll_once(connection, poll * ZENO_SECOND / IDLE_POLLS);
    require(counters.datagrams_sent > 2, "the hello was not sent again");
    require(counters.datagrams_received == 0, "a dry socket was taken for one with datagrams");
}

static zeno_udp_address await_hello(zeno_transport *connection, zeno_socket server)
{
    zeno_datagram hello;
    for (int waits = 0; !zeno_socket_receive(server, &hello); waits++) {
        require(waits < MOST_WAITS, "no hello came once the port was open");
        poll_once(connection, 2 * ZENO_SECOND);
    }
    return hello.sender;
}

/* Whether an empty or a large datagram is counted depends on ENet's version, so only the last has an odd size. */
static void send_odd_datagrams(zeno_transport *connection, zeno_socket server, zeno_udp_address client)
{
    static const uint8_t bytes[8000];
    const size_t sizes[] = {0, sizeof bytes, 7};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        require(zeno_socket_send(server, client, bytes, sizes[i]), "cannot send");
    for (int waits = 0; poll_once(connection, 2 * ZENO_SECOND).bytes_received % 2 == 0; waits++)
        require(waits < MOST_WAITS, "nothing was read after a datagram that was too large");
}

static void check(bool conditioned)
{
    zeno_socket server = open_at((zeno_udp_address){.host = htonl(INADDR_LOOPBACK)});
    zeno_udp_address address = zeno_socket_address(server);
    char text[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_address_write(address, text);
    zeno_error error = {""};
    zeno_connect_options options = {.server = text, .conditioned = conditioned};
    zeno_transport *connection = zeno_transport_connect(&options, &error);
    require(connection != NULL, error.message);

    zeno_socket_close(server);
    call_closed_port(connection);
    server = open_at(address);
    send_odd_datagrams(connection, server, await_hello(connection, server));
    zeno_socket_close(server);
    zeno_transport_destroy(connection);
}

int main(void)
{
    require(zeno_internet_start(), "cannot start the sockets");
    check(false);
    check(true);
    zeno_internet_stop();
    return EXIT_SUCCESS;
}
