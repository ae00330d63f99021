#include "transport/rig.h"

#include "base/random.h"
#include "transport/udp/handshake/server.h"
#include "transport/udp/pool.h"
#include "transport/udp/socket.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <stdio.h>

TestSuite(sockets, .fini = rig_clear);

Test(sockets, a_pinned_key_admits_only_its_own_server)
{
    /* RFC 8032, section 7.1, test 1. */
    static const uint8_t secret[] = "\x9d\x61\xb1\x9d\xef\xfd\x5a\x60\xba\x84\x4a\xf4\x92\xec\x2c\xc4"
                                    "\x44\x49\xc5\x69\x7b\x32\x69\x19\x70\x3b\xac\x03\x1c\xae\x7f\x60";
    static const uint8_t public[] = "\xd7\x5a\x98\x01\x82\xb1\x0a\xb7\xd5\x4b\xfe\xd3\xc9\x64\x07\x3a"
                                    "\x0e\xe1\x72\xf3\xda\xa6\x23\x25\xaf\x02\x1a\x68\xf7\x07\x51\x1a";
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 2, .secret_key = secret});
    uint16_t port = zeno_udp_port(the.server.transport);
    party *right = rig_start_client_port(port, (zeno_connect_options){.pinned_key = public});
    party *wrong = rig_start_client_port(port, (zeno_connect_options){.pinned_key = secret});
    uint8_t key[ZENO_SERVER_KEY_BYTES];
    cr_assert_not(zeno_transport_server_key(right->transport, key));
    rig_run(200);
    cr_assert(right->connects == 1 && the.server.connects == 1);
    rig_run(4000);
    cr_assert(wrong->connects == 0 && wrong->end == ZENO_LINK_OTHER_KEY);
    cr_assert(zeno_transport_server_key(right->transport, key));
    cr_assert_arr_eq(key, public, sizeof key);
}

Test(sockets, a_crowd_that_connects_at_once_does_not_retry_in_step)
{
    /* In step, at 16 exchanges a poll, 64 clients would need three retries of 250 ms. */
    rig_listen(RIG_UDP, RIG_MOST_CLIENTS);
    for (int index = 0; index < RIG_MOST_CLIENTS; index++)
        rig_start_client((zeno_link_conditions){0});
    rig_run(700);
    cr_assert_eq(the.server.connects, RIG_MOST_CLIENTS);
}

Test(sockets, a_taken_port_is_named_with_advice)
{
    rig_listen(RIG_UDP, 1);
    zeno_udp_listen_options options = {
        .address = "127.0.0.1", .port = zeno_udp_port(the.server.transport), .peer_capacity = 1};
    zeno_error error;
    cr_assert_null(zeno_udp_listen(&options, &error));
    char place[ZENO_ADDRESS_TEXT_CAPACITY];
    snprintf(place, sizeof place, "127.0.0.1:%u", options.port);
    cr_assert(strstr(error.message, place) && strstr(error.message, "choose another port"), "%s", error.message);
}

Test(sockets, a_bad_server_address_says_what_would_do)
{
    static const char *const cases[][2] = {
        {"", "HOST:PORT"},
        {"127.0.0.1:", "1 to 65535"},
        {"127.0.0.1:65536", "1 to 65535"},
        {"127.0.0.1:77x", "1 to 65535"},
        {"[::1]:7777", "IPv6"},
        {"no..such", "cannot find the host \"no..such\""}, /* malformed, so no name server is asked */
    };
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        zeno_error error;
        cr_assert_null(zeno_transport_connect(&(zeno_connect_options){.server = cases[index][0]}, &error));
        cr_assert_not_null(strstr(error.message, cases[index][1]), "%s", error.message);
    }
}

Test(sockets, the_conditioner_says_when_a_datagram_is_due)
{
    rig_listen(RIG_UDP, 1);
    party *client = rig_join((zeno_link_conditions){.latency_ms = 100});
    rig_run(1000);
    cr_assert_eq(zeno_transport_next_due(client->transport), INT64_MAX);
    rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 10);
    zeno_transport_flush(client->transport, the.now);
    cr_assert_eq(zeno_transport_next_due(client->transport), the.now + 50 * ZENO_MILLISECOND);
}

Test(sockets, a_steady_tick_takes_no_memory_from_the_system)
{
    rig_listen(RIG_UDP, 1);
    party *client = rig_join((zeno_link_conditions){0});
    uint64_t misses = 0;
    for (int step = 0; step < 200; step++) {
        misses = step == 100 ? zeno_pool_misses() : misses;
        for (zeno_channel channel = 0; channel < ZENO_CHANNEL_COUNT; channel++)
            cr_assert(rig_send(client, 0, channel, 30) && rig_send(&the.server, 0, channel, 900));
        rig_run(RIG_STEP_MS);
    }
    cr_assert_gt(misses, 0);
    cr_assert_eq(zeno_pool_misses(), misses);
}

static void note_channel(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer, (void)bytes, (void)size;
    char *order = context;
    order[strlen(order)] = (char)('0' + channel);
}

Test(sockets, an_unreliable_message_shares_a_datagram_with_a_reliable_one_and_is_heard_after_it)
{
    rig_listen(RIG_UDP, 1);
    party *client = rig_join((zeno_link_conditions){0});
    rig_run(100);
    uint64_t before = zeno_transport_count(the.server.transport).datagrams_sent;
    cr_assert(rig_send(client, 0, ZENO_CHANNEL_RELIABLE, 50) && rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 50));
    zeno_transport_flush(client->transport, the.now);
    char order[8] = "";
    for (int tries = 0; tries < 10 && !order[0]; tries++) {
        the.now += ZENO_MILLISECOND;
        zeno_transport_poll(client->transport, the.now, NULL);
        zeno_transport_poll(the.server.transport, the.now, &(zeno_transport_handler){order, .received = note_channel});
    }
    cr_assert_str_eq(order, "10");

    /* The acknowledgement and the two messages. */
    cr_assert(rig_send(&the.server, 0, ZENO_CHANNEL_RELIABLE, 50) &&
              rig_send(&the.server, 0, ZENO_CHANNEL_UNRELIABLE, 50));
    zeno_transport_flush(the.server.transport, the.now);
    cr_assert_eq(zeno_transport_count(the.server.transport).datagrams_sent, before + 1);
}

Test(sockets, a_full_queue_of_small_unreliable_messages_all_arrives)
{
    rig_listen(RIG_UDP, 1);
    party *client = rig_join((zeno_link_conditions){0});
    while (rig_send(&the.server, 0, ZENO_CHANNEL_UNRELIABLE, 4))
        continue;
    rig_run(50);
    cr_assert_eq(client->received[ZENO_CHANNEL_UNRELIABLE], 256);
}

/* So many that the listener reads ahead of ENet, with every mix of what is for ENet and what is not. */
Test(sockets, one_poll_delivers_a_burst_whole_and_in_order)
{
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 1, .peer_bytes_per_second = 1 << 30});
    party *client = rig_join((zeno_link_conditions){0});
    rig_run(100);
    zeno_random random = {3};
    for (int round = 0; round < 100; round++) {
        double reliable_share = round % 5 / 4.0;
        for (uint32_t left = 1 + zeno_random_below(&random, 120); left > 0; left--) {
            bool is_reliable = zeno_random_chance(&random, reliable_share);
            cr_assert(rig_send(client, 0, is_reliable ? ZENO_CHANNEL_RELIABLE : ZENO_CHANNEL_UNRELIABLE, 8));
            zeno_transport_flush(client->transport, the.now);
        }
        rig_run(RIG_STEP_MS);
        for (zeno_channel channel = 0; channel <= ZENO_CHANNEL_RELIABLE; channel++) {
            cr_assert_eq(the.server.received[channel], client->sent[channel], "round %d", round);
            cr_assert_eq(the.server.out_of_order[channel], 0);
        }
        rig_run(3 * RIG_STEP_MS);
    }
    zeno_transport_counters heard = zeno_transport_count(the.server.transport);
    cr_assert_eq(heard.bytes_received, zeno_transport_count(client->transport).bytes_sent);
    cr_assert_eq(heard.dropped[ZENO_DROP_MALFORMED], 0);
}

static size_t echo_query(void *context, zeno_udp_address sender, const uint8_t *request, size_t size, uint8_t *reply)
{
    (void)context, (void)sender;
    memcpy(reply, request, size);
    return size;
}

Test(sockets, server_queries_are_answered_on_the_same_port)
{
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 1, .queries.answer = echo_query});
    zeno_udp_address server = {htonl(INADDR_LOOPBACK), zeno_udp_port(the.server.transport)};
    int socket = zeno_socket_open();
    zeno_socket_send(socket, server, "\xFF\xFF\xFF\xFFTSource", 11);
    rig_run(RIG_STEP_MS);
    zeno_datagram reply;
    cr_assert(zeno_socket_receive(socket, &reply) && reply.size == 11);
}

static bool always_room(void *context, zeno_udp_address address)
{
    (void)context, (void)address;
    return true;
}

static zeno_handshake_request fetch_cookie(zeno_handshake_server *handshake, zeno_udp_address sender)
{
    zeno_handshake_request request = {.header = zeno_handshake_header_of(ZENO_HANDSHAKE_HELLO), .client_key = {9}};
    zeno_handshake_reply reply;
    cr_assert_eq(zeno_handshake_server_answer(handshake, sender, (const uint8_t *)&request, ZENO_HELLO_BYTES, &reply),
                 34);
    request.header.kind = ZENO_HANDSHAKE_EXCHANGE;
    request.cookie = reply.cookie;
    return request;
}

static bool is_accepted(zeno_handshake_server *handshake, zeno_udp_address sender, zeno_handshake_request request)
{
    zeno_handshake_reply reply;
    return zeno_handshake_server_answer(handshake, sender, (const uint8_t *)&request, sizeof request, &reply) ==
           sizeof reply;
}

Test(sockets, a_cookie_serves_one_address_for_ten_seconds_and_exchanges_are_rationed)
{
    rig_listen(RIG_UDP, 1); /* starts libsodium */
    zeno_handshake_server *handshake = zeno_handshake_server_create(NULL, always_room, NULL);
    zeno_handshake_server_begin_poll(handshake, 0);
    zeno_handshake_request request = fetch_cookie(handshake, (zeno_udp_address){1, 1});
    cr_assert_not(is_accepted(handshake, (zeno_udp_address){1, 2}, request));
    cr_assert_not(is_accepted(handshake, (zeno_udp_address){2, 1}, request));
    zeno_handshake_server_begin_poll(handshake, 11 * ZENO_SECOND);
    cr_assert_not(is_accepted(handshake, (zeno_udp_address){1, 1}, request));

    int accepted = 0;
    for (uint16_t port = 1; port <= 100; port++)
        accepted +=
            is_accepted(handshake, (zeno_udp_address){1, port}, fetch_cookie(handshake, (zeno_udp_address){1, port}));
    cr_assert_eq(accepted, 16);
    cr_assert_not_null(zeno_handshake_server_find(handshake, (zeno_udp_address){1, 16}));
    zeno_handshake_server_begin_poll(handshake, 15 * ZENO_SECOND);
    cr_assert_null(zeno_handshake_server_find(handshake, (zeno_udp_address){1, 16}));
    zeno_handshake_server_destroy(handshake);
}
