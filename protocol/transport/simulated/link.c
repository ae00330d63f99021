#include "transport/simulated/internal.h"

#include <stdlib.h>

enum {
    ACKNOWLEDGEMENT_BYTES = 16
};

#define RESEND_MARGIN (40 * ZENO_MILLISECOND)

void zeno_simulated_start_timer(zeno_simulated_packet *packet, zeno_timer_kind kind, zeno_nanoseconds delay)
{
    zeno_simulated_network *network = packet->link->network;
    packet->references++;
    if (!zeno_timer_queue_add(&network->timers, network->now + delay, packet, kind))
        abort();
}

void zeno_simulated_start_limit(zeno_simulated_link *link, zeno_side side, zeno_timer_kind kind, zeno_nanoseconds delay)
{
    zeno_simulated_packet *marker = zeno_simulated_packet_create(link, side, ZENO_PACKET_END, 0);
    zeno_simulated_start_timer(marker, kind, delay);
    zeno_simulated_packet_release(marker);
}

static void count_sent(const zeno_link_side *side, size_t size)
{
    side->endpoint->transport.counters.datagrams_sent++;
    side->endpoint->transport.counters.bytes_sent += size;
}

void zeno_simulated_count_received(const zeno_link_side *side, size_t size)
{
    if (!side->endpoint)
        return;
    side->endpoint->transport.counters.datagrams_received++;
    side->endpoint->transport.counters.bytes_received += size;
}

/* The later of two copies is only counted, as the real transport filters it. */
static void cross(zeno_simulated_packet *packet, zeno_side from, zeno_timer_kind arrival, size_t size)
{
    zeno_simulated_link *link = packet->link;
    zeno_simulated_endpoint *client = link->sides[ZENO_SIDE_CLIENT].endpoint;
    count_sent(&link->sides[from], size);
    zeno_link_fate fate = zeno_link_model_pass(&client->models[from], &client->conditions, size);
    if (fate.copies == 0 || link->address != client->address)
        return;

    size_t earlier = fate.copies == 2 && fate.delays[1] < fate.delays[0];
    zeno_simulated_start_timer(packet, arrival, fate.delays[earlier]);
    if (fate.copies == 2 && arrival == ZENO_TIMER_ARRIVAL)
        zeno_simulated_start_timer(packet, ZENO_TIMER_DUPLICATE, fate.delays[1 - earlier]);
}

void zeno_simulated_transmit(zeno_simulated_packet *packet)
{
    cross(packet, packet->from, ZENO_TIMER_ARRIVAL, packet->size + ZENO_MESSAGE_OVERHEAD_BYTES);
}

void zeno_simulated_notify(zeno_simulated_link *link, zeno_side side, zeno_simulated_packet_kind kind,
                           zeno_link_end end)
{
    zeno_simulated_packet *event = zeno_simulated_packet_create(link, zeno_other_side(side), kind, 0);
    event->end = end;
    zeno_simulated_packet_list_add(&link->sides[side].endpoint->inbox, event);
}

static void retire(zeno_simulated_link *link, zeno_side side)
{
    zeno_link_side *own = &link->sides[side];
    if (own->state == ZENO_STATE_DRAINING || own->state == ZENO_STATE_PARTING)
        own->endpoint->transport.closing_count--;
    if (own->endpoint && own->endpoint->slots[own->peer].holder == link)
        own->endpoint->slots[own->peer].holder = NULL;
    own->state = ZENO_STATE_GONE;
}

void zeno_simulated_end_side(zeno_simulated_link *link, zeno_side side, zeno_link_end end)
{
    zeno_link_state state = link->sides[side].state;
    if (state == ZENO_STATE_OPEN || (state == ZENO_STATE_OPENING && side == ZENO_SIDE_CLIENT))
        zeno_simulated_notify(link, side, ZENO_PACKET_END, end);
    retire(link, side);
}

void zeno_simulated_link_forget(zeno_simulated_link *link, zeno_side side)
{
    link->sides[side].muted = true;
    retire(link, side);
}

static void send_until_acknowledged(zeno_simulated_packet *packet)
{
    zeno_simulated_link *link = packet->link;
    zeno_simulated_endpoint *client = link->sides[ZENO_SIDE_CLIENT].endpoint;
    if (packet->acknowledged || link->sides[packet->from].state == ZENO_STATE_GONE)
        return;
    if (link->network->now - packet->first_sent >= ZENO_UNACKNOWLEDGED_LIMIT) {
        zeno_simulated_end_side(link, packet->from, ZENO_LINK_LOST);
        return;
    }

    if (packet->from == ZENO_SIDE_LISTENER && packet->kind == ZENO_PACKET_MESSAGE && client->reliable_drops > 0) {
        client->reliable_drops--;
        count_sent(&link->sides[packet->from], packet->size + ZENO_MESSAGE_OVERHEAD_BYTES);
    } else {
        zeno_simulated_transmit(packet);
    }
    zeno_simulated_start_timer(packet, ZENO_TIMER_SEND, packet->resend_wait);
    if (packet->kind != ZENO_PACKET_OPEN && packet->resend_wait < ZENO_LONGEST_RESEND_WAIT) {
        zeno_nanoseconds doubled = 2 * packet->resend_wait;
        packet->resend_wait = doubled < ZENO_LONGEST_RESEND_WAIT ? doubled : ZENO_LONGEST_RESEND_WAIT;
    }
}

void zeno_simulated_link_send(zeno_simulated_packet *packet)
{
    zeno_link_side *own = &packet->link->sides[packet->from];
    if (packet->channel == ZENO_CHANNEL_UNRELIABLE) {
        zeno_send_queue_remove(&own->queues[packet->channel], packet->size);
        if (own->state != ZENO_STATE_GONE)
            zeno_simulated_transmit(packet);
        zeno_simulated_packet_release(packet);
        return;
    }

    const zeno_simulated_endpoint *client = packet->link->sides[ZENO_SIDE_CLIENT].endpoint;
    double round_trip_ms = client->conditions.latency_ms + client->conditions.jitter_ms;
    zeno_nanoseconds hold = packet->from == ZENO_SIDE_LISTENER ? client->reliable_hold : 0;
    packet->resend_wait = packet->kind == ZENO_PACKET_OPEN
                              ? ZENO_HANDSHAKE_RETRY
                              : (zeno_nanoseconds)(round_trip_ms * (double)ZENO_MILLISECOND) + RESEND_MARGIN;
    packet->first_sent = packet->link->network->now + hold;
    if (hold > 0)
        zeno_simulated_start_timer(packet, ZENO_TIMER_SEND, hold);
    else
        send_until_acknowledged(packet);

    if (packet->kind == ZENO_PACKET_OPEN)
        zeno_simulated_packet_release(packet);
    else
        zeno_simulated_packet_list_add(&own->undelivered[packet->channel], packet);
}

void zeno_simulated_send_control(zeno_simulated_link *link, zeno_side from, zeno_simulated_packet_kind kind)
{
    zeno_simulated_packet *packet = zeno_simulated_packet_create(link, from, kind, 0);
    packet->channel = ZENO_CHANNEL_RELIABLE;
    zeno_simulated_link_send(packet);
}

static void part_if_drained(zeno_simulated_link *link, zeno_side side)
{
    zeno_link_side *own = &link->sides[side];
    if (own->state != ZENO_STATE_DRAINING || own->queues[ZENO_CHANNEL_RELIABLE].messages > 0 ||
        own->queues[ZENO_CHANNEL_BULK].messages > 0)
        return;
    own->state = ZENO_STATE_PARTING;
    zeno_simulated_send_control(link, side, ZENO_PACKET_END);
}

void zeno_simulated_link_close(zeno_simulated_link *link, zeno_side side)
{
    zeno_link_side *own = &link->sides[side];
    own->muted = true;
    if (own->state == ZENO_STATE_OPENING)
        retire(link, side);
    if (own->state != ZENO_STATE_OPEN)
        return;
    own->state = ZENO_STATE_DRAINING;
    own->endpoint->transport.closing_count++;
    zeno_simulated_start_limit(link, side, ZENO_TIMER_CLOSING_LIMIT, ZENO_CLOSING_LIMIT);
    part_if_drained(link, side);
}

static void receive(zeno_simulated_packet *packet)
{
    zeno_simulated_link *link = packet->link;
    zeno_link_side *own = &link->sides[zeno_other_side(packet->from)];
    if (own->state == ZENO_STATE_OPENING && packet->from == ZENO_SIDE_CLIENT) {
        own->state = ZENO_STATE_OPEN;
        zeno_simulated_notify(link, ZENO_SIDE_LISTENER, ZENO_PACKET_OPEN, ZENO_LINK_CLOSED);
    }
    if (own->state == ZENO_STATE_OPENING || own->state == ZENO_STATE_GONE)
        return;
    if (packet->channel == ZENO_CHANNEL_UNRELIABLE) {
        packet->references++;
        zeno_simulated_packet_list_add(&own->endpoint->inbox, packet);
        return;
    }

    packet->arrived = true;
    cross(packet, zeno_other_side(packet->from), ZENO_TIMER_ACKNOWLEDGEMENT, ACKNOWLEDGEMENT_BYTES);
    if (packet->kind == ZENO_PACKET_END)
        retire(link, zeno_other_side(packet->from));
    zeno_simulated_packet_list *waiting = &link->sides[packet->from].undelivered[packet->channel];
    while (waiting->first && waiting->first->arrived)
        zeno_simulated_packet_list_add(&own->endpoint->inbox, zeno_simulated_packet_list_take(waiting));
}

static void acknowledge(zeno_simulated_packet *packet)
{
    zeno_link_side *own = &packet->link->sides[packet->from];
    zeno_simulated_count_received(own, ACKNOWLEDGEMENT_BYTES);
    if (packet->acknowledged)
        return;
    packet->acknowledged = true;
    if (packet->kind == ZENO_PACKET_MESSAGE)
        zeno_send_queue_remove(&own->queues[packet->channel], packet->size);
    if (packet->kind == ZENO_PACKET_END)
        retire(packet->link, packet->from);
    part_if_drained(packet->link, packet->from);
}

void zeno_simulated_link_fire(zeno_simulated_packet *packet, zeno_timer_kind kind)
{
    zeno_simulated_link *link = packet->link;
    if (kind == ZENO_TIMER_ARRIVAL)
        receive(packet);
    else if (kind == ZENO_TIMER_DUPLICATE)
        zeno_simulated_count_received(&link->sides[zeno_other_side(packet->from)],
                                      packet->size + ZENO_MESSAGE_OVERHEAD_BYTES);
    else if (kind == ZENO_TIMER_ACKNOWLEDGEMENT)
        acknowledge(packet);
    else if (kind == ZENO_TIMER_SEND)
        send_until_acknowledged(packet);
    else if (kind == ZENO_TIMER_CLOSING_LIMIT || link->sides[packet->from].state == ZENO_STATE_OPENING)
        retire(link, packet->from);
}
