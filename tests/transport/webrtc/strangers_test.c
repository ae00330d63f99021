/* What a WebRTC listener does with datagrams that are not a peer's, and with a peer whose address changes. */
#include "transport/webrtc/dtls_record.h"
#include "transport/webrtc/relay.h"
#include "transport/webrtc/stun.h"

#include <criterion/criterion.h>
#include <malloc.h>

static party *client;

static void join_through_relay(void)
{

    the.kind = RIG_WEBRTC;
    rig_listen_with((zeno_udp_listen_options){.peer_capacity = 4});
    client = relay_start_client();
    rig_run(200);
    cr_assert(client->connects == 1 && the.server.connects == 1);
}

TestSuite(webrtc_strangers, .init = join_through_relay, .fini = rig_clear);

static uint64_t dropped(zeno_drop_reason reason)
{
    return zeno_transport_count(the.server.transport).dropped[reason];
}

/* Returns the size of the reply, 0 for none. */
static size_t ask(zeno_socket socket, const void *bytes, size_t size, zeno_datagram *reply)
{
    relay_send_to_listener(socket, bytes, size);
    rig_run(RIG_STEP_MS);
    return zeno_socket_receive(socket, reply) ? reply->size : 0;
}

static void expect_link_to_work(void)
{
    uint32_t up = the.server.received[ZENO_CHANNEL_RELIABLE], down = client->received[ZENO_CHANNEL_RELIABLE];
    cr_assert(rig_send(client, 0, ZENO_CHANNEL_RELIABLE, 10) && rig_send(&the.server, 0, ZENO_CHANNEL_RELIABLE, 10));
    rig_run(50);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_RELIABLE], up + 1);
    cr_assert_eq(client->received[ZENO_CHANNEL_RELIABLE], down + 1);
    cr_assert_eq(the.server.ends + client->ends, 0);
}

Test(webrtc_strangers, a_check_is_answered_with_the_senders_address_unless_a_bit_is_wrong)
{
    zeno_socket stranger = relay_open_socket(9);
    zeno_datagram check = the_relay.kept[0], reply;
    cr_assert_eq(ask(stranger, check.bytes, check.size, &reply), ZENO_STUN_RESPONSE_BYTES);
    uint16_t port = zeno_socket_port(stranger) ^ 0x2112;
    uint8_t mapped[] = {0, 0x20, 0, 8, 0, 1, (uint8_t)(port >> 8), (uint8_t)port, 127 ^ 0x21, 0x12, 0xA4, 9 ^ 0x42};
    cr_assert_arr_eq(reply.bytes + 20, mapped, sizeof mapped);

    for (size_t index = 0; index < check.size; index++) {
        check.bytes[index] ^= 1;
        cr_assert_eq(ask(stranger, check.bytes, check.size, &reply), 0, "byte %zu", index);
        check.bytes[index] ^= 1;
    }
    cr_assert_eq(dropped(ZENO_DROP_MALFORMED), check.size);
}

Test(webrtc_strangers, no_datagram_of_a_handshake_draws_more_than_its_size_from_another_address)
{
    zeno_socket stranger = relay_open_socket(9);
    zeno_datagram reply;
    for (size_t index = 0, count = the_relay.kept_count; index < count; index++) {
        const zeno_datagram *kept = &the_relay.kept[index];
        cr_assert_leq(ask(stranger, kept->bytes, kept->size, &reply), kept->size);
    }
    rig_run(2000);
    cr_assert_not(zeno_socket_receive(stranger, &reply));
    cr_assert_eq(dropped(ZENO_DROP_BAD_COOKIE), 1);
    expect_link_to_work();
}

Test(webrtc_strangers, hellos_without_a_good_cookie_cost_no_memory)
{
    zeno_socket stranger = relay_open_socket(9);
    const zeno_datagram *first = relay_kept_hello(false), *second = relay_kept_hello(true);
    zeno_datagram reply;
    size_t before = mallinfo2().uordblks;
    cr_assert_eq(ask(stranger, first->bytes, first->size, &reply), ZENO_DTLS_VERIFY_REQUEST_BYTES);
    cr_assert_eq(ask(stranger, second->bytes, second->size, &reply), 0);
    size_t after = mallinfo2().uordblks;
    cr_assert_leq(after, before);
}

Test(webrtc_strangers, replays_and_forgeries_from_the_peers_own_address_end_nothing)
{
    for (size_t index = 0; index < the_relay.kept_count; index++)
        relay_send_to_listener(the_relay.outer, the_relay.kept[index].bytes, the_relay.kept[index].size);
    for (uint8_t type = 20; type <= 24; type++) {
        for (uint8_t epoch = 0; epoch <= 2; epoch++) {
            for (uint8_t size = 0; size < 40; size++) {
                uint8_t record[64] = {type, 0xFE, 0xFD, 0, epoch, 0, 0, 0, 1, 0, size, 0, size, 2, 40};
                relay_send_to_listener(the_relay.outer, record, 13U + size);
            }
            rig_run(RIG_STEP_MS);
        }
    }
    cr_assert(dropped(ZENO_DROP_REPLAYED) > 0 && dropped(ZENO_DROP_FORGED) > 0);
    expect_link_to_work();
    cr_assert_eq(the.server.connects, 1);
}

Test(webrtc_strangers, a_hello_as_large_as_firefoxs_is_answered)
{
    uint8_t hello[1408] = {22, 0xFE, 0xFF, [11] = (1408 - 13) >> 8, (1408 - 13) & 0xFF, 1};
    zeno_datagram reply;
    cr_assert_eq(ask(relay_open_socket(9), hello, sizeof hello, &reply), ZENO_DTLS_VERIFY_REQUEST_BYTES);
}

Test(webrtc_strangers, a_fragmented_hello_connects)
{
    the_relay.splits_hellos = true;
    zeno_transport_reconnect(client->transport);
    rig_run(200);
    cr_assert(client->connects == 2 && the.server.connects == 2);
}

static void talk(uint32_t duration_ms)
{
    for (uint32_t elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += 50) {
        rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 20);
        rig_send(&the.server, 0, ZENO_CHANNEL_UNRELIABLE, 1000);
        rig_run(50);
    }
}

Test(webrtc_strangers, a_peer_is_followed_to_a_new_address_and_still_counts_as_its_first)
{
    the_relay.outer = relay_open_socket(2);
    talk(3000);
    expect_link_to_work();
    cr_assert_eq(zeno_transport_host(the.server.transport, 0), htonl(INADDR_LOOPBACK));
}

Test(webrtc_strangers, a_peer_cannot_turn_its_traffic_on_an_address_that_does_not_answer)
{
    the_relay.outer = relay_open_socket(2);
    the_relay.loses_replies = true;
    the_relay.bytes_up = the_relay.bytes_down = 0;
    talk(8000);
    cr_assert_gt(the.server.received[ZENO_CHANNEL_UNRELIABLE], 0);
    cr_assert_leq(the_relay.bytes_down, the_relay.bytes_up);
}

enum {
    FLOOD_SOCKETS = 48
};

static zeno_socket flooders[FLOOD_SOCKETS];

/* Each returns its cookies and goes no further. The hello's message number says that it is the second. */
static void flood_once(void)
{
    enum {
        RANDOM_AT = 27,
        COOKIE_AT = 61,
        REPLY_COOKIE_AT = 28
    };
    zeno_datagram first = *relay_kept_hello(false), second = *relay_kept_hello(true), reply;
    cr_assert_arr_eq(first.bytes + RANDOM_AT, second.bytes + RANDOM_AT, ZENO_DTLS_RANDOM_BYTES);
    for (size_t index = 0; index < FLOOD_SOCKETS; index++) {
        while (zeno_socket_receive(flooders[index], &reply)) {
            if (reply.size != ZENO_DTLS_VERIFY_REQUEST_BYTES)
                continue;
            memcpy(second.bytes + COOKIE_AT, reply.bytes + REPLY_COOKIE_AT, sizeof(zeno_cookie));
            relay_send_to_listener(flooders[index], second.bytes, second.size);
        }
        if (index % 6 == (size_t)(the.now / (RIG_STEP_MS * ZENO_MILLISECOND)) % 6)
            relay_send_to_listener(flooders[index], first.bytes, first.size);
    }
}

Test(webrtc_strangers, a_flood_of_handshakes_drops_nobody_and_locks_nobody_out)
{
    for (size_t index = 0; index < FLOOD_SOCKETS; index++)
        flooders[index] = relay_open_socket((uint8_t)(10 + index));
    party *newcomer = NULL;
    for (int step = 0; step < 1400 && !(newcomer && newcomer->connects); step++) {
        flood_once();
        cr_assert(rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 20));
        rig_run(RIG_STEP_MS);
        if (step == 150) /* by now the table of pending peers has gone round */
            newcomer = rig_start_client((zeno_link_conditions){.latency_ms = 100});
    }
    cr_assert_gt(dropped(ZENO_DROP_BUSY), 400);
    cr_assert_eq(newcomer->connects, 1);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_UNRELIABLE], client->sent[ZENO_CHANNEL_UNRELIABLE]);
    expect_link_to_work();
}
