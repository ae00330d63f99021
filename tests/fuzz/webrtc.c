/* A WebRTC listener and a client, with the fuzzer on the path between them. It may alter, drop and invent datagrams,
 * and send them from another address. That address never draws more than it sent, and never gets a peer. */
#include "transport/webrtc/webrtc.h"
#include "fuzz/script.h"
#include "transport/webrtc/arrivals.h"
#include "transport/webrtc/peers.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 48,
    STRANGER = 3, /* among the actors */
};

typedef enum action {
    PASS_REQUESTS, /* all that wait, each XORed with the payload */
    PASS_REPLIES,
    INVENT_REQUEST,
    INVENT_REPLY,
    SEND_MESSAGE,
    CONNECT_AGAIN,
} action;

typedef struct scene {
    zeno_webrtc_listener *listener;
    zeno_transport *client;
    zeno_socket inner, outer, stranger;
    zeno_nanoseconds now;
    zeno_transport_handler handler;
    size_t stranger_credit;
    bool has_heard;
} scene;

static void note_connected(void *context, zeno_peer peer)
{
    (void)context, (void)peer;
}

static void note_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    scene *self = context;
    self->has_heard = true;
    FUZZ_REQUIRE(size <= ZENO_MOST_MESSAGE_BYTES);
    zeno_transport_send(&self->listener->transport, peer, channel, bytes, size);
}

static void note_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)context, (void)peer, (void)end;
}

/* The listener gets the datagram directly, in a block of its own, so that reading past it is caught. */
static void deliver(scene *self, const zeno_datagram *genuine, const fuzz_step *step)
{
    size_t size = genuine->size > step->size ? genuine->size : step->size;
    uint8_t *bytes = calloc(size > 0 ? size : 1, 1);
    FUZZ_REQUIRE(bytes != NULL);
    memcpy(bytes, genuine->bytes, genuine->size);
    for (size_t i = 0; i < step->size; i++)
        bytes[i] ^= step->bytes[i];
    if (step->action == PASS_REPLIES || step->action == INVENT_REPLY) {
        zeno_socket_send(self->inner, (zeno_udp_address){htonl(INADDR_LOOPBACK), zeno_udp_port(self->client)}, bytes,
                         size);
    } else {
        zeno_path from = {self->listener->outboxes,
                          zeno_socket_address(step->actor == STRANGER ? self->stranger : self->outer)};
        self->stranger_credit += step->actor == STRANGER ? size : 0;
        self->listener->handler = &self->handler;
        zeno_webrtc_take_datagram(self->listener, from, bytes, size);
    }
    free(bytes);
}

static void check_stranger(scene *self)
{
    for (zeno_datagram reply; zeno_socket_receive(self->stranger, &reply); self->stranger_credit -= reply.size)
        FUZZ_REQUIRE(reply.size <= self->stranger_credit);
    zeno_path path = {self->listener->outboxes, zeno_socket_address(self->stranger)};
    FUZZ_REQUIRE(zeno_webrtc_peers_find(self->listener, path) == NULL);
}

static void take_step(scene *self, const fuzz_step *step)
{
    static const zeno_datagram nothing;
    self->now += step->ticks * 100 * ZENO_MILLISECOND;
    zeno_transport_poll(self->client, self->now, NULL);
    zeno_transport_poll(&self->listener->transport, self->now, &self->handler);
    if (step->action == PASS_REQUESTS || step->action == PASS_REPLIES)
        for (zeno_datagram next; zeno_socket_receive(step->action == PASS_REQUESTS ? self->inner : self->outer, &next);)
            deliver(self, &next, step);
    else if (step->action == INVENT_REQUEST || step->action == INVENT_REPLY)
        deliver(self, &nothing, step);
    else if (step->action == SEND_MESSAGE)
        zeno_transport_send(self->client, 0, (zeno_channel)step->actor, step->bytes, step->size);
    else if (step->action == CONNECT_AGAIN)
        zeno_transport_reconnect(self->client);
    zeno_transport_flush(&self->listener->transport, self->now);
    check_stranger(self);
}

static zeno_socket open_socket(void)
{
    zeno_socket socket = zeno_socket_open();
    FUZZ_REQUIRE(zeno_socket_bind(socket, (zeno_udp_address){.host = htonl(INADDR_LOOPBACK)}));
    return socket;
}

static bool run(const uint8_t *bytes, size_t size)
{
    static const uint8_t key[ZENO_SERVER_KEY_BYTES];
    fuzz_restart_randomness();
    scene self = {.inner = open_socket(), .outer = open_socket(), .stranger = open_socket(), .now = 1000 * ZENO_SECOND};
    self.handler = (zeno_transport_handler){&self, note_connected, note_received, note_ended};
    zeno_error error;
    zeno_udp_listen_options options = {
        .address = "127.0.0.1", .peer_capacity = 1, .secret_key = key, .attempts_per_address_minute = 2};
    self.listener = (zeno_webrtc_listener *)zeno_webrtc_listen(&options, &error);
    char server[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_address_write(zeno_socket_address(self.inner), server);
    self.client = zeno_webrtc_connect(&(zeno_connect_options){.server = server}, NULL, &error);
    FUZZ_REQUIRE(self.listener && self.client);

    uint32_t steps = 0;
    fuzz_script_reader reader = {.rest = bytes, .size = size};
    for (fuzz_step step; fuzz_script_next(&reader, ZENO_DTLS_MOST_DATAGRAM_BYTES + 1, &step);) {
        if (steps++ < MOST_STEPS)
            take_step(&self, &step);
    }
    zeno_transport_destroy(self.client);
    zeno_transport_destroy(&self.listener->transport);
    zeno_socket_close(self.inner);
    zeno_socket_close(self.outer);
    zeno_socket_close(self.stranger);
    return self.has_heard;
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static const uint8_t unaltered[28];
    static fuzz_script script;
    script.size = 0;
    for (uint32_t i = 0; i < 16; i++)
        fuzz_script_add(&script,
                        (fuzz_step){i % 2 == 0 ? PASS_REQUESTS : PASS_REPLIES, 0, 0, unaltered, sizeof unaltered});
    fuzz_script_add(&script, (fuzz_step){SEND_MESSAGE, ZENO_CHANNEL_RELIABLE, 0, unaltered, 8});
    fuzz_script_add(&script, (fuzz_step){.action = PASS_REQUESTS});
    sink(script.bytes, script.size);

    static const uint8_t hello[64] = {22, 0xFE, 0xFD, [12] = 51, 1};
    fuzz_script_add(&script, (fuzz_step){INVENT_REQUEST, STRANGER, 0, hello, sizeof hello});
    for (uint32_t i = 0; i < 6; i++) {
        fuzz_script_add(&script, (fuzz_step){SEND_MESSAGE, ZENO_CHANNEL_UNRELIABLE, 0, unaltered, 8});
        fuzz_script_add(&script, (fuzz_step){.action = PASS_REQUESTS, .actor = STRANGER, .ticks = 7});
    }
    fuzz_script_add(&script, (fuzz_step){.action = CONNECT_AGAIN});
    for (uint32_t i = 0; i < 8; i++)
        fuzz_script_add(&script, (fuzz_step){.action = i % 2 == 0 ? PASS_REQUESTS : PASS_REPLIES});
    sink(script.bytes, script.size);
}

const fuzz_target FUZZ_WEBRTC = {run, make_seeds};
