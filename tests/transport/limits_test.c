/* What one address, and one peer, may take of a listener. */
#include "transport/rig.h"

#include "transport/udp/endpoint.h"

#include <criterion/criterion.h>

TestSuite(limits, .fini = rig_clear);

static party *connect_and_wait(void)
{
    party *client = rig_start_client((zeno_link_conditions){0});
    for (int waited_ms = 0; waited_ms < 5000 && client->connects + client->ends == 0; waited_ms += 50)
        rig_run(50);
    return client;
}

static uint64_t dropped(zeno_drop_reason reason)
{
    return zeno_transport_count(the.server.transport).dropped[reason];
}

Test(limits, an_address_holds_only_its_share_of_connections_and_gets_one_back_when_it_closes)
{
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 8, .connections_per_address = 2});
    party *first = connect_and_wait();
    cr_assert(first->connects == 1 && connect_and_wait()->connects == 1);
    party *third = connect_and_wait();
    cr_assert(third->connects == 0 && third->end == ZENO_LINK_TOO_MANY_CONNECTIONS);
    cr_assert_gt(dropped(ZENO_DROP_ADDRESS_LIMIT), 0);

    zeno_transport_close(first->transport, 0);
    rig_run(200);
    cr_assert_eq(connect_and_wait()->connects, 1);
}

Test(limits, connecting_all_at_once_does_not_get_round_the_limit)
{
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 16, .connections_per_address = 3});
    for (int i = 0; i < 12; i++)
        rig_start_client((zeno_link_conditions){0});
    rig_run(2000);
    cr_assert_eq(the.server.connects, 3);
}

Test(limits, attempts_run_out_and_come_back_evenly)
{
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 8, .attempts_per_address_minute = 3});
    for (int i = 0; i < 3; i++)
        cr_assert_eq(connect_and_wait()->connects, 1);
    party *fourth = connect_and_wait();
    cr_assert(fourth->connects == 0 && fourth->end == ZENO_LINK_TOO_MANY_ATTEMPTS);
    rig_run(20000);
    cr_assert_eq(connect_and_wait()->connects, 1);
    cr_assert_eq(connect_and_wait()->connects, 0);
}

Test(limits, an_exempt_range_is_spared_both)
{
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 8,
                                              .connections_per_address = 1,
                                              .attempts_per_address_minute = 1,
                                              .exempt_addresses = "10.1.2.3, 127.0.0.0/8"});
    for (int i = 0; i < 4; i++)
        cr_assert_eq(connect_and_wait()->connects, 1);
}

Test(limits, a_bad_range_is_named)
{
    zeno_udp_listen_options options = {.address = "127.0.0.1", .peer_capacity = 1, .exempt_addresses = "10.0.0.0/33"};
    zeno_error error;
    cr_assert_null(zeno_udp_listen(&options, &error));
    cr_assert(strstr(error.message, "exempt_addresses") && strstr(error.message, "10.0.0.0/33"), "%s", error.message);
}

Test(limits, a_peer_that_sends_too_fast_loses_its_own_datagrams_only)
{
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 2, .peer_bytes_per_second = 20000});
    party *greedy = connect_and_wait();
    party *modest = connect_and_wait();
    for (int step = 0; step < 500; step++) {
        cr_assert(rig_send(greedy, 0, ZENO_CHANNEL_UNRELIABLE, 1000 - ZENO_MESSAGE_OVERHEAD_BYTES));
        cr_assert(step % 10 != 0 || rig_send(modest, 0, ZENO_CHANNEL_RELIABLE, 12));
        rig_run(RIG_STEP_MS);
    }
    /* Five seconds at its rate, and the second that it may be ahead. */
    cr_assert_float_eq(the.server.received[ZENO_CHANNEL_UNRELIABLE], 120, 3);
    cr_assert_eq(dropped(ZENO_DROP_OVER_RATE), 500 - the.server.received[ZENO_CHANNEL_UNRELIABLE]);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_RELIABLE], 50);
    cr_assert_eq(the.server.ends, 0);
}

Test(limits, each_client_gets_the_best_cipher_that_both_ends_have)
{
    rig_listen(RIG_UDP, 2);
    const zeno_endpoint *listener = (const zeno_endpoint *)the.server.transport;
    for (uint32_t declines = 0; declines < 2; declines++) {
        zeno_connect_options options = {.declines_aes = declines == 1};
        party *client = rig_start_client_port(zeno_udp_port(the.server.transport), options);
        rig_run(200);
        cr_assert(rig_send(client, 0, ZENO_CHANNEL_RELIABLE, 40));
        rig_run(50);
        cr_assert_eq(the.server.received[ZENO_CHANNEL_RELIABLE] + the.server.repeats, declines + 1);
        cr_assert_eq(listener->slots[the.server.peer].sealing.cipher,
                     declines ? ZENO_CIPHER_CHACHA20_POLY1305 : zeno_sealing_best_cipher());
    }
}
