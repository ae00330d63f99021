#include "transport/rig.h"

#include "transport/bind_list.h"
#include "transport/udp/socket.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <stdio.h>

TestSuite(several_addresses, .fini = rig_clear);

static void listen_on_three(zeno_udp_listen_options options)
{
    options.address = "127.0.0.1, 127.0.0.2 ,127.0.0.3";
    rig_listen_with(options);
}

/* Connects to 127.0.0.`last`. */
static party *connect_at(unsigned last)
{
    char server[ZENO_ADDRESS_TEXT_CAPACITY];
    snprintf(server, sizeof server, "127.0.0.%u:%u", last, zeno_udp_port(the.server.transport));
    party *client = rig_start_client_port(0, (zeno_connect_options){.server = server});
    rig_run(200);
    return client;
}

Test(several_addresses, each_carries_its_own_peers_under_one_key_and_one_range_of_numbers)
{
    listen_on_three((zeno_udp_listen_options){.peer_capacity = 3});
    uint8_t key[ZENO_SERVER_KEY_BYTES];
    uint8_t seen[ZENO_SERVER_KEY_BYTES];
    cr_assert(zeno_transport_server_key(the.server.transport, key));
    uint64_t datagrams = 0;
    for (zeno_peer peer = 0; peer < 3; peer++) {
        party *client = connect_at(3U - peer);
        cr_assert(client->connects == 1 && the.server.peer == peer);
        cr_assert(zeno_transport_server_key(client->transport, seen));
        cr_assert_arr_eq(seen, key, sizeof key);
        char address[ZENO_ADDRESS_TEXT_CAPACITY];
        zeno_transport_address(the.server.transport, peer, address);
        cr_assert_eq(strtoul(strchr(address, ':') + 1, NULL, 10), zeno_udp_port(client->transport));
    }
    for (zeno_peer peer = 0; peer < 3; peer++) {
        cr_assert(rig_send(&the.clients[peer], 0, ZENO_CHANNEL_RELIABLE, 50));
        for (int message = 0; message <= peer; message++)
            cr_assert(rig_send(&the.server, peer, ZENO_CHANNEL_RELIABLE, 50));
        cr_assert_eq(zeno_transport_backlog_messages(the.server.transport, peer, ZENO_CHANNEL_RELIABLE), peer + 1U);
    }
    rig_run(200);
    for (zeno_peer peer = 0; peer < 3; peer++) {
        cr_assert_eq(the.clients[peer].received[ZENO_CHANNEL_RELIABLE], peer + 1U);
        datagrams += zeno_transport_count(the.clients[peer].transport).datagrams_sent;
    }
    cr_assert_eq(the.server.received[ZENO_CHANNEL_RELIABLE], 3);
    cr_assert_eq(zeno_transport_count(the.server.transport).datagrams_received, datagrams);
}

Test(several_addresses, the_capacity_is_that_of_all_together_and_a_freed_place_serves_any)
{
    listen_on_three((zeno_udp_listen_options){.peer_capacity = 2});
    party *first = connect_at(1);
    party *second = connect_at(2);
    cr_assert_eq(connect_at(3)->end, ZENO_LINK_NO_ROOM);

    zeno_transport_close(the.server.transport, 1);
    cr_assert(zeno_transport_is_closing(the.server.transport));
    cr_assert_not(rig_send(&the.server, 1, ZENO_CHANNEL_RELIABLE, 10));
    rig_run(100);
    cr_assert(second->ends == 1 && !zeno_transport_is_closing(the.server.transport));
    cr_assert(connect_at(3)->connects == 1 && the.server.peer == 1);

    zeno_transport_close(first->transport, 0);
    rig_run(100);
    cr_assert_eq(the.server.ends, 1);
    cr_assert(connect_at(2)->connects == 1 && the.server.peer == 0);
}

Test(several_addresses, a_silent_peer_of_one_gives_way_to_a_newcomer_at_another)
{
    listen_on_three((zeno_udp_listen_options){.peer_capacity = 2});
    rig_send(connect_at(1), 0, ZENO_CHANNEL_RELIABLE, 10);
    connect_at(3);
    rig_run(2500);
    cr_assert_eq(connect_at(2)->connects, 1);
    cr_assert(the.server.ends == 1 && the.server.end == ZENO_LINK_LOST && the.server.peer == 1);
    cr_assert_eq(connect_at(3)->end, ZENO_LINK_NO_ROOM);
}

Test(several_addresses, the_connections_of_one_host_are_counted_over_all)
{
    listen_on_three((zeno_udp_listen_options){.peer_capacity = 8, .connections_per_address = 2});
    cr_assert(connect_at(1)->connects == 1 && connect_at(2)->connects == 1);
    cr_assert_eq(connect_at(3)->end, ZENO_LINK_TOO_MANY_CONNECTIONS);
}

Test(several_addresses, the_attempts_of_one_host_are_counted_over_all)
{
    listen_on_three((zeno_udp_listen_options){.peer_capacity = 8, .attempts_per_address_minute = 2});
    cr_assert(connect_at(1)->connects == 1 && connect_at(2)->connects == 1);
    cr_assert_eq(connect_at(3)->end, ZENO_LINK_TOO_MANY_ATTEMPTS);
}

static size_t echo(void *context, zeno_udp_address sender, const uint8_t *request, size_t size, uint8_t *reply)
{
    (void)context, (void)sender;
    memcpy(reply, request, size);
    return size;
}

Test(several_addresses, a_query_is_answered_from_the_address_that_was_asked)
{
    listen_on_three((zeno_udp_listen_options){.peer_capacity = 1, .queries.answer = echo});
    int socket = zeno_socket_open();
    for (uint32_t index = 0; index < 3; index++) {
        zeno_udp_address asked = {htonl(INADDR_LOOPBACK + index), zeno_udp_port(the.server.transport)};
        zeno_socket_send(socket, asked, "\xFF\xFF\xFF\xFFT", 5);
        rig_run(RIG_STEP_MS);
        zeno_datagram reply;
        cr_assert(zeno_socket_receive(socket, &reply) && zeno_address_equals(reply.sender, asked));
    }
}

Test(several_addresses, one_that_is_taken_is_named_and_the_others_are_let_go)
{
    rig_listen_with((zeno_udp_listen_options){.address = "127.0.0.2", .peer_capacity = 1});
    zeno_udp_listen_options options = {"127.0.0.3,127.0.0.2", zeno_udp_port(the.server.transport), .peer_capacity = 1};
    zeno_error error;
    cr_assert_null(zeno_udp_listen(&options, &error));
    cr_assert_not_null(strstr(error.message, "cannot listen on UDP 127.0.0.2:"), "%s", error.message);
    options.address = "127.0.0.3";
    zeno_transport *again = zeno_udp_listen(&options, &error);
    cr_assert_not_null(again, "%s", error.message);
    zeno_transport_destroy(again);
}

Test(several_addresses, a_list_holds_sixteen_and_an_empty_one_means_all)
{
    zeno_bind_list list;
    zeno_error error;
    cr_assert(zeno_bind_list_parse("", &list, &error) && list.count == 1 && list.addresses[0].host == 0);
    char text[256] = "127.0.0.1";
    for (size_t count = 2; count <= 17; count++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), ",127.0.0.%zu", count);
        cr_assert_eq(zeno_bind_list_parse(text, &list, &error), count <= 16);
    }
    cr_assert_not_null(strstr(error.message, "more than 16"));
}
