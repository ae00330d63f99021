/* Datagrams that are altered, replayed or made up by a relay between a client and its listener. */
#include "transport/rig.h"

#include "base/random.h"
#include "transport/udp/handshake/client.h"
#include "transport/udp/socket.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>

enum {
    MOST_RECORDED = 256
};

static struct {
    int socket;
    zeno_udp_address client;
    zeno_udp_address server;
    zeno_datagram recorded[MOST_RECORDED];
    size_t recorded_count;
    bool tampers;
} relay;

static void send_on(const zeno_datagram *arrival)
{
    bool from_server = arrival->sender.port == relay.server.port;
    zeno_socket_send(relay.socket, from_server ? relay.client : relay.server, arrival->bytes, arrival->size);
}

static void send_altered_copies(const zeno_datagram *arrival)
{
    for (size_t index = 0; index < arrival->size; index++) {
        zeno_datagram copy = *arrival;
        copy.bytes[index] ^= 1 << (index % 8);
        send_on(&copy);
        copy = *arrival;
        copy.size = index;
        send_on(&copy);
    }
}

static void run_relay(void)
{
    zeno_datagram arrival;
    while (zeno_socket_receive(relay.socket, &arrival)) {
        if (arrival.sender.port != relay.server.port)
            relay.client = arrival.sender;
        if (relay.recorded_count < MOST_RECORDED)
            relay.recorded[relay.recorded_count++] = arrival;
        if (relay.tampers)
            send_altered_copies(&arrival);
        else
            send_on(&arrival);
    }
}

static void set_up(void)
{
    rig_listen(RIG_UDP, 1);
    relay.server = (zeno_udp_address){htonl(INADDR_LOOPBACK), zeno_udp_port(the.server.transport)};
    relay.socket = zeno_socket_open();
    cr_assert(zeno_socket_bind(relay.socket, (zeno_udp_address){.host = relay.server.host}));
}

TestSuite(interference, .init = set_up, .fini = rig_clear);

static party *join_through_relay(void)
{
    the.between = run_relay;
    party *client = rig_start_client_port(zeno_socket_port(relay.socket), (zeno_connect_options){0});
    rig_run(200);
    cr_assert(client->connects == 1 && the.server.connects == 1);
    return client;
}

static void talk(party *client)
{
    for (zeno_channel channel = 0; channel <= ZENO_CHANNEL_RELIABLE; channel++)
        cr_assert(rig_send(client, 0, channel, 12) && rig_send(&the.server, 0, channel, 12));
    rig_run(30);
}

static void assert_heard(const party *client, uint32_t unreliable, uint32_t reliable)
{
    const party *parties[] = {client, &the.server};
    for (size_t index = 0; index < 2; index++) {
        cr_assert_eq(parties[index]->received[ZENO_CHANNEL_UNRELIABLE], unreliable);
        cr_assert_eq(parties[index]->received[ZENO_CHANNEL_RELIABLE], reliable);
        cr_assert(parties[index]->ends == 0 && parties[index]->connects == 1);
    }
}

/* Sends from the relay's socket to the listener, and returns the size of the reply. */
static size_t ask(const void *request, size_t size, zeno_datagram *reply)
{
    zeno_socket_send(relay.socket, relay.server, request, size);
    rig_run(RIG_STEP_MS);
    return zeno_socket_receive(relay.socket, reply) ? reply->size : 0;
}

Test(interference, nothing_altered_or_cut_short_is_heard)
{
    party *client = join_through_relay();
    relay.tampers = true;
    talk(client);
    assert_heard(client, 0, 0);
    relay.tampers = false;
    rig_run(1500);
    talk(client);
    assert_heard(client, 1, 2);
}

Test(interference, replaying_everything_from_the_handshake_on_changes_nothing)
{
    party *client = join_through_relay();
    talk(client);
    size_t count = relay.recorded_count;
    for (size_t index = 0; index < count; index++) {
        send_on(&relay.recorded[index]);
        rig_run(20);
    }
    talk(client);
    assert_heard(client, 2, 2);
}

Test(interference, a_replayed_reliable_datagram_is_not_even_acknowledged)
{
    talk(join_through_relay());
    rig_run(100);
    uint64_t sent = zeno_transport_count(the.server.transport).datagrams_sent;
    for (size_t index = 0; index < relay.recorded_count; index++)
        if (!zeno_is_handshake(relay.recorded[index].bytes, relay.recorded[index].size))
            send_on(&relay.recorded[index]);
    rig_run(100);
    cr_assert_eq(zeno_transport_count(the.server.transport).datagrams_sent, sent);
}

Test(interference, a_forged_disconnect_ends_nothing)
{
    party *client = join_through_relay();
    for (uint8_t session = 0; session < 4; session++) {
        uint8_t forged[12 + ZENO_SEALED_TAG_BYTES] = {session << 4, 0, 100, 0, 0x44, 0xFF, 0, 0, 0, 0, 0, 1};
        zeno_socket_send(relay.socket, relay.server, forged, sizeof forged);
        zeno_socket_send(relay.socket, relay.client, forged, sizeof forged);
    }
    talk(client);
    assert_heard(client, 1, 1);
}

Test(interference, messages_are_not_readable_on_the_wire)
{
    party *client = join_through_relay();
    static const uint8_t secret[] = "attack at dawn";
    zeno_transport_send(the.server.transport, 0, ZENO_CHANNEL_RELIABLE, secret, sizeof secret);
    zeno_transport_send(the.server.transport, 0, ZENO_CHANNEL_UNRELIABLE, secret, sizeof secret);
    zeno_transport_close(client->transport, 0);
    size_t before = relay.recorded_count;
    rig_run(30);
    cr_assert_gt(relay.recorded_count, before);
    for (size_t index = before; index < relay.recorded_count; index++)
        cr_assert_null(memmem(relay.recorded[index].bytes, relay.recorded[index].size, secret, sizeof secret));
}

Test(interference, an_unproven_address_never_draws_more_than_it_sent)
{
    zeno_random random = {1};
    size_t replies = 0;
    for (int trial = 0; trial < 5000; trial++) {
        uint8_t request[64] = {0xFF, 0xFF, 'Z', 'N', zeno_random_below(&random, 3), zeno_random_below(&random, 6)};
        for (size_t index = trial % 4 ? 6 : 0; index < sizeof request; index++)
            request[index] = (uint8_t)zeno_random_next(&random);
        size_t size = zeno_random_below(&random, sizeof request);
        zeno_datagram reply;
        size_t reply_size = ask(request, size, &reply);
        cr_assert_leq(reply_size, size);
        replies += reply_size > 0;
    }
    cr_assert_gt(replies, 0);
}

Test(interference, empty_and_oversized_datagrams_do_not_delay_the_rest)
{
    party *client = join_through_relay();
    static const uint8_t junk[5000];
    for (int count = 0; count < 20; count++)
        zeno_socket_send(relay.socket, relay.server, junk, count % 2 ? sizeof junk : 0);
    rig_send(client, 0, ZENO_CHANNEL_UNRELIABLE, 10);
    rig_run(RIG_STEP_MS);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_UNRELIABLE], 1);
}

Test(interference, each_side_learns_of_another_version)
{
    party *client = rig_start_client_port(zeno_socket_port(relay.socket), (zeno_connect_options){0});
    rig_run(RIG_STEP_MS);
    zeno_datagram hello;
    zeno_datagram reply;
    cr_assert(zeno_socket_receive(relay.socket, &hello));
    hello.bytes[4]++;
    cr_assert_eq(ask(hello.bytes, hello.size, &reply), 14);
    zeno_socket_send(relay.socket, hello.sender, reply.bytes, reply.size);
    rig_run(RIG_STEP_MS);
    cr_assert(client->ends == 1 && client->end == ZENO_LINK_OTHER_VERSION);
}

static zeno_sealing exchange_keys(void)
{
    zeno_handshake_client handshake = {0};
    zeno_sealing sealing;
    zeno_datagram reply;
    zeno_handshake_client_start(&handshake);
    for (int round = 0; round < 2; round++) {
        size_t size = ask(&handshake.request, zeno_handshake_client_run(&handshake, the.now), &reply);
        cr_assert_eq(zeno_handshake_client_receive(&handshake, the.now, reply.bytes, size, &sealing), round == 1);
    }
    return sealing;
}

Test(interference, an_unfinished_handshake_takes_no_peer)
{
    exchange_keys();
    rig_join((zeno_link_conditions){0});
}

/* Returns the first byte of the header that the listener then expects. */
static uint8_t connect_by_hand(zeno_sealing *sealing)
{
    zeno_datagram reply;
    zeno_drop_reason reason;
    uint8_t connect[80] = {0x8F, 0xFF, [6] = 0x82, 0xFF, 0, 1, 0, 0, 0xFF, 0xFF};
    cr_assert_gt(ask(connect, zeno_sealing_seal(sealing, connect, 54), &reply), 0);
    cr_assert(zeno_sealing_open(sealing, reply.bytes, reply.size, &reason));
    return 0x80 | reply.bytes[13] << 4;
}

Test(interference, a_peer_with_keys_may_send_only_the_commands_that_zeno_uses)
{
    zeno_sealing sealing = exchange_keys();
    uint8_t header = connect_by_hand(&sealing);

    /* Ping, bandwidth limit, throttle, and last a disconnect, which shows that such datagrams are well made. */
    static const uint8_t commands[][2] = {{0x85, 4}, {0x8A, 12}, {0x8B, 16}, {0x84, 8}};
    for (size_t index = 0; index < 4; index++) {
        zeno_datagram reply;
        uint8_t datagram[64] = {header, [6] = commands[index][0], 0xFF, 0, 2 + index};
        size_t size = zeno_sealing_seal(&sealing, datagram, 6 + commands[index][1]);
        cr_assert_eq(ask(datagram, size, &reply) > 0, index == 3);
    }
}

static void count_message(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer, (void)channel, (void)bytes, (void)size;
    ++*(size_t *)context;
}

static size_t messages_heard_of(zeno_sealing *sealing, const uint8_t *body, size_t size)
{
    uint8_t datagram[ZENO_MOST_DATAGRAM_BYTES] = {0};
    memcpy(datagram + ZENO_SEALED_BODY_AT, body, size);
    zeno_socket_send(relay.socket, relay.server, datagram,
                     zeno_sealing_seal(sealing, datagram, ZENO_SEALED_BODY_AT + size));
    size_t heard = 0;
    zeno_transport_poll(the.server.transport, the.now, &(zeno_transport_handler){&heard, .received = count_message});
    return heard;
}

Test(interference, a_datagram_with_a_broken_message_or_too_many_delivers_none)
{
    zeno_sealing sealing = exchange_keys();
    connect_by_hand(&sealing);
    static const uint8_t two[] = {0x10, 1, 'a', 0x10, 2, 'b', 'c'};
    for (size_t size = 0; size <= sizeof two; size++)
        cr_assert_eq(messages_heard_of(&sealing, two, size), size == 7 ? 2 : size == 3, "%zu bytes", size);

    static const uint8_t oversized[2 + 1161] = {0x14, 1161 % 256};
    cr_assert_eq(messages_heard_of(&sealing, oversized, sizeof oversized), 0);
    uint8_t empty_ones[2 * 33];
    for (size_t index = 0; index < sizeof empty_ones; index++)
        empty_ones[index] = index % 2 ? 0 : 0x10;
    cr_assert_eq(messages_heard_of(&sealing, empty_ones, sizeof empty_ones - 2), 32);
    cr_assert_eq(messages_heard_of(&sealing, empty_ones, sizeof empty_ones), 0);
}
