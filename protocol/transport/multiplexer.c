#include "transport/multiplexer.h"

#include "transport/operations.h"

#include <stdlib.h>

typedef struct member {
    zeno_transport *listener;
    zeno_transport_handler handler;
    zeno_peer *numbers; /* for each of the listener's peers, its number in the multiplexer */
} member;

/* It outlasts its connection, since the `ended` handler may ask for the address. */
typedef struct route {
    zeno_transport *listener;
    zeno_peer peer;
    bool is_open;
} route;

typedef struct multiplexer {
    zeno_transport transport;
    const zeno_transport_handler *handler; /* during a poll */
    route *routes;
    zeno_peer *numbers; /* of all members */
    size_t count;
    member members[];
} multiplexer;

static multiplexer *owner_of(const member *from)
{
    return (multiplexer *)from->listener->multiplexer;
}

/* There is a free number, because no listener admits a peer beyond the capacity of the whole. */
static void on_connected(void *context, zeno_peer peer)
{
    member *from = context;
    multiplexer *self = owner_of(from);
    zeno_peer number = 0;
    while (self->routes[number].is_open)
        number++;
    self->routes[number] = (route){from->listener, peer, .is_open = true};
    from->numbers[peer] = number;
    self->handler->connected(self->handler->context, number);
}

static void on_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    const member *from = context;
    const zeno_transport_handler *handler = owner_of(from)->handler;
    handler->received(handler->context, from->numbers[peer], channel, bytes, size);
}

static void on_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    const member *from = context;
    multiplexer *self = owner_of(from);
    self->routes[from->numbers[peer]].is_open = false;
    self->handler->ended(self->handler->context, from->numbers[peer], end);
}

static void add_up(multiplexer *self)
{
    zeno_transport_counters sum = {0};
    self->transport.closing_count = 0;
    for (size_t index = 0; index < self->count; index++) {
        const zeno_transport *listener = self->members[index].listener;
        self->transport.closing_count += listener->closing_count;
        sum.datagrams_sent += listener->counters.datagrams_sent;
        sum.datagrams_received += listener->counters.datagrams_received;
        sum.bytes_sent += listener->counters.bytes_sent;
        sum.bytes_received += listener->counters.bytes_received;
        sum.kernel_drops += listener->counters.kernel_drops;
        sum.send_drops += listener->counters.send_drops;
        for (size_t reason = 0; reason < ZENO_DROP_REASON_COUNT; reason++)
            sum.dropped[reason] += listener->counters.dropped[reason];
    }
    self->transport.counters = sum;
}

static void poll_all(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    multiplexer *self = (multiplexer *)transport;
    self->handler = handler;
    for (member *next = self->members; next < self->members + self->count; next++)
        zeno_transport_poll(next->listener, now, &next->handler);
    self->handler = NULL;
    add_up(self);
}

static void flush_all(zeno_transport *transport, zeno_nanoseconds now)
{
    multiplexer *self = (multiplexer *)transport;
    for (size_t index = 0; index < self->count; index++)
        zeno_transport_flush(self->members[index].listener, now);
    add_up(self);
}

static bool send_to(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    const route *way = &((multiplexer *)transport)->routes[peer];
    return way->is_open && zeno_transport_send(way->listener, way->peer, channel, bytes, size);
}

static zeno_send_queue backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    const route *way = &((const multiplexer *)transport)->routes[peer];
    return way->is_open ? way->listener->operations->backlog(way->listener, way->peer, channel) : (zeno_send_queue){0};
}

static void close_peer(zeno_transport *transport, zeno_peer peer)
{
    multiplexer *self = (multiplexer *)transport;
    route *way = &self->routes[peer];
    if (!way->is_open)
        return;
    way->is_open = false;
    zeno_transport_close(way->listener, way->peer);
    add_up(self);
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    const route *way = &((const multiplexer *)transport)->routes[peer];
    return way->listener ? way->listener->operations->address(way->listener, way->peer) : (zeno_udp_address){0};
}

static uint16_t port_of(const zeno_transport *transport)
{
    const zeno_transport *first = ((const multiplexer *)transport)->members[0].listener;
    return first->operations->port(first);
}

static bool server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    const zeno_transport *first = ((const multiplexer *)transport)->members[0].listener;
    return first->operations->server_key(first, key);
}

static void count_peers(const zeno_transport *transport, uint32_t host, zeno_nanoseconds now, zeno_peer_counts *counts)
{
    const multiplexer *self = (const multiplexer *)transport;
    for (const member *next = self->members; next < self->members + self->count; next++)
        next->listener->operations->count_peers(next->listener, host, now, counts);
}

static bool evict_silent(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    multiplexer *self = (multiplexer *)transport;
    const zeno_transport_handler *own = self->handler;
    /* During a poll, `handler` is that of the member who asks. Otherwise it comes from an outer multiplexer. */
    self->handler = own ? own : handler;
    bool has_evicted = false;
    for (member *next = self->members; !has_evicted && next < self->members + self->count; next++)
        has_evicted = next->listener->operations->evict_silent(next->listener, now, &next->handler);
    self->handler = own;
    return has_evicted;
}

static void destroy(zeno_transport *transport)
{
    multiplexer *self = (multiplexer *)transport;
    while (self->count > 0)
        zeno_transport_destroy(self->members[--self->count].listener);
    free(self->numbers);
    free(self->routes);
    free(self);
}

static const zeno_transport_operations operations = {
    .poll = poll_all,
    .send = send_to,
    .flush = flush_all,
    .backlog = backlog,
    .close = close_peer,
    .address = address_of,
    .port = port_of,
    .server_key = server_key,
    .count_peers = count_peers,
    .evict_silent = evict_silent,
    .destroy = destroy,
};

zeno_transport *zeno_multiplexer_create(zeno_transport *const *listeners, size_t count)
{
    multiplexer *self = calloc(1, sizeof *self + count * sizeof(member));
    if (!self)
        return NULL;
    uint32_t capacity = listeners[0]->peer_capacity;
    self->transport = (zeno_transport){
        .operations = &operations, .peer_capacity = capacity, .listens = true, .attempts = listeners[0]->attempts};
    self->routes = calloc(capacity, sizeof *self->routes);
    self->numbers = calloc(count * capacity, sizeof *self->numbers);
    if (!self->routes || !self->numbers) {
        destroy(&self->transport);
        return NULL;
    }
    for (; self->count < count; self->count++) {
        member *added = &self->members[self->count];
        *added = (member){.listener = listeners[self->count],
                          .handler = {added, on_connected, on_received, on_ended},
                          .numbers = self->numbers + self->count * capacity};
        added->listener->multiplexer = &self->transport;
    }
    return &self->transport;
}
