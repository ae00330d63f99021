/* What transport.h promises. Each test runs over the simulated network and over UDP, and most over WebRTC. */
#include "transport/rig.h"

#include "base/random.h"

#include <criterion/criterion.h>

TestSuite(simulated, .fini = rig_clear);
TestSuite(udp, .fini = rig_clear);

#define OVER_BOTH(name, peer_capacity)            \
    static void name(void);                       \
    Test(simulated, name)                         \
    {                                             \
        rig_listen(RIG_SIMULATED, peer_capacity); \
        name();                                   \
    }                                             \
    Test(udp, name)                               \
    {                                             \
        rig_listen(RIG_UDP, peer_capacity);       \
        name();                                   \
    }                                             \
    static void name(void)

#ifdef RIG_HAS_WEBRTC
TestSuite(webrtc, .fini = rig_clear);

#define OVER_ALL(name, peer_capacity)          \
    static void name(void);                    \
    Test(webrtc, name)                         \
    {                                          \
        rig_listen(RIG_WEBRTC, peer_capacity); \
        name();                                \
    }                                          \
    OVER_BOTH(name, peer_capacity)
#else
#define OVER_ALL OVER_BOTH
#endif

static const zeno_link_conditions perfect = {0};
static const zeno_link_conditions cut = {.loss_percent = 100};

OVER_ALL(every_size_crosses_every_channel_in_datagrams_of_1280_bytes, 1)
{
    party *client = rig_join((zeno_link_conditions){.most_bytes = 1280});
    for (size_t size = 0; size <= ZENO_MOST_MESSAGE_BYTES; size++) {
        for (zeno_channel channel = 0; channel < ZENO_CHANNEL_COUNT; channel++)
            cr_assert(rig_send(client, 0, channel, size) && rig_send(&the.server, 0, channel, size));
        rig_run(size % 4 == 0 ? RIG_STEP_MS : 0);
    }
    rig_run(the.kind == RIG_WEBRTC ? 130 : 30); /* SCTP delays its acknowledgements */
    for (zeno_channel channel = 0; channel < ZENO_CHANNEL_COUNT; channel++) {
        cr_assert_eq(client->received[channel], ZENO_MOST_MESSAGE_BYTES + 1);
        cr_assert_eq(the.server.received[channel], ZENO_MOST_MESSAGE_BYTES + 1);
        cr_assert_eq(zeno_transport_backlog(client->transport, 0, channel), 0);
    }
    cr_assert_not(rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, ZENO_MOST_MESSAGE_BYTES + 1));
}

OVER_ALL(a_bad_link_loses_and_reorders_only_unreliable_messages, 1)
{
    party *client = rig_join((zeno_link_conditions){
        .latency_ms = 100, .jitter_ms = 60, .loss_percent = 20, .burst_length = 3, .duplicate_percent = 20});
    for (int step = 0; step < 2000; step++) {
        rig_send(&the.server, 0, ZENO_CHANNEL_UNRELIABLE, 40);
        rig_send(&the.server, 0, ZENO_CHANNEL_RELIABLE, 40);
        if (step % 10 == 0)
            rig_send(client, 0, ZENO_CHANNEL_RELIABLE, 40);
        rig_run(RIG_STEP_MS);
    }
    rig_run(20000);
    cr_assert_float_eq((double)client->received[ZENO_CHANNEL_UNRELIABLE], 1600, 160);
    cr_assert_eq(client->repeats, 0);
    cr_assert_eq(client->received[ZENO_CHANNEL_RELIABLE], 2000);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_RELIABLE], 200);
    cr_assert_eq(client->out_of_order[ZENO_CHANNEL_RELIABLE] + the.server.out_of_order[ZENO_CHANNEL_RELIABLE], 0);
}

OVER_BOTH(reordering_loses_nothing_even_as_16_bit_counters_wrap, 1)
{
    party *client = rig_join((zeno_link_conditions){.latency_ms = 40, .jitter_ms = 40});
    for (int number = 0; number < 70000; number++) {
        rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 4);
        zeno_transport_flush(client->transport, the.now);
        rig_run(number % 50 == 0 ? RIG_STEP_MS : 0);
    }
    rig_run(100);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_UNRELIABLE], 70000);
    cr_assert_gt(the.server.out_of_order[ZENO_CHANNEL_UNRELIABLE], 0);
    cr_assert_eq(the.server.repeats, 0);
}

OVER_ALL(a_round_trip_that_jumps_throttles_nothing, 1)
{
    party *client = rig_join(perfect);
    for (int step = 0; step < 4000; step++) {
        rig_set_conditions(client, (zeno_link_conditions){.latency_ms = step / 1000 % 2 ? 120 : 2});
        for (zeno_channel channel = 0; channel <= ZENO_CHANNEL_RELIABLE; channel++) {
            rig_send(client, 0, channel, 30);
            rig_send(&the.server, 0, channel, 300);
        }
        rig_run(RIG_STEP_MS);
    }
    rig_run(200);
    cr_assert_eq(client->received[ZENO_CHANNEL_UNRELIABLE], 4000);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_UNRELIABLE], 4000);
}

OVER_BOTH(an_idle_link_is_silent_and_a_message_costs_the_stated_overhead, 2)
{
    party *client = rig_join(perfect);
    rig_run(100);
    zeno_transport_counters before = zeno_transport_count(client->transport);
    rig_join(perfect);
    rig_run(40000);
    rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 100);
    rig_send(&the.server, 0, ZENO_CHANNEL_UNRELIABLE, 200);
    rig_run(50);
    zeno_transport_counters after = zeno_transport_count(client->transport);
    cr_assert_eq(after.bytes_sent - before.bytes_sent, 100 + ZENO_MESSAGE_OVERHEAD_BYTES);
    cr_assert_eq(after.bytes_received - before.bytes_received, 200 + ZENO_MESSAGE_OVERHEAD_BYTES);
}

OVER_BOTH(connecting_takes_three_round_trips, 1)
{
    party *client = rig_start_client((zeno_link_conditions){.latency_ms = 200});
    rig_run(590);
    cr_assert_eq(client->connects, 0);
    rig_run(100);
    cr_assert_eq(client->connects, 1);
}

OVER_ALL(everyone_connects_through_heavy_loss, RIG_MOST_CLIENTS)
{
    /* WebRTC takes twice the steps, and at 20 % a client would now and then give up. */
    double loss_percent = the.kind == RIG_WEBRTC ? 10 : 20;
    for (int index = 0; index < RIG_MOST_CLIENTS; index++)
        rig_start_client((zeno_link_conditions){.latency_ms = 300, .jitter_ms = 50, .loss_percent = loss_percent});
    rig_run(the.kind == RIG_WEBRTC ? 14000 : 6000);
    for (int index = 0; index < RIG_MOST_CLIENTS; index++)
        cr_assert(the.clients[index].connects == 1 && the.clients[index].ends == 0);
    cr_assert_eq(the.server.connects, RIG_MOST_CLIENTS);
}

OVER_ALL(silence_is_unreachable_after_four_seconds, 1)
{
    party *client = rig_start_client(cut);
    rig_run(3990);
    cr_assert_eq(client->ends, 0);
    rig_run(30);
    cr_assert(client->ends == 1 && client->end == ZENO_LINK_UNREACHABLE);
}

OVER_ALL(those_who_find_no_room_are_told, 1)
{
    party *first = rig_start_client(perfect);
    party *rival = rig_start_client(perfect);
    rig_run(200);
    party *latecomer = rig_start_client(perfect);
    rig_run(200);
    cr_assert(first->connects == 1 && first->ends == 0);
    cr_assert(rival->connects == 0 && rival->ends == 1 && rival->end == ZENO_LINK_NO_ROOM);
    cr_assert(latecomer->connects == 0 && latecomer->ends == 1 && latecomer->end == ZENO_LINK_NO_ROOM);
}

OVER_ALL(reconnecting_from_the_same_port_replaces_the_connection_on_a_full_server, 1)
{
    party *client = rig_join(perfect);
    zeno_transport_reconnect(client->transport);
    rig_run(200);
    cr_assert(the.server.ends == 1 && the.server.end == ZENO_LINK_LOST && the.server.connects == 2);
    cr_assert(client->connects == 2 && client->ends == 0);
    rig_send(client, 0, ZENO_CHANNEL_RELIABLE, 10);
    rig_run(50);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_RELIABLE], 1);
}

OVER_ALL(closing_delivers_a_last_message_whose_first_send_was_lost, 1)
{
    party *client = rig_join(perfect);
    rig_set_conditions(client, cut);
    rig_send(&the.server, 0, ZENO_CHANNEL_RELIABLE, 10);
    zeno_transport_close(the.server.transport, 0);
    rig_run(100);
    cr_assert(zeno_transport_is_closing(the.server.transport));
    rig_set_conditions(client, perfect);
    rig_run(1200);
    cr_assert_eq(client->received[ZENO_CHANNEL_RELIABLE], 1);
    cr_assert(client->ends == 1 && client->end == ZENO_LINK_CLOSED && the.server.ends == 0);
    cr_assert_not(zeno_transport_is_closing(the.server.transport));
}

static void act_at_random(party *self, zeno_random *random)
{
    uint32_t deed = zeno_random_below(random, 6);
    if (deed == 0)
        rig_send(self, 0, ZENO_CHANNEL_RELIABLE, 10);
    else if (deed == 1)
        zeno_transport_close(self->transport, 0);
    else if (deed < 4)
        zeno_transport_poll(self->transport, the.now, NULL);
    else
        zeno_transport_flush(self->transport, the.now);
}

OVER_ALL(when_both_ends_close_in_any_order_neither_is_left_waiting, 1)
{
    zeno_random random = {5};
    party *client = rig_join(perfect);
    for (int round = 0; round < 400; round++) {
        rig_send(&the.server, 0, ZENO_CHANNEL_RELIABLE, 10);
        rig_send(client, 0, ZENO_CHANNEL_RELIABLE, 10);
        for (int step = 0; step < 40; step++)
            act_at_random(zeno_random_chance(&random, 0.5) ? client : &the.server, &random);
        zeno_transport_close(client->transport, 0);
        zeno_transport_close(the.server.transport, 0);
        rig_run(400);
        cr_assert_not(zeno_transport_is_closing(client->transport), "round %d", round);
        cr_assert_not(zeno_transport_is_closing(the.server.transport), "round %d", round);

        uint32_t connects = the.server.connects;
        zeno_transport_reconnect(client->transport);
        rig_run(400);
        cr_assert_eq(the.server.connects, connects + 1, "round %d", round);
    }
}

OVER_BOTH(closing_a_dead_link_frees_its_peer_after_two_seconds, 1)
{
    rig_set_conditions(rig_join(perfect), cut);
    zeno_transport_close(the.server.transport, 0);
    rig_run(1900);
    cr_assert(zeno_transport_is_closing(the.server.transport));
    rig_run(200);
    cr_assert_not(zeno_transport_is_closing(the.server.transport));
    rig_join(perfect);
}

OVER_ALL(a_cut_link_has_a_bounded_queue_and_lasts_thirty_seconds, 1)
{
    rig_set_conditions(rig_join(perfect), cut);
    for (int count = 0; count < 200; count++)
        rig_send(&the.server, 0, ZENO_CHANNEL_RELIABLE, 1024);
    cr_assert_eq(zeno_transport_backlog(the.server.transport, 0, ZENO_CHANNEL_RELIABLE), 128 * 1024);
    rig_run(29900);
    cr_assert_eq(the.server.ends, 0);
    rig_run(2500);
    cr_assert(the.server.ends == 1 && the.server.end == ZENO_LINK_LOST);
}

OVER_ALL(a_download_moves_about_a_megabyte_a_second_over_a_poor_link, 1)
{
    party *client = rig_join((zeno_link_conditions){.latency_ms = 150, .loss_percent = 2});
    for (int step = 0; step < 1000; step++) {
        for (int burst = 0; burst < 32; burst++)
            if (zeno_transport_backlog(the.server.transport, 0, ZENO_CHANNEL_BULK) < ZENO_BULK_BACKLOG_BYTES)
                rig_send(&the.server, 0, ZENO_CHANNEL_BULK, ZENO_MOST_MESSAGE_BYTES);
        rig_run(RIG_STEP_MS);
    }
    cr_log_info("%u bytes in 10 s", client->received[ZENO_CHANNEL_BULK] * ZENO_MOST_MESSAGE_BYTES);
    cr_assert_geq(client->received[ZENO_CHANNEL_BULK] * ZENO_MOST_MESSAGE_BYTES,
                  the.kind == RIG_WEBRTC ? 6000000 : 10000000);
    cr_assert_eq(client->out_of_order[ZENO_CHANNEL_BULK], 0);
}

Test(simulated, a_lost_reliable_message_holds_up_only_its_own_channel)
{
    rig_listen(RIG_SIMULATED, 1);
    party *client = rig_join((zeno_link_conditions){.latency_ms = 100});
    zeno_simulated_drop_reliable(client->transport, 1);
    rig_send(&the.server, 0, ZENO_CHANNEL_RELIABLE, 10);
    for (zeno_channel channel = 0; channel < ZENO_CHANNEL_COUNT; channel++)
        rig_send(&the.server, 0, channel, 10);
    rig_run(150);
    cr_assert(client->received[ZENO_CHANNEL_UNRELIABLE] == 1 && client->received[ZENO_CHANNEL_BULK] == 1);
    cr_assert_eq(client->received[ZENO_CHANNEL_RELIABLE], 0);
    rig_run(100);
    cr_assert_eq(client->received[ZENO_CHANNEL_RELIABLE], 2);
}

Test(simulated, a_changed_address_silences_the_link_and_connects_as_another_peer)
{
    rig_listen(RIG_SIMULATED, 2);
    party *client = rig_join(perfect);
    zeno_simulated_change_address(client->transport);
    rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 10);
    rig_run(100);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_UNRELIABLE], 0);
    zeno_transport_reconnect(client->transport);
    rig_run(100);
    cr_assert(the.server.connects == 2 && the.server.peer == 1 && the.server.ends == 0);
}
