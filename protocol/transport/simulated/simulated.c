#include "transport/simulated/internal.h"

#include <arpa/inet.h>
#include <assert.h>
#include <stdlib.h>
#include <string.h>

static zeno_side side_of(const zeno_transport *transport)
{
    return transport->listens ? ZENO_SIDE_LISTENER : ZENO_SIDE_CLIENT;
}

static zeno_simulated_link *known_link(const zeno_transport *transport, zeno_peer peer)
{
    return ((const zeno_simulated_endpoint *)transport)->slots[peer].known;
}

static void fire(zeno_simulated_packet *packet, zeno_timer_kind kind)
{
    bool arrives = kind == ZENO_TIMER_ARRIVAL;
    if (arrives) {
        zeno_link_side *own = &packet->link->sides[zeno_other_side(packet->from)];
        if (!own->endpoint)
            own->endpoint = packet->link->network->listener;
        zeno_simulated_count_received(own, packet->size + ZENO_MESSAGE_OVERHEAD_BYTES);
    }
    if (kind == ZENO_TIMER_REQUEST)
        zeno_simulated_repeat_request(packet);
    else if (arrives && packet->kind == ZENO_PACKET_REQUEST)
        zeno_simulated_answer_request(packet);
    else if (arrives && (packet->kind == ZENO_PACKET_ANSWER || packet->kind == ZENO_PACKET_NO_ROOM))
        zeno_simulated_receive_answer(packet);
    else
        zeno_simulated_link_fire(packet, kind);
}

static void run_timers(zeno_simulated_network *network, zeno_nanoseconds until)
{
    zeno_timer entry;
    while (zeno_timer_queue_take(&network->timers, until, &entry)) {
        network->now = entry.due;
        fire(entry.item, (zeno_timer_kind)entry.tag);
        zeno_simulated_packet_release(entry.item);
    }
    network->now = until;
}

static void hand_over(zeno_simulated_endpoint *endpoint, const zeno_simulated_packet *packet,
                      const zeno_transport_handler *handler)
{
    zeno_link_side *own = &packet->link->sides[side_of(&endpoint->transport)];
    if (own->muted)
        return;

    if (packet->kind == ZENO_PACKET_OPEN) {
        endpoint->slots[own->peer].known = packet->link;
        handler->connected(handler->context, own->peer);
    } else if (packet->kind == ZENO_PACKET_END) {
        own->muted = true;
        handler->ended(handler->context, own->peer, packet->end);
    } else {
        handler->received(handler->context, own->peer, packet->channel, packet->bytes, packet->size);
    }
}

static void poll_inbox(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    (void)now;
    zeno_simulated_endpoint *endpoint = (zeno_simulated_endpoint *)transport;
    run_timers(endpoint->network, endpoint->network->now);
    while (endpoint->inbox.first) {
        zeno_simulated_packet *packet = zeno_simulated_packet_list_take(&endpoint->inbox);
        hand_over(endpoint, packet, handler);
        zeno_simulated_packet_release(packet);
    }
}

static bool queue_message(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes,
                          size_t size)
{
    zeno_simulated_link *link = known_link(transport, peer);
    zeno_link_side *own = link ? &link->sides[side_of(transport)] : NULL;
    if (!own || own->state != ZENO_STATE_OPEN || !zeno_send_queue_has_room(&own->queues[channel], channel, size))
        return false;

    zeno_simulated_packet *packet = zeno_simulated_packet_create(link, side_of(transport), ZENO_PACKET_MESSAGE, size);
    packet->channel = channel;
    memcpy(packet->bytes, bytes, size);
    zeno_send_queue_add(&own->queues[channel], size);
    zeno_simulated_packet_list_add(&own->endpoint->outbox, packet);
    return true;
}

static void flush_outbox(zeno_transport *transport, zeno_nanoseconds now)
{
    (void)now;
    zeno_simulated_endpoint *endpoint = (zeno_simulated_endpoint *)transport;
    while (endpoint->outbox.first)
        zeno_simulated_link_send(zeno_simulated_packet_list_take(&endpoint->outbox));
}

static zeno_send_queue measure_backlog(const zeno_transport *transport, zeno_peer peer, zeno_channel channel)
{
    const zeno_simulated_link *link = known_link(transport, peer);
    const zeno_link_side *own = link ? &link->sides[side_of(transport)] : NULL;
    return own && own->state != ZENO_STATE_GONE ? own->queues[channel] : (zeno_send_queue){0};
}

static void close_peer(zeno_transport *transport, zeno_peer peer)
{
    if (known_link(transport, peer))
        zeno_simulated_link_close(known_link(transport, peer), side_of(transport));
}

static void reconnect(zeno_transport *transport)
{
    zeno_simulated_link_forget(known_link(transport, 0), ZENO_SIDE_CLIENT);
    zeno_simulated_link_connect((zeno_simulated_endpoint *)transport);
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    const zeno_simulated_link *link = known_link(transport, peer);
    if (!link)
        return (zeno_udp_address){0};
    uint32_t number = transport->listens ? link->address & 0xFFFFFF : 0;
    return (zeno_udp_address){.host = htonl(10U << 24 | number), .port = ZENO_DEFAULT_UDP_PORT};
}

static void withdraw(zeno_transport *transport)
{
    zeno_simulated_endpoint *endpoint = (zeno_simulated_endpoint *)transport;
    for (zeno_simulated_link *link = endpoint->network->links; link; link = link->next)
        if (link->sides[side_of(transport)].endpoint == endpoint)
            zeno_simulated_link_forget(link, side_of(transport));
    if (endpoint->network->listener == endpoint)
        endpoint->network->listener = NULL;
}

static const zeno_transport_operations operations = {
    .poll = poll_inbox,
    .send = queue_message,
    .flush = flush_outbox,
    .backlog = measure_backlog,
    .close = close_peer,
    .reconnect = reconnect,
    .address = address_of,
    .destroy = withdraw,
};

zeno_simulated_network *zeno_simulated_network_create(uint64_t seed)
{
    zeno_simulated_network *network = zeno_simulated_allocate(sizeof *network);
    network->random.state = seed;
    return network;
}

void zeno_simulated_network_destroy(zeno_simulated_network *network)
{
    if (!network)
        return;
    zeno_timer entry;
    while (zeno_timer_queue_take(&network->timers, INT64_MAX, &entry))
        zeno_simulated_packet_release(entry.item);
    zeno_timer_queue_free(&network->timers);

    while (network->links) {
        zeno_simulated_link *link = network->links;
        network->links = link->next;
        for (size_t channel = 0; channel < ZENO_CHANNEL_COUNT; channel++) {
            zeno_simulated_packet_list_clear(&link->sides[ZENO_SIDE_CLIENT].undelivered[channel]);
            zeno_simulated_packet_list_clear(&link->sides[ZENO_SIDE_LISTENER].undelivered[channel]);
        }
        free(link);
    }
    while (network->endpoints) {
        zeno_simulated_endpoint *endpoint = network->endpoints;
        network->endpoints = endpoint->next;
        zeno_simulated_packet_list_clear(&endpoint->inbox);
        zeno_simulated_packet_list_clear(&endpoint->outbox);
        free(endpoint);
    }
    free(network);
}

void zeno_simulated_network_set_time(zeno_simulated_network *network, zeno_nanoseconds now)
{
    if (now > network->now)
        run_timers(network, now);
}

static zeno_simulated_endpoint *add_endpoint(zeno_simulated_network *network, uint32_t peer_capacity, bool listens)
{
    zeno_simulated_endpoint *endpoint =
        zeno_simulated_allocate(sizeof *endpoint + peer_capacity * sizeof endpoint->slots[0]);
    endpoint->transport =
        (zeno_transport){.operations = &operations, .peer_capacity = peer_capacity, .listens = listens};
    endpoint->network = network;
    endpoint->next = network->endpoints;
    network->endpoints = endpoint;
    return endpoint;
}

zeno_transport *zeno_simulated_listen(zeno_simulated_network *network, uint32_t peer_capacity)
{
    assert(!network->listener && peer_capacity >= 1 && peer_capacity <= ZENO_MOST_PEERS);
    network->listener = add_endpoint(network, peer_capacity, true);
    return &network->listener->transport;
}

zeno_transport *zeno_simulated_connect(zeno_simulated_network *network, const zeno_link_conditions *conditions)
{
    zeno_simulated_endpoint *client = add_endpoint(network, 1, false);
    client->models[ZENO_SIDE_CLIENT].random.state = zeno_random_next(&network->random);
    client->models[ZENO_SIDE_LISTENER].random.state = zeno_random_next(&network->random);
    zeno_simulated_set_conditions(&client->transport, conditions);
    zeno_simulated_change_address(&client->transport);
    zeno_simulated_link_connect(client);
    return &client->transport;
}

static zeno_simulated_endpoint *client_of(zeno_transport *transport)
{
    assert(transport->operations == &operations && !transport->listens);
    return (zeno_simulated_endpoint *)transport;
}

void zeno_simulated_set_conditions(zeno_transport *transport, const zeno_link_conditions *conditions)
{
    client_of(transport)->conditions = conditions ? *conditions : (zeno_link_conditions){0};
}

void zeno_simulated_hold_reliable(zeno_transport *transport, zeno_nanoseconds delay)
{
    client_of(transport)->reliable_hold = delay;
}

void zeno_simulated_drop_reliable(zeno_transport *transport, uint32_t count)
{
    client_of(transport)->reliable_drops = count;
}

void zeno_simulated_change_address(zeno_transport *transport)
{
    zeno_simulated_endpoint *client = client_of(transport);
    client->address = ++client->network->address_count;
}
