#include "base/prefetch.h"
#include "transport/udp/conditioner.h"
#include "transport/udp/endpoint.h"
#include "transport/udp/handshake/client.h"
#include "transport/udp/packet_filter.h"
#include "transport/udp/peer_slot.h"
#include "transport/udp/reading.h"

#include <assert.h>
#include <stdlib.h>

typedef struct connection {
    zeno_endpoint endpoint;
    const ENetPeer *link; /* the host's only one */
    zeno_handshake_client handshake;
    zeno_udp_address server;
    zeno_udp_address first_hop; /* the server, or the conditioner */
    zeno_conditioner *conditioner;
    uint64_t datagrams_collected;
} connection;

static void connect_under_keys(connection *self)
{
    ENetAddress address = {.host = self->first_hop.host, .port = self->first_hop.port};
    if (!enet_host_connect(self->endpoint.host, &address, ZENO_CHANNEL_COUNT, 0))
        return;
    self->endpoint.slots->state = ZENO_PEER_SLOT_OPENING;
    self->endpoint.slots->address = self->first_hop;
    self->endpoint.slots->deadline = INT64_MAX; /* the handshake keeps the time */
}

static void sync_handshake(connection *self)
{
    zeno_peer_slot_state state = self->endpoint.slots->state;
    if (state == ZENO_PEER_SLOT_OPEN && self->handshake.stage == ZENO_CONNECT_KEYED)
        zeno_handshake_client_stop(&self->handshake);
    if (state == ZENO_PEER_SLOT_OPENING && self->handshake.stage != ZENO_CONNECT_KEYED)
        zeno_peer_slot_forget(&self->endpoint, 0);
}

static void run_handshake(connection *self, zeno_nanoseconds now)
{
    sync_handshake(self);
    size_t size = zeno_handshake_client_run(&self->handshake, now);
    sync_handshake(self);
    zeno_endpoint_send_raw(&self->endpoint, self->first_hop, &self->handshake.request, size);
}

static bool screen(zeno_endpoint *endpoint, zeno_udp_address sender)
{
    connection *self = (connection *)endpoint;
    ENetHost *host = endpoint->host;
    zeno_peer_slot *slot = endpoint->slots;
    sync_handshake(self);
    if (!zeno_address_equals(sender, self->first_hop))
        return zeno_endpoint_drop(endpoint, ZENO_DROP_UNKNOWN_PEER);

    if (zeno_is_handshake(host->receivedData, host->receivedDataLength)) {
        if (zeno_handshake_client_receive(&self->handshake, endpoint->now, host->receivedData, host->receivedDataLength,
                                          &slot->sealing))
            connect_under_keys(self);
        run_handshake(self, endpoint->now);
        return false;
    }
    if (slot->state == ZENO_PEER_SLOT_FREE || zeno_filter_addressee(host) != 0)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_UNKNOWN_PEER);
    return zeno_filter_open(endpoint, &slot->sealing) && zeno_filter_commands(endpoint, 0);
}

/* Reads the relay only if this end has sent it something, which saves a system call in most polls. */
static void condition_sent(connection *self, zeno_nanoseconds now)
{
    if (!self->conditioner)
        return;
    if (self->datagrams_collected != self->endpoint.transport.counters.datagrams_sent)
        zeno_conditioner_collect(self->conditioner, now);
    self->datagrams_collected = self->endpoint.transport.counters.datagrams_sent;
    zeno_conditioner_release(self->conditioner, now);
}

/* A process may have thousands of connections, which then leave the cache between two polls. */
static void prefetch_state(const connection *self)
{
    const ENetHost *host = self->endpoint.host;
    zeno_prefetch(host, offsetof(ENetHost, commands) + sizeof *host->commands);
    zeno_prefetch(&host->receivedAddress, sizeof *host - offsetof(ENetHost, receivedAddress));
    zeno_prefetch(self->link, sizeof *self->link);
    zeno_prefetch(self->endpoint.slots, sizeof *self->endpoint.slots);
    zeno_prefetch(&host->commandCount, 2 * ZENO_CACHE_LINE_BYTES);
    zeno_prefetch(&host->bufferCount, 6 * ZENO_CACHE_LINE_BYTES);
    zeno_prefetch(&self->handshake, sizeof self->handshake);
}

static void poll_connection(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    connection *self = (connection *)transport;
    prefetch_state(self);
    if (self->conditioner) {
        zeno_conditioner_collect(self->conditioner, now);
        zeno_conditioner_release(self->conditioner, now);
        zeno_conditioner_note_read(self->conditioner);
    }
    self->endpoint.handler = handler;
    zeno_endpoint_service(&self->endpoint, now);
    self->endpoint.handler = NULL;

    run_handshake(self, now);
    if (self->handshake.stage == ZENO_CONNECT_FAILED) {
        zeno_handshake_client_stop(&self->handshake);
        handler->ended(handler->context, 0, self->handshake.end);
    }
    condition_sent(self, now);
}

static void flush_connection(zeno_transport *transport, zeno_nanoseconds now)
{
    connection *self = (connection *)transport;
    if (self->handshake.stage == ZENO_CONNECT_STARTING)
        run_handshake(self, now);
    zeno_endpoint_flush(transport, now);
    condition_sent(self, now);
}

static zeno_nanoseconds next_due(const zeno_transport *transport)
{
    const connection *self = (const connection *)transport;
    return self->conditioner ? zeno_conditioner_next_due(self->conditioner) : INT64_MAX;
}

static void close_connection(zeno_transport *transport, zeno_peer peer)
{
    connection *self = (connection *)transport;
    zeno_handshake_client_stop(&self->handshake);
    sync_handshake(self);
    zeno_peer_slot_close(transport, peer);
}

static void reconnect(zeno_transport *transport)
{
    connection *self = (connection *)transport;
    zeno_peer_slot_forget(&self->endpoint, 0);
    zeno_handshake_client_start(&self->handshake);
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    (void)peer;
    return ((const connection *)transport)->server;
}

static bool server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    const zeno_handshake_client *handshake = &((const connection *)transport)->handshake;
    memcpy(key, handshake->server_key, ZENO_SERVER_KEY_BYTES);
    return handshake->knows_server_key;
}

static void destroy(zeno_transport *transport)
{
    connection *self = (connection *)transport;
    zeno_handshake_client_stop(&self->handshake);
    zeno_conditioner_destroy(self->conditioner);
    zeno_endpoint_destroy(&self->endpoint);
}

static const zeno_transport_operations operations = {
    .poll = poll_connection,
    .send = zeno_peer_slot_send,
    .flush = flush_connection,
    .next_due = next_due,
    .backlog = zeno_peer_slot_backlog,
    .close = close_connection,
    .reconnect = reconnect,
    .address = address_of,
    .port = zeno_endpoint_port,
    .server_key = server_key,
    .destroy = destroy,
};

static const zeno_endpoint_role role = {
    .screen = screen,
    .take_turn = zeno_reading_screen,
    .send_batch = zeno_socket_send_each,
    .allocate_message = malloc,
    .free_message = free,
    .buffer_bytes = 1024 * 1024,
    .most_reads_per_poll = 2048,
    .most_messages_ahead = 2048,
};

static bool open_route(connection *self, const zeno_connect_options *options, zeno_error *error)
{
    zeno_socket socket = self->endpoint.host->socket;
    zeno_udp_address own = {.host = htonl(options->conditioned ? INADDR_LOOPBACK : INADDR_ANY)};
    if (!zeno_socket_bind(socket, own))
        return zeno_internet_fail(error, "cannot take a local UDP port");
    self->first_hop = self->server;
    if (!options->conditioned)
        return true;

    own.port = zeno_socket_port(socket);
    self->conditioner = zeno_conditioner_create(own, self->server, &options->conditions, options->seed, error);
    if (!self->conditioner)
        return false;
    self->first_hop = zeno_conditioner_address(self->conditioner);
    return true;
}

zeno_transport *zeno_transport_connect(const zeno_connect_options *options, zeno_error *error)
{
    zeno_udp_address server;
    if (!zeno_address_of_server(options->server ? options->server : "", &server, error))
        return NULL;
    zeno_transport base = {.operations = &operations, .peer_capacity = 1};
    connection *self = zeno_endpoint_create(sizeof *self, base, &role, error);
    if (!self)
        return NULL;
    zeno_transport *transport = &self->endpoint.transport;
    self->server = server;
    if (!open_route(self, options, error)) {
        destroy(transport);
        return NULL;
    }

    self->link = self->endpoint.host->peers;
    self->handshake.declines_aes = options->declines_aes;
    self->handshake.pinned = options->pinned_key != NULL;
    if (options->pinned_key)
        memcpy(self->handshake.pinned_key, options->pinned_key, ZENO_SERVER_KEY_BYTES);
    zeno_handshake_client_start(&self->handshake);
    return transport;
}

void zeno_transport_set_conditions(zeno_transport *transport, const zeno_link_conditions *conditions)
{
    assert(transport->operations == &operations && ((connection *)transport)->conditioner);
    zeno_conditioner_set(((connection *)transport)->conditioner, conditions);
}
