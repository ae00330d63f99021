#include "fuzz/puppet.h"

#include "fuzz/target.h"
#include "transport/operations.h"

#include <stdlib.h>
#include <string.h>

typedef struct deed {
    struct deed *next;
    zeno_peer peer;
    bool hangs_up;
    zeno_link_end end;
    zeno_channel channel;
    size_t size;
    uint8_t bytes[];
} deed;

typedef struct puppet {
    zeno_transport transport;
    puppet_ear *hear;
    deed *first;
    deed **end;
    bool is_connected[];
} puppet;

static deed *add_deed(zeno_transport *transport, zeno_peer peer, size_t size)
{
    puppet *self = (puppet *)transport;
    deed *added = calloc(1, sizeof *added + size);
    FUZZ_REQUIRE(added != NULL && peer < transport->peer_capacity && size <= ZENO_MOST_MESSAGE_BYTES);
    added->peer = peer;
    added->size = size;
    *self->end = added;
    self->end = &added->next;
    return added;
}

void puppet_say(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    deed *added = add_deed(transport, peer, size);
    added->channel = channel;
    memcpy(added->bytes, bytes, size);
}

void puppet_hang_up(zeno_transport *transport, zeno_peer peer, zeno_link_end end)
{
    deed *added = add_deed(transport, peer, 0);
    added->hangs_up = true;
    added->end = end;
}

static void perform(puppet *self, const deed *next, const zeno_transport_handler *handler)
{
    bool was_connected = self->is_connected[next->peer];
    self->is_connected[next->peer] = !next->hangs_up;
    if (next->hangs_up && was_connected)
        handler->ended(handler->context, next->peer, next->end);
    if (!next->hangs_up && !was_connected)
        handler->connected(handler->context, next->peer);
    if (self->is_connected[next->peer])
        handler->received(handler->context, next->peer, next->channel, next->bytes, next->size);
}

static void poll_puppet(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    (void)now;
    puppet *self = (puppet *)transport;
    while (self->first != NULL) {
        deed *next = self->first;
        if (handler != NULL)
            perform(self, next, handler);
        self->first = next->next;
        free(next);
    }
    self->end = &self->first;
}

static bool send_to_test(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes,
                         size_t size)
{
    puppet *self = (puppet *)transport;
    if (self->is_connected[peer] && self->hear != NULL)
        self->hear(peer, channel, bytes, size);
    return self->is_connected[peer];
}

static void flush(zeno_transport *transport, zeno_nanoseconds now)
{
    (void)transport;
    (void)now;
}

static zeno_send_queue backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    (void)transport;
    (void)peer;
    (void)channel;
    return (zeno_send_queue){0};
}

static void close_peer(zeno_transport *transport, zeno_peer peer)
{
    ((puppet *)transport)->is_connected[peer] = false;
}

static void reconnect(zeno_transport *transport)
{
    close_peer(transport, 0);
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    (void)transport;
    return (zeno_udp_address){.host = 127, .port = (uint16_t)(peer + 1)};
}

static void destroy(zeno_transport *transport)
{
    poll_puppet(transport, 0, NULL);
    free(transport);
}

static const zeno_transport_operations OPERATIONS = {
    .poll = poll_puppet,
    .send = send_to_test,
    .flush = flush,
    .backlog = backlog,
    .close = close_peer,
    .reconnect = reconnect,
    .address = address_of,
    .destroy = destroy,
};

zeno_transport *puppet_create(uint32_t peer_capacity, bool listens, puppet_ear *hear)
{
    puppet *self = calloc(1, sizeof *self + peer_capacity * sizeof(bool));
    FUZZ_REQUIRE(self != NULL);
    self->transport = (zeno_transport){.operations = &OPERATIONS, .peer_capacity = peer_capacity, .listens = listens};
    self->hear = hear;
    self->end = &self->first;
    return &self->transport;
}
