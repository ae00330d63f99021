#include "transport/rig.h"

#include "transport/webrtc/webrtc.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

rig the;
const uint8_t RIG_SECRET_KEY[ZENO_SERVER_KEY_BYTES] = {1, 2, 3};

static zeno_transport *listen_by_kind(zeno_udp_listen_options options, zeno_error *error)
{
#ifdef RIG_HAS_WEBRTC
    if (the.kind == RIG_WEBRTC) {
        options.secret_key = options.secret_key ? options.secret_key : RIG_SECRET_KEY;
        return zeno_webrtc_listen(&options, error);
    }
#endif
    return zeno_udp_listen(&options, error);
}

static zeno_transport *connect_by_kind(const zeno_connect_options *options, zeno_error *error)
{
#ifdef RIG_HAS_WEBRTC
    if (the.kind == RIG_WEBRTC)
        return zeno_webrtc_connect(options, NULL, error);
#endif
    return zeno_transport_connect(options, error);
}

static void note_connected(void *context, zeno_peer peer)
{
    party *self = context;
    self->connects++;
    self->peer = peer;
}

static void note_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    party *self = context;
    uint32_t number = self->received[channel];
    if (size >= sizeof number)
        memcpy(&number, bytes, sizeof number);
    for (size_t index = sizeof number; index < size; index++)
        if (bytes[index] != (uint8_t)(number + index))
            cr_assert_fail("message %u was altered", number);

    self->out_of_order[channel] += number != self->received[channel]++;
    if (channel == ZENO_CHANNEL_UNRELIABLE) {
        uint8_t *seen = &self->seen_unreliable[number % RIG_MOST_NUMBER / 8];
        self->repeats += (*seen >> (number % 8)) & 1;
        *seen |= 1 << (number % 8);
    }
}

static void note_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)peer;
    party *self = context;
    self->ends++;
    self->end = end;
}

void rig_listen_with(zeno_udp_listen_options options)
{
    zeno_error error = {{0}};
    options.address = options.address ? options.address : "127.0.0.1";
    the.server.transport = listen_by_kind(options, &error);
    cr_assert_not_null(the.server.transport, "%s", error.message);
}

void rig_listen(rig_kind kind, uint32_t peer_capacity)
{
    the.kind = kind;
    if (kind != RIG_SIMULATED) {
        rig_listen_with((zeno_udp_listen_options){.peer_capacity = peer_capacity, .peer_bytes_per_second = UINT32_MAX});
        return;
    }
    the.network = zeno_simulated_network_create(1);
    the.server.transport = zeno_simulated_listen(the.network, peer_capacity);
}

party *rig_start_client_port(uint16_t port, zeno_connect_options options)
{
    char server[ZENO_ADDRESS_TEXT_CAPACITY];
    snprintf(server, sizeof server, "127.0.0.1:%u", port);
    options.server = options.server ? options.server : server;
    zeno_error error = {{0}};
    party *client = &the.clients[the.client_count++];
    client->transport = connect_by_kind(&options, &error);
    cr_assert_not_null(client->transport, "%s", error.message);
    return client;
}

party *rig_start_client(zeno_link_conditions conditions)
{
    zeno_connect_options options = {.conditioned = true, .conditions = conditions, .seed = the.client_count};
    if (!the.network)
        return rig_start_client_port(zeno_udp_port(the.server.transport), options);
    party *client = &the.clients[the.client_count++];
    client->transport = zeno_simulated_connect(the.network, &conditions);
    return client;
}

party *rig_join(zeno_link_conditions conditions)
{
    uint32_t before = the.server.connects;
    party *client = rig_start_client(conditions);
    for (int step = 0; step < 1500 && !(client->connects && the.server.connects > before); step++)
        rig_run(RIG_STEP_MS);
    cr_assert(client->connects == 1 && the.server.connects == before + 1);
    return client;
}

void rig_set_conditions(party *client, zeno_link_conditions conditions)
{
    if (the.network)
        zeno_simulated_set_conditions(client->transport, &conditions);
#ifdef RIG_HAS_WEBRTC
    else if (the.kind == RIG_WEBRTC)
        zeno_webrtc_set_conditions(client->transport, &conditions);
#endif
    else
        zeno_transport_set_conditions(client->transport, &conditions);
}

static void take_turn(party *self)
{
    if (!self->transport)
        return;
    zeno_transport_handler handler = {self, note_connected, note_received, note_ended};
    zeno_transport_poll(self->transport, the.now, &handler);
    zeno_transport_flush(self->transport, the.now);
}

void rig_run(uint32_t duration_ms)
{
    for (uint32_t elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += RIG_STEP_MS) {
        the.now += RIG_STEP_MS * ZENO_MILLISECOND;
        if (the.network)
            zeno_simulated_network_set_time(the.network, the.now);
        for (uint32_t index = 0; index < the.client_count; index++)
            take_turn(&the.clients[index]);
        if (the.between)
            the.between();
        take_turn(&the.server);
        if (the.between)
            the.between();
    }
}

bool rig_send(party *sender, zeno_peer peer, zeno_channel channel, size_t size)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES + 1];
    uint32_t number = sender->sent[channel];
    memcpy(bytes, &number, sizeof number);
    for (size_t index = sizeof number; index < size; index++)
        bytes[index] = (uint8_t)(number + index);
    bool queued = zeno_transport_send(sender->transport, peer, channel, bytes, size);
    sender->sent[channel] += queued;
    return queued;
}

void rig_clear(void)
{
    for (uint32_t index = 0; index < the.client_count; index++)
        zeno_transport_destroy(the.clients[index].transport);
    zeno_transport_destroy(the.server.transport);
    zeno_simulated_network_destroy(the.network);
    memset(&the, 0, sizeof the);
}
