/* The connecting end. It takes the steps that a browser does: a check, DTLS, SCTP, and then the greeting. */
#include "transport/udp/conditioner.h"
#include "transport/webrtc/link.h"
#include "transport/webrtc/stun.h"
#include "transport/webrtc/webrtc.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

/* As Chromium's. */
#define CONSENT_INTERVAL (2500 * ZENO_MILLISECOND)

enum {
    BUFFER_BYTES = 1024 * 1024,
    MOST_READS_PER_POLL = 2048,
};

typedef enum stage {
    ENDED,
    STARTING, /* until the next poll or flush, as a handler may reconnect while the link is in use */
    CHECKING,
    SHAKING_HANDS,
    OPEN,
    CLOSING,
} stage;

typedef struct optional_bytes {
    bool is_set;
    uint8_t bytes[32];
} optional_bytes;

typedef struct connection {
    zeno_transport transport;
    stage stage;
    zeno_nanoseconds now, started_at, check_due, closing_deadline;
    zeno_udp_address server;
    zeno_udp_address first_hop; /* the server, or the conditioner */
    zeno_conditioner *conditioner;
    zeno_dtls_context *dtls;
    optional_bytes fingerprint, pinned_key, server_key;
    char ufrag[ZENO_STUN_UFRAG_BYTES + 1];
    uint8_t transaction[ZENO_STUN_TRANSACTION_BYTES];
    zeno_webrtc_outbox outbox;
    zeno_webrtc_link link;
} connection;

static void enter(connection *self, stage next)
{
    self->stage = next;
    self->transport.closing_count = next == CLOSING;
}

static void end(connection *self, zeno_link_end why, const zeno_transport_handler *handler)
{
    bool is_told = self->stage != CLOSING;
    zeno_webrtc_link_say_goodbye(&self->link);
    zeno_webrtc_link_stop(&self->link);
    enter(self, ENDED);
    if (is_told)
        handler->ended(handler->context, 0, why);
}

static void start(connection *self)
{
    zeno_webrtc_link_stop(&self->link);
    memset(&self->link, 0, sizeof self->link);
    randombytes_buf(self->transaction, sizeof self->transaction);
    sodium_bin2hex(self->ufrag, sizeof self->ufrag, self->transaction, ZENO_STUN_UFRAG_BYTES / 2);
    self->started_at = self->check_due = self->now;
    enter(self, CHECKING);
}

static void send_check_if_due(connection *self)
{
    if (self->stage == STARTING)
        start(self);
    if (self->stage == ENDED || self->now < self->check_due)
        return;
    self->check_due = self->now + (self->stage == CHECKING ? ZENO_HANDSHAKE_RETRY : CONSENT_INTERVAL);
    uint8_t request[ZENO_STUN_REQUEST_BYTES];
    zeno_stun_write_request(self->transaction, self->ufrag, request);
    zeno_webrtc_outbox_add(&self->outbox, self->first_hop, request, sizeof request);
}

static void take_greeting(connection *self, const zeno_sctp_message *message, const zeno_transport_handler *handler)
{
    uint8_t fingerprint[ZENO_FINGERPRINT_BYTES];
    zeno_link_end why = ZENO_LINK_OTHER_KEY;
    bool is_accepted =
        zeno_dtls_server_fingerprint(&self->link.dtls, fingerprint) &&
        (!self->fingerprint.is_set || memcmp(fingerprint, self->fingerprint.bytes, sizeof fingerprint) == 0) &&
        zeno_greeting_check(message->bytes, message->size, fingerprint,
                            self->pinned_key.is_set ? self->pinned_key.bytes : NULL, self->server_key.bytes, &why);
    self->server_key.is_set = !sodium_is_zero(self->server_key.bytes, sizeof self->server_key.bytes);
    if (!is_accepted) {
        end(self, why, handler);
        return;
    }
    enter(self, OPEN);
    handler->connected(handler->context, 0);
}

static void take_record(connection *self, const zeno_dtls_record *record, const zeno_transport_handler *handler)
{
    if (self->stage < SHAKING_HANDS || !zeno_webrtc_link_take(&self->link, record))
        return;
    for (zeno_sctp_message message; self->stage >= SHAKING_HANDS && zeno_webrtc_link_read(&self->link, &message);) {
        if (self->stage == OPEN)
            handler->received(handler->context, 0, message.channel, message.bytes, message.size);
        else if (self->stage == SHAKING_HANDS && message.channel == ZENO_CHANNEL_RELIABLE)
            take_greeting(self, &message, handler);
    }
}

static void take_datagram(connection *self, const zeno_webrtc_arrival *arrival, const zeno_transport_handler *handler)
{
    zeno_transport_counters *counters = &self->transport.counters;
    if (!zeno_address_equals(arrival->sender, self->first_hop)) {
        counters->dropped[ZENO_DROP_UNKNOWN_PEER]++;
    } else if (!zeno_is_stun(arrival->bytes, arrival->size)) {
        zeno_dtls_record records[ZENO_DTLS_MOST_RECORDS];
        size_t count =
            arrival->size <= sizeof arrival->bytes ? zeno_dtls_split(arrival->bytes, arrival->size, records) : 0;
        counters->dropped[ZENO_DROP_MALFORMED] += count == 0;
        for (size_t index = 0; index < count; index++)
            take_record(self, &records[index], handler);
    } else if (self->stage == CHECKING && zeno_stun_is_response(arrival->bytes, arrival->size, self->transaction)) {
        enter(self, SHAKING_HANDS);
        if (!zeno_webrtc_link_start(&self->link, self->dtls, (zeno_path){&self->outbox, self->first_hop}, false))
            end(self, ZENO_LINK_LOST, handler);
    }
}

static void read_socket(connection *self, const zeno_transport_handler *handler)
{
    zeno_webrtc_arrival batch[ZENO_SOCKET_BATCH];
    size_t count = ZENO_SOCKET_BATCH;
    for (size_t total = 0; count == ZENO_SOCKET_BATCH && total < MOST_READS_PER_POLL; total += count) {
        count = zeno_webrtc_receive(&self->outbox, batch);
        for (size_t index = 0; index < count; index++)
            take_datagram(self, &batch[index], handler);
    }
}

static void run_timers(connection *self, const zeno_transport_handler *handler)
{
    if (self->stage >= SHAKING_HANDS)
        zeno_webrtc_link_run_timers(&self->link, self->now);
    if (self->stage >= SHAKING_HANDS && self->link.has_ended)
        end(self, self->stage == OPEN ? self->link.end : ZENO_LINK_LOST, handler);
    else if (self->stage == CHECKING && self->now - self->started_at >= ZENO_UNREACHABLE_AFTER)
        end(self, ZENO_LINK_UNREACHABLE, handler);
    else if (self->stage == SHAKING_HANDS && self->now - self->started_at >= ZENO_HANDSHAKE_LIMIT)
        end(self, ZENO_LINK_LOST, handler);
}

static void run_conditioner(connection *self)
{
    if (!self->conditioner)
        return;
    zeno_conditioner_collect(self->conditioner, self->now);
    zeno_conditioner_release(self->conditioner, self->now);
}

static void flush_connection(zeno_transport *transport, zeno_nanoseconds now)
{
    connection *self = (connection *)transport;
    self->now = now;
    send_check_if_due(self);
    if (self->stage == CLOSING &&
        (zeno_backlog_is_delivered(&self->link.association.backlog) || now >= self->closing_deadline))
        end(self, ZENO_LINK_CLOSED, NULL);
    if (self->outbox.count > 0 || self->conditioner) {
        zeno_webrtc_outbox_send(&self->outbox);
        run_conditioner(self);
    }
}

static void poll_connection(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    connection *self = (connection *)transport;
    self->now = now;
    zeno_sctp_set_time(now);
    run_conditioner(self);
    if (self->conditioner)
        zeno_conditioner_note_read(self->conditioner);
    read_socket(self, handler);
    run_timers(self, handler);
    flush_connection(transport, now);
}

static bool send_to(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    connection *self = (connection *)transport;
    return self->stage == OPEN && zeno_association_send(&self->link.association, channel, bytes, size);
}

static zeno_nanoseconds next_due(const zeno_transport *transport)
{
    const connection *self = (const connection *)transport;
    return self->conditioner ? zeno_conditioner_next_due(self->conditioner) : INT64_MAX;
}

static zeno_send_queue backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    (void)peer;
    const connection *self = (const connection *)transport;
    return self->stage == OPEN ? self->link.association.backlog.queues[channel] : (zeno_send_queue){0};
}

static void close_connection(zeno_transport *transport, zeno_peer peer)
{
    (void)peer;
    connection *self = (connection *)transport;
    if (self->stage == CLOSING)
        return;
    self->closing_deadline = self->now + ZENO_CLOSING_LIMIT;
    enter(self, self->stage >= SHAKING_HANDS ? CLOSING : ENDED);
}

static void reconnect(zeno_transport *transport)
{
    connection *self = (connection *)transport;
    self->link.has_ended = true;
    enter(self, STARTING);
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    (void)peer;
    return ((const connection *)transport)->server;
}

static uint16_t port_of(const zeno_transport *transport)
{
    return zeno_socket_port(((const connection *)transport)->outbox.socket);
}

static bool server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    const connection *self = (const connection *)transport;
    memcpy(key, self->server_key.bytes, ZENO_SERVER_KEY_BYTES);
    return self->server_key.is_set;
}

static void destroy(zeno_transport *transport)
{
    connection *self = (connection *)transport;
    zeno_webrtc_link_stop(&self->link);
    zeno_dtls_context_destroy(self->dtls);
    zeno_conditioner_destroy(self->conditioner);
    zeno_webrtc_outbox_close(&self->outbox);
    zeno_sctp_stop();
    free(self);
}

static const zeno_transport_operations operations = {
    .poll = poll_connection,
    .send = send_to,
    .flush = flush_connection,
    .next_due = next_due,
    .backlog = backlog,
    .close = close_connection,
    .reconnect = reconnect,
    .address = address_of,
    .port = port_of,
    .server_key = server_key,
    .destroy = destroy,
};

static bool open_route(connection *self, const zeno_connect_options *options, zeno_error *error)
{
    zeno_udp_address own = {.host = htonl(options->conditioned ? INADDR_LOOPBACK : INADDR_ANY)};
    if (!zeno_webrtc_outbox_open(&self->outbox, &self->transport.counters, BUFFER_BYTES, error) ||
        !zeno_address_of_server(options->server ? options->server : "", &self->server, error))
        return false;
    if (!zeno_socket_bind(self->outbox.socket, own))
        return zeno_internet_fail(error, "cannot take a local UDP port");
    self->first_hop = self->server;
    if (!options->conditioned)
        return true;

    own.port = zeno_socket_port(self->outbox.socket);
    self->conditioner = zeno_conditioner_create(own, self->server, &options->conditions, options->seed, error);
    if (self->conditioner)
        self->first_hop = zeno_conditioner_address(self->conditioner);
    return self->conditioner != NULL;
}

static optional_bytes copy_of(const uint8_t *bytes)
{
    optional_bytes copy = {.is_set = bytes != NULL};
    if (bytes)
        memcpy(copy.bytes, bytes, sizeof copy.bytes);
    return copy;
}

zeno_transport *zeno_webrtc_connect(const zeno_connect_options *options, const uint8_t *fingerprint, zeno_error *error)
{
    connection *self = calloc(1, sizeof *self);
    if (!self || sodium_init() < 0 || !(self->dtls = zeno_dtls_context_create(NULL))) {
        free(self);
        zeno_fail(error, "cannot connect: out of memory, or OpenSSL lacks P-256 or AES-GCM");
        return NULL;
    }
    zeno_sctp_start();
    self->transport = (zeno_transport){.operations = &operations, .peer_capacity = 1};
    self->fingerprint = copy_of(fingerprint);
    self->pinned_key = copy_of(options->pinned_key);
    self->stage = STARTING;
    if (open_route(self, options, error))
        return &self->transport;
    destroy(&self->transport);
    return NULL;
}

void zeno_webrtc_set_conditions(zeno_transport *transport, const zeno_link_conditions *conditions)
{
    assert(transport->operations == &operations && ((connection *)transport)->conditioner);
    zeno_conditioner_set(((connection *)transport)->conditioner, conditions);
}
