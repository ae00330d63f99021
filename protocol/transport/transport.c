#include "transport/operations.h"

static const zeno_send_queue queue_limits[ZENO_CHANNEL_COUNT] = {
    [ZENO_CHANNEL_UNRELIABLE] = {.bytes = 64 * 1024, .messages = 256},
    [ZENO_CHANNEL_RELIABLE] = {.bytes = 128 * 1024, .messages = 2048},
    [ZENO_CHANNEL_BULK] = {.bytes = 512 * 1024, .messages = 2048},
};

bool zeno_send_queue_has_room(const zeno_send_queue *queue, zeno_channel channel, size_t size)
{
    return queue->messages < queue_limits[channel].messages && queue->bytes + size <= queue_limits[channel].bytes;
}

static void ignore_connected(void *context, zeno_peer peer)
{
    (void)context, (void)peer;
}

static void ignore_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)context, (void)peer, (void)channel, (void)bytes, (void)size;
}

static void ignore_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)context, (void)peer, (void)end;
}

void zeno_transport_poll(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    zeno_transport_handler whole = handler ? *handler : (zeno_transport_handler){0};
    whole.connected = whole.connected ? whole.connected : ignore_connected;
    whole.received = whole.received ? whole.received : ignore_received;
    whole.ended = whole.ended ? whole.ended : ignore_ended;
    transport->operations->poll(transport, now, &whole);
}

bool zeno_transport_send(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes,
                         size_t size)
{
    if (peer >= transport->peer_capacity || channel >= ZENO_CHANNEL_COUNT || size > ZENO_MOST_MESSAGE_BYTES)
        return false;
    return transport->operations->send(transport, peer, channel, size > 0 ? bytes : (const uint8_t *)"", size);
}

void zeno_transport_flush(zeno_transport *transport, zeno_nanoseconds now)
{
    transport->operations->flush(transport, now);
}

zeno_nanoseconds zeno_transport_next_due(const zeno_transport *transport)
{
    return transport->operations->next_due ? transport->operations->next_due(transport) : INT64_MAX;
}

static zeno_send_queue backlog_of(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    if (peer >= transport->peer_capacity || channel == ZENO_CHANNEL_UNRELIABLE || channel >= ZENO_CHANNEL_COUNT)
        return (zeno_send_queue){0};
    return transport->operations->backlog(transport, peer, channel);
}

size_t zeno_transport_backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    return backlog_of(transport, peer, channel).bytes;
}

uint32_t zeno_transport_backlog_messages(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    return backlog_of(transport, peer, channel).messages;
}

void zeno_transport_close(zeno_transport *transport, zeno_peer peer)
{
    if (peer < transport->peer_capacity)
        transport->operations->close(transport, peer);
}

bool zeno_transport_is_closing(const zeno_transport *transport)
{
    return transport->closing_count > 0;
}

void zeno_transport_reconnect(zeno_transport *transport)
{
    if (!transport->listens)
        transport->operations->reconnect(transport);
}

uint32_t zeno_transport_peer_capacity(const zeno_transport *transport)
{
    return transport->peer_capacity;
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    return peer < transport->peer_capacity ? transport->operations->address(transport, peer) : (zeno_udp_address){0};
}

void zeno_transport_address(const zeno_transport *transport, zeno_peer peer, char text[ZENO_ADDRESS_TEXT_CAPACITY])
{
    text[0] = '\0';
    zeno_udp_address address = address_of(transport, peer);
    if (address.port != 0)
        zeno_address_write(address, text);
}

uint32_t zeno_transport_host(const zeno_transport *transport, zeno_peer peer)
{
    return address_of(transport, peer).host;
}

bool zeno_transport_server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    return transport->operations->server_key && transport->operations->server_key(transport, key);
}

const char *zeno_drop_reason_name(zeno_drop_reason reason)
{
    static const char *const names[ZENO_DROP_REASON_COUNT] = {
        [ZENO_DROP_MALFORMED] = "malformed",
        [ZENO_DROP_UNKNOWN_PEER] = "unknown_peer",
        [ZENO_DROP_FORGED] = "forged",
        [ZENO_DROP_REPLAYED] = "replayed",
        [ZENO_DROP_BAD_COOKIE] = "bad_cookie",
        [ZENO_DROP_BUSY] = "busy",
        [ZENO_DROP_ADDRESS_LIMIT] = "address_limit",
        [ZENO_DROP_NO_ROOM] = "no_room",
        [ZENO_DROP_OVER_RATE] = "over_rate",
    };
    return names[reason];
}

zeno_transport_counters zeno_transport_count(const zeno_transport *transport)
{
    return transport->counters;
}

void zeno_transport_destroy(zeno_transport *transport)
{
    if (transport)
        transport->operations->destroy(transport);
}
