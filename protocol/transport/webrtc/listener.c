/* One listener serves all the bind addresses, with a socket for each. */
#include "transport/webrtc/listener.h"

#include "transport/udp/listener_socket.h"
#include "transport/webrtc/arrivals.h"
#include "transport/webrtc/peers.h"
#include "transport/webrtc/webrtc.h"

#include <sodium.h>
#include <stdlib.h>

/* Between two of these, nothing looks at a peer that neither sends nor is sent anything. */
#define TIMER_STEP (100 * ZENO_MILLISECOND)

enum {
    BUFFER_BYTES = 4 * 1024 * 1024,
    MOST_READS_PER_POLL = 8192,
};

/* Returns whether anything had arrived. */
static bool read_socket(zeno_webrtc_listener *self, zeno_webrtc_outbox *outbox)
{
    zeno_webrtc_arrival batch[ZENO_SOCKET_BATCH];
    size_t total = 0;
    size_t count;
    do {
        count = zeno_webrtc_receive(outbox, batch);
        for (const zeno_webrtc_arrival *next = batch; next < batch + count; next++)
            zeno_webrtc_take_datagram(self, (zeno_path){outbox, next->sender}, next->bytes, next->size);
        total += count;
    } while (count == ZENO_SOCKET_BATCH && total < MOST_READS_PER_POLL + 4 * self->extent);
    return total > 0;
}

static void run_peer_timers(zeno_webrtc_listener *self, zeno_webrtc_peer *peer)
{
    if (!peer)
        return;
    zeno_webrtc_link_run_timers(&peer->link, self->now);
    zeno_webrtc_peer_settle(self, peer);
}

static void run_timers(zeno_webrtc_listener *self)
{
    zeno_sctp_set_time(self->now);
    if (self->now < self->timers_due)
        return;
    self->timers_due = self->now + TIMER_STEP;
    for (size_t index = 0; index < ZENO_WEBRTC_MOST_PENDING; index++)
        run_peer_timers(self, self->pending[index]);
    for (uint32_t number = 0; number < self->extent; number++)
        run_peer_timers(self, self->slots[number].peer);
}

static void count_kernel_drops(zeno_webrtc_listener *self)
{
    uint32_t drops = 0;
    for (size_t index = 0; index < self->socket_count; index++)
        drops += zeno_socket_drops(self->outboxes[index].socket);
    self->transport.counters.kernel_drops += drops - (uint32_t)self->transport.counters.kernel_drops;
}

static void poll_listener(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    zeno_webrtc_listener *self = (zeno_webrtc_listener *)transport;
    self->now = now;
    self->handler = handler;
    zeno_warn_of_send_drops(&self->send_drop_watch, transport->counters.send_drops, now);
    zeno_webrtc_renew_budgets(self);
    run_timers(self);
    bool has_read = false;
    for (size_t index = 0; index < self->socket_count; index++) {
        has_read |= read_socket(self, &self->outboxes[index]);
        zeno_webrtc_outbox_send(&self->outboxes[index]);
    }
    if (has_read)
        count_kernel_drops(self);
    self->handler = NULL;
}

static void flush_listener(zeno_transport *transport, zeno_nanoseconds now)
{
    zeno_webrtc_listener *self = (zeno_webrtc_listener *)transport;
    self->now = now;
    for (uint32_t number = 0; self->has_new_closing && number < self->extent; number++) {
        zeno_webrtc_peer *peer = self->slots[number].peer;
        if (peer && peer->state == ZENO_WEBRTC_CLOSING)
            zeno_webrtc_peer_settle(self, peer);
    }
    self->has_new_closing = false;
    for (size_t index = 0; index < self->socket_count; index++)
        zeno_webrtc_links_flush(&self->outboxes[index]);
}

static zeno_webrtc_peer *open_peer(const zeno_transport *transport, zeno_peer number)
{
    zeno_webrtc_peer *peer = ((const zeno_webrtc_listener *)transport)->slots[number].peer;
    return peer && peer->state == ZENO_WEBRTC_OPEN ? peer : NULL;
}

static bool send_to(zeno_transport *transport, zeno_peer number, zeno_channel channel, const uint8_t *bytes,
                    size_t size)
{
    zeno_webrtc_peer *peer = open_peer(transport, number);
    return peer && zeno_association_send(&peer->link.association, channel, bytes, size);
}

static zeno_send_queue backlog(const zeno_transport *transport, zeno_peer number, zeno_channel channel)
{
    const zeno_webrtc_peer *peer = open_peer(transport, number);
    return peer ? peer->link.association.backlog.queues[channel] : (zeno_send_queue){0};
}

static void close_peer(zeno_transport *transport, zeno_peer number)
{
    zeno_webrtc_listener *self = (zeno_webrtc_listener *)transport;
    zeno_webrtc_peer *peer = open_peer(transport, number);
    if (!peer)
        return;
    peer->state = ZENO_WEBRTC_CLOSING;
    peer->deadline = self->now + ZENO_CLOSING_LIMIT;
    transport->closing_count++;
    self->has_new_closing = true;
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer number)
{
    return ((const zeno_webrtc_listener *)transport)->slots[number].address;
}

static uint16_t port_of(const zeno_transport *transport)
{
    return zeno_socket_port(((const zeno_webrtc_listener *)transport)->outboxes[0].socket);
}

static bool server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    memcpy(key, ((const zeno_webrtc_listener *)transport)->greeting.server_key, ZENO_SERVER_KEY_BYTES);
    return true;
}

static void destroy(zeno_transport *transport)
{
    zeno_webrtc_listener *self = (zeno_webrtc_listener *)transport;
    for (size_t index = 0; index < ZENO_WEBRTC_MOST_PENDING; index++)
        if (self->pending[index])
            zeno_webrtc_peer_end(self, self->pending[index], ZENO_LINK_LOST, NULL);
    while (self->extent > 0)
        zeno_webrtc_peer_end(self, self->slots[self->extent - 1].peer, ZENO_LINK_LOST, NULL);
    for (size_t index = 0; index < self->socket_count; index++)
        zeno_webrtc_outbox_close(&self->outboxes[index]);
    zeno_dtls_context_destroy(self->dtls);
    zeno_sctp_stop();
    free(self->slots);
    free(self);
}

static const zeno_transport_operations operations = {
    .poll = poll_listener,
    .send = send_to,
    .flush = flush_listener,
    .backlog = backlog,
    .close = close_peer,
    .address = address_of,
    .port = port_of,
    .server_key = server_key,
    .count_peers = zeno_webrtc_peers_count,
    .evict_silent = zeno_webrtc_peers_evict_silent,
    .destroy = destroy,
};

static bool take_identity(zeno_webrtc_listener *self, const uint8_t *secret_key)
{
    zeno_certificate certificate;
    if (zeno_certificate_derive(&certificate, secret_key)) {
        self->greeting = zeno_greeting_sign(secret_key, certificate.fingerprint);
        self->dtls = zeno_dtls_context_create(&certificate);
    }
    zeno_certificate_free(&certificate);
    return self->dtls != NULL;
}

static bool prepare(zeno_webrtc_listener *self, const zeno_udp_listen_options *options, zeno_error *error)
{
    self->transport = (zeno_transport){.operations = &operations,
                                       .peer_capacity = options->peer_capacity,
                                       .listens = true,
                                       .attempts = &self->attempts};
    self->timers_due = INT64_MIN;
    self->send_drop_watch.logger = options->logger;
    self->connections_per_address = options->connections_per_address;
    self->peer_bytes_per_second =
        options->peer_bytes_per_second > 0 ? options->peer_bytes_per_second : ZENO_PEER_BYTES_PER_SECOND;
    if (options->peer_capacity < 1 || options->peer_capacity > ZENO_MOST_PEERS)
        return zeno_fail(error, "cannot listen for %u peers; it must be from 1 to %d", options->peer_capacity,
                         ZENO_MOST_PEERS);
    if (!zeno_address_ranges_parse(options->exempt_addresses, &self->exempt, error))
        return zeno_fail_at(error, "exempt_addresses");
    self->slots = calloc(options->peer_capacity, sizeof *self->slots);
    if (!self->slots || sodium_init() < 0 || !take_identity(self, options->secret_key))
        return zeno_fail(error, "cannot listen for browsers: out of memory, or OpenSSL lacks P-256 or AES-GCM");
    randombytes_buf(&self->cookie_secret, sizeof self->cookie_secret);
    crypto_shorthash_keygen(self->table_key);
    zeno_attempts_limit(&self->attempts, options->attempts_per_address_minute);
    zeno_webrtc_create_budgets(self);
    return true;
}

static bool open_sockets(zeno_webrtc_listener *self, const zeno_bind_list *list, uint16_t port, zeno_error *error)
{
    for (size_t index = 0; index < list->count; index++) {
        zeno_webrtc_outbox *outbox = &self->outboxes[self->socket_count++];
        if (!zeno_webrtc_outbox_open(outbox, &self->transport.counters, BUFFER_BYTES, error) ||
            !zeno_socket_listen(outbox->socket, (zeno_udp_address){list->addresses[index].host, port}, error))
            return false;
        port = zeno_socket_port(outbox->socket);
    }
    return true;
}

zeno_transport *zeno_webrtc_listen(const zeno_udp_listen_options *options, zeno_error *error)
{
    zeno_bind_list list;
    if (!zeno_bind_list_resolve(options->address, &list, error))
        return NULL;
    zeno_webrtc_listener *self = calloc(1, sizeof *self + list.count * sizeof *self->outboxes);
    if (!self) {
        zeno_fail(error, "cannot listen for browsers: out of memory");
        return NULL;
    }
    zeno_sctp_start();
    if (prepare(self, options, error) && open_sockets(self, &list, options->port, error))
        return &self->transport;
    destroy(&self->transport);
    return NULL;
}
