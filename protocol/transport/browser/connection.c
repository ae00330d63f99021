/* A browser's connecting end. The browser does ICE, DTLS and SCTP; this checks the greeting and keeps the time. */
#include "transport/browser/channels.h"
#include "transport/browser/delay_queue.h"
#include "transport/connect.h"

#include <stdlib.h>
#include <string.h>

/* ICE, DTLS and SCTP take several round trips, and a browser waits a second or more to repeat a lost one. */
#define GREETING_LIMIT (2 * ZENO_UNREACHABLE_AFTER)

/* A browser queues even unreliable messages. Each input message repeats the earlier ones, so a late one is useless. */
#define MOST_BUFFERED_UNRELIABLE_BYTES 2048

typedef enum phase {
    WANTED,
    OPENING,
    CONNECTED,
    ENDED,
} phase;

typedef struct connection {
    zeno_transport transport;
    phase phase;
    zeno_nanoseconds now;
    zeno_nanoseconds opened_at;
    zeno_delay_queue incoming;
    zeno_delay_queue outgoing;
    bool is_pinned;
    bool has_server_key;
    uint8_t pinned_key[ZENO_SERVER_KEY_BYTES];
    uint8_t server_key[ZENO_SERVER_KEY_BYTES];
    uint8_t fingerprint[ZENO_FINGERPRINT_BYTES];
} connection;

static bool is_open(const connection *link)
{
    return link->phase == OPENING || link->phase == CONNECTED;
}

static void hang_up(connection *link, bool lingers)
{
    if (is_open(link))
        zeno_channels_close(lingers);
    zeno_delay_queue_clear(&link->incoming);
    zeno_delay_queue_clear(&link->outgoing);
    link->phase = ENDED;
}

static void end_link(connection *link, zeno_link_end end, const zeno_transport_handler *handler)
{
    hang_up(link, false);
    handler->ended(handler->context, 0, end);
}

static void take_greeting(connection *link, const zeno_delayed_message *message, const zeno_transport_handler *handler)
{
    zeno_link_end end;
    link->has_server_key = zeno_greeting_check(message->bytes, message->size, link->fingerprint,
                                               link->is_pinned ? link->pinned_key : NULL, link->server_key, &end);
    if (!link->has_server_key) {
        end_link(link, end, handler);
        return;
    }
    link->phase = CONNECTED;
    handler->connected(handler->context, 0);
}

static void deliver(connection *link, zeno_nanoseconds until, const zeno_transport_handler *handler)
{
    zeno_delayed_message *message;
    while ((message = zeno_delay_queue_take(&link->incoming, until)) != NULL) {
        link->transport.counters.datagrams_received++;
        link->transport.counters.bytes_received += message->size;
        if (link->phase == CONNECTED)
            handler->received(handler->context, 0, message->channel, message->bytes, message->size);
        else if (message->channel == ZENO_CHANNEL_RELIABLE)
            take_greeting(link, message, handler);
        free(message);
    }
}

static void receive(connection *link, const zeno_transport_handler *handler)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    zeno_channel channel;
    int32_t size;
    while (is_open(link) && (size = zeno_channels_receive(&channel, bytes, sizeof bytes)) >= 0) {
        bool is_kept = size <= ZENO_MOST_MESSAGE_BYTES &&
                       zeno_delay_queue_add(&link->incoming, link->now, channel, bytes, (size_t)size);
        if (!is_kept && channel != ZENO_CHANNEL_UNRELIABLE)
            end_link(link, ZENO_LINK_LOST, handler);
        /* The browser has acknowledged what the link model holds, so nothing else keeps a download from filling it. */
        bool has_room = zeno_send_queue_has_room(&link->incoming.held[channel], channel, ZENO_MOST_MESSAGE_BYTES);
        deliver(link, has_room ? link->now : INT64_MAX, handler);
    }
}

static zeno_link_end end_of(const connection *link, zeno_channels_state state)
{
    if (link->phase == OPENING)
        return state == ZENO_CHANNELS_REJECTED ? ZENO_LINK_OTHER_KEY : ZENO_LINK_UNREACHABLE;
    return state == ZENO_CHANNELS_CLOSED ? ZENO_LINK_CLOSED : ZENO_LINK_LOST;
}

static void poll_link(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    connection *link = (connection *)transport;
    link->now = now;
    receive(link, handler);
    /* A farewell that the link model still holds must come before the end. */
    zeno_channels_state state = zeno_channels_get_state();
    deliver(link, state == ZENO_CHANNELS_ALIVE ? now : INT64_MAX, handler);
    bool is_late = link->phase == OPENING && now - link->opened_at > GREETING_LIMIT;
    if (is_open(link) && (state != ZENO_CHANNELS_ALIVE || is_late))
        end_link(link, end_of(link, state), handler);
}

static zeno_send_queue backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    (void)peer;
    const connection *link = (const connection *)transport;
    zeno_send_queue queue = link->outgoing.held[channel];
    queue.bytes += link->phase == CONNECTED ? zeno_channels_buffered(channel) : 0;
    return queue;
}

static bool send_message(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes,
                         size_t size)
{
    connection *link = (connection *)transport;
    zeno_send_queue queue = backlog(transport, peer, channel);
    return link->phase == CONNECTED && zeno_send_queue_has_room(&queue, channel, size) &&
           zeno_delay_queue_add(&link->outgoing, link->now, channel, bytes, size);
}

static void send_due(connection *link, zeno_nanoseconds now)
{
    zeno_transport *transport = &link->transport;
    zeno_delayed_message *message;
    while ((message = zeno_delay_queue_take(&link->outgoing, now)) != NULL) {
        if (message->channel == ZENO_CHANNEL_UNRELIABLE &&
            zeno_channels_buffered(message->channel) > MOST_BUFFERED_UNRELIABLE_BYTES) {
            transport->counters.send_drops++;
        } else {
            zeno_channels_send(message->channel, message->bytes, message->size);
            transport->counters.datagrams_sent++;
            transport->counters.bytes_sent += message->size;
        }
        free(message);
    }
}

/* A new connection opens in the update that asks for it, since a hidden tab may have no other for a long time. */
static void flush(zeno_transport *transport, zeno_nanoseconds now)
{
    connection *link = (connection *)transport;
    if (link->phase == WANTED) {
        link->phase = OPENING;
        link->opened_at = now;
        zeno_channels_open(link->fingerprint);
    }
    send_due(link, now);
}

static zeno_nanoseconds next_due(const zeno_transport *transport)
{
    const connection *link = (const connection *)transport;
    zeno_nanoseconds incoming = zeno_delay_queue_next_due(&link->incoming);
    zeno_nanoseconds outgoing = zeno_delay_queue_next_due(&link->outgoing);
    return incoming < outgoing ? incoming : outgoing;
}

static void close_link(zeno_transport *transport, zeno_peer peer)
{
    (void)peer;
    connection *link = (connection *)transport;
    send_due(link, INT64_MAX);
    hang_up(link, link->phase == CONNECTED);
}

static void reconnect(zeno_transport *transport)
{
    connection *link = (connection *)transport;
    hang_up(link, false);
    link->phase = WANTED;
}

static zeno_udp_address address(const zeno_transport *transport, zeno_peer peer)
{
    (void)transport, (void)peer;
    return (zeno_udp_address){0};
}

static bool server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    const connection *link = (const connection *)transport;
    memcpy(key, link->server_key, sizeof link->server_key);
    return link->has_server_key;
}

static void destroy(zeno_transport *transport)
{
    hang_up((connection *)transport, false);
    free(transport);
}

static const zeno_transport_operations operations = {
    .poll = poll_link,
    .send = send_message,
    .flush = flush,
    .next_due = next_due,
    .backlog = backlog,
    .close = close_link,
    .reconnect = reconnect,
    .address = address,
    .server_key = server_key,
    .destroy = destroy,
};

zeno_transport *zeno_transport_connect(const zeno_connect_options *options, zeno_error *error)
{
    connection *link = calloc(1, sizeof *link);
    if (link == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    link->transport = (zeno_transport){.operations = &operations, .peer_capacity = 1};
    link->incoming.model.random.state = options->seed;
    link->outgoing.model.random.state = ~options->seed;
    link->is_pinned = options->pinned_key != NULL;
    if (link->is_pinned)
        memcpy(link->pinned_key, options->pinned_key, sizeof link->pinned_key);
    if (options->conditioned)
        zeno_transport_set_conditions(&link->transport, &options->conditions);
    return &link->transport;
}

void zeno_transport_set_conditions(zeno_transport *transport, const zeno_link_conditions *conditions)
{
    connection *link = (connection *)transport;
    link->incoming.conditions = link->outgoing.conditions = *conditions;
}
