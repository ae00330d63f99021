/* A WebRTC listener's identity, its limits together with UDP's, and how it carries a match's traffic. */
#include "transport/multiplexer.h"
#include "transport/rig.h"
#include "transport/webrtc/webrtc.h"

#include <criterion/criterion.h>
#include <sodium.h>
#include <stdio.h>

TestSuite(webrtc_listener, .fini = rig_clear);

static const zeno_link_conditions perfect = {0};
static uint16_t ports[RIG_WEBRTC + 1];

/* The UDP transport has two addresses, so that one multiplexer is inside another. */
static void listen_on_both(zeno_udp_listen_options options)
{
    zeno_transport *listeners[2];
    options.address = "127.0.0.1,127.0.0.2";
    options.secret_key = RIG_SECRET_KEY;
    for (the.kind = RIG_UDP; the.kind <= RIG_WEBRTC; the.kind++) {
        rig_listen_with(options);
        listeners[the.kind - RIG_UDP] = the.server.transport;
        ports[the.kind] = zeno_udp_port(the.server.transport);
    }
    the.server.transport = zeno_multiplexer_create(listeners, 2);
}

static party *try_to_join(rig_kind kind)
{
    the.kind = kind;
    party *client = rig_start_client_port(ports[kind], (zeno_connect_options){0});
    rig_run(300);
    return client;
}

static void expect_both_refused(zeno_link_end end)
{
    cr_assert(try_to_join(RIG_UDP)->connects == 1 && try_to_join(RIG_WEBRTC)->connects == 1);
    for (rig_kind kind = RIG_UDP; kind <= RIG_WEBRTC; kind++) {
        const party *client = try_to_join(kind);
        cr_assert(client->connects == 0 && client->ends == 1);
        cr_assert_eq(client->end, end);
    }
    cr_assert_eq(the.server.connects, 2);
}

Test(webrtc_listener, the_capacity_counts_both_transports)
{
    listen_on_both((zeno_udp_listen_options){.peer_capacity = 2});
    expect_both_refused(ZENO_LINK_NO_ROOM);
}

Test(webrtc_listener, connections_per_address_count_both_transports)
{
    listen_on_both((zeno_udp_listen_options){.peer_capacity = 8, .connections_per_address = 2});
    expect_both_refused(ZENO_LINK_TOO_MANY_CONNECTIONS);
}

Test(webrtc_listener, attempts_per_address_count_both_transports)
{
    listen_on_both((zeno_udp_listen_options){.peer_capacity = 8, .attempts_per_address_minute = 2});
    expect_both_refused(ZENO_LINK_TOO_MANY_ATTEMPTS);
}

Test(webrtc_listener, an_exempt_address_has_neither_limit)
{
    listen_on_both((zeno_udp_listen_options){.peer_capacity = 8,
                                             .connections_per_address = 1,
                                             .attempts_per_address_minute = 1,
                                             .exempt_addresses = "127.0.0.0/8"});
    for (int count = 0; count < 3; count++)
        cr_assert_eq(try_to_join(RIG_WEBRTC)->connects, 1);
}

Test(webrtc_listener, a_silent_peer_of_either_transport_makes_way_for_the_other)
{
    listen_on_both((zeno_udp_listen_options){.peer_capacity = 1});
    for (uint32_t round = 0; round < 3; round++) {
        cr_assert_eq(try_to_join(round % 2 ? RIG_WEBRTC : RIG_UDP)->connects, 1);
        cr_assert_eq(the.server.ends, round);
        rig_run(2000);
    }
}

Test(webrtc_listener, every_bind_address_answers)
{
    listen_on_both((zeno_udp_listen_options){.peer_capacity = 1});
    char server[ZENO_ADDRESS_TEXT_CAPACITY];
    snprintf(server, sizeof server, "127.0.0.2:%u", ports[RIG_WEBRTC]);
    the.kind = RIG_WEBRTC;
    party *client = rig_start_client_port(0, (zeno_connect_options){.server = server});
    rig_run(300);
    cr_assert_eq(client->connects, 1);
}

/* Links that were handed out hold a fingerprint, so no release may change how it follows from the key. */
Test(webrtc_listener, the_fingerprint_follows_from_the_key_alone)
{
    uint8_t fingerprint[ZENO_FINGERPRINT_BYTES];
    char text[2 * ZENO_FINGERPRINT_BYTES + 1];
    cr_assert(zeno_webrtc_fingerprint(RIG_SECRET_KEY, fingerprint));
    cr_assert_str_eq(sodium_bin2hex(text, sizeof text, fingerprint, sizeof fingerprint),
                     "5c2a784bfc959a2d49d00bac3275bcfb35ccd7fbb745227f2937b5008b9046ee");
}

static party *connect_expecting(const uint8_t *fingerprint, const uint8_t *key)
{
    char server[ZENO_ADDRESS_TEXT_CAPACITY];
    snprintf(server, sizeof server, "127.0.0.1:%u", zeno_udp_port(the.server.transport));
    zeno_error error;
    party *client = &the.clients[the.client_count++];
    client->transport =
        zeno_webrtc_connect(&(zeno_connect_options){.server = server, .pinned_key = key}, fingerprint, &error);
    rig_run(300);
    return client;
}

Test(webrtc_listener, a_client_connects_only_to_the_fingerprint_and_key_that_it_expects)
{
    rig_listen(RIG_WEBRTC, 4);
    uint8_t fingerprint[ZENO_FINGERPRINT_BYTES], key[ZENO_SERVER_KEY_BYTES], other[32] = {1};
    cr_assert(zeno_webrtc_fingerprint(RIG_SECRET_KEY, fingerprint));
    cr_assert(zeno_transport_server_key(the.server.transport, key));
    cr_assert_eq(connect_expecting(fingerprint, key)->connects, 1);
    const party *refusers[] = {connect_expecting(other, key), connect_expecting(fingerprint, other)};
    for (size_t index = 0; index < 2; index++)
        cr_assert(refusers[index]->connects == 0 && refusers[index]->end == ZENO_LINK_OTHER_KEY);
}

Test(webrtc_listener, a_greeting_is_of_no_use_behind_another_certificate)
{
    uint8_t real[ZENO_FINGERPRINT_BYTES] = {1}, impostors[ZENO_FINGERPRINT_BYTES] = {2}, key[ZENO_SERVER_KEY_BYTES];
    zeno_greeting greeting = zeno_greeting_sign(RIG_SECRET_KEY, real);
    zeno_link_end end;
    cr_assert(zeno_greeting_check((const uint8_t *)&greeting, sizeof greeting, real, NULL, key, &end));
    cr_assert_not(zeno_greeting_check((const uint8_t *)&greeting, sizeof greeting, impostors, NULL, key, &end));
    cr_assert_eq(end, ZENO_LINK_OTHER_KEY);
}

Test(webrtc_listener, loss_holds_up_no_snapshot_even_beside_a_download)
{
    rig_listen(RIG_WEBRTC, 1);
    party *client = rig_join((zeno_link_conditions){.latency_ms = 300, .loss_percent = 5});
    for (int step = 0; step < 3000; step++) {
        while (step < 300 &&
               zeno_transport_backlog(the.server.transport, 0, ZENO_CHANNEL_BULK) < ZENO_BULK_BACKLOG_BYTES)
            cr_assert(rig_send(&the.server, 0, ZENO_CHANNEL_BULK, ZENO_MOST_MESSAGE_BYTES));
        /* It would be refused if the one before were still waiting. */
        cr_assert(rig_send(&the.server, 0, ZENO_CHANNEL_UNRELIABLE, 1100), "step %d", step);
        rig_run(RIG_STEP_MS);
    }
    rig_run(170);
    cr_assert_float_eq((double)client->received[ZENO_CHANNEL_UNRELIABLE], 2850, 75);
    cr_assert_eq(client->received[ZENO_CHANNEL_BULK], the.server.sent[ZENO_CHANNEL_BULK]);
}

Test(webrtc_listener, a_ticks_messages_and_acknowledgements_share_one_datagram)
{
    rig_listen(RIG_WEBRTC, 1);
    party *client = rig_join(perfect);
    uint64_t before = zeno_transport_count(the.server.transport).datagrams_sent;
    for (int tick = 0; tick < 50; tick++) {
        rig_send(&the.server, 0, ZENO_CHANNEL_UNRELIABLE, 300);
        rig_send(&the.server, 0, ZENO_CHANNEL_RELIABLE, 50);
        for (int input = 0; input < 3; input++) {
            rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 30);
            rig_run(RIG_STEP_MS);
        }
    }
    uint64_t sent = zeno_transport_count(the.server.transport).datagrams_sent - before;
    cr_assert_leq(sent, 50 + 1, "%d datagrams", (int)sent); /* the first data of all is acknowledged at once */
    cr_assert_eq(client->received[ZENO_CHANNEL_RELIABLE], 50);
}

Test(webrtc_listener, a_peer_is_held_to_its_rate)
{
    the.kind = RIG_WEBRTC;
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 1});
    party *client = rig_join(perfect);
    for (int step = 0; step < 300; step++) {
        for (int count = 0; count < 4; count++)
            rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 1000);
        rig_run(RIG_STEP_MS);
    }
    double allowed = (3 + 1) * ZENO_PEER_BYTES_PER_SECOND / 1065.0;
    cr_assert_float_eq((double)the.server.received[ZENO_CHANNEL_UNRELIABLE], allowed, allowed / 5);
    cr_assert_gt(zeno_transport_count(the.server.transport).dropped[ZENO_DROP_OVER_RATE], 0);
}

Test(webrtc_listener, acknowledging_a_download_is_not_over_the_rate)
{
    the.kind = RIG_WEBRTC;
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 1});
    party *client = rig_join(perfect);
    for (int step = 0; step < 300; step++) {
        for (int count = 0; count < 32; count++)
            rig_send(&the.server, 0, ZENO_CHANNEL_BULK, ZENO_MOST_MESSAGE_BYTES);
        rig_run(RIG_STEP_MS);
    }
    cr_assert_gt(client->received[ZENO_CHANNEL_BULK], 9000);
    cr_assert_eq(zeno_transport_count(the.server.transport).dropped[ZENO_DROP_OVER_RATE], 0);
}
