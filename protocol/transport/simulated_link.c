#include "transport/simulated_parts.h"

#include <stdlib.h>

enum {
    HANDSHAKE_ROUNDS = 3,
    ACKNOWLEDGEMENT_BYTES = 16
};

#define RESEND_MARGIN (40 * ZENO_MILLISECOND)

static zeno_side other(zeno_side side)
{
    return side == ZENO_SIDE_CLIENT ? ZENO_SIDE_LISTENER : ZENO_SIDE_CLIENT;
}

void zeno_simulated_start_timer(zeno_parcel *parcel, zeno_timer_kind kind, zeno_nanoseconds delay)
{
    zeno_simulated_network *network = parcel->link->network;
    parcel->references++;
    if (!zeno_timer_queue_add(&network->timers, network->now + delay, parcel, kind))
        abort();
}

void zeno_simulated_start_limit(zeno_simulated_link *link, zeno_side side, zeno_timer_kind kind, zeno_nanoseconds delay)
{
    zeno_parcel *marker = zeno_parcel_create(link, side, ZENO_PARCEL_END, 0);
    zeno_simulated_start_timer(marker, kind, delay);
    zeno_parcel_release(marker);
}

static void count_sent(const zeno_link_side *side, size_t size)
{
    side->endpoint->transport.counters.datagrams_sent++;
    side->endpoint->transport.counters.bytes_sent += size;
}

static void count_received(const zeno_link_side *side, size_t size)
{
    if (!side->endpoint)
        return;
    side->endpoint->transport.counters.datagrams_received++;
    side->endpoint->transport.counters.bytes_received += size;
}

/* The later of two copies is only counted, as the real transport filters it. */
static void cross(zeno_parcel *parcel, zeno_side from, zeno_timer_kind arrival, size_t size)
{
    zeno_simulated_link *link = parcel->link;
    zeno_simulated_endpoint *client = link->sides[ZENO_SIDE_CLIENT].endpoint;
    count_sent(&link->sides[from], size);
    zeno_link_fate fate = zeno_link_model_pass(&client->models[from], &client->conditions, size);
    if (fate.copies == 0 || link->address != client->address)
        return;

    size_t earlier = fate.copies == 2 && fate.delays[1] < fate.delays[0];
    zeno_simulated_start_timer(parcel, arrival, fate.delays[earlier]);
    if (fate.copies == 2 && arrival == ZENO_TIMER_ARRIVAL)
        zeno_simulated_start_timer(parcel, ZENO_TIMER_DUPLICATE, fate.delays[1 - earlier]);
}

void zeno_simulated_transmit(zeno_parcel *parcel)
{
    cross(parcel, parcel->from, ZENO_TIMER_ARRIVAL, parcel->size + ZENO_MESSAGE_OVERHEAD_BYTES);
}

void zeno_simulated_notify(zeno_simulated_link *link, zeno_side side, zeno_parcel_kind kind, zeno_link_end end)
{
    zeno_parcel *notice = zeno_parcel_create(link, other(side), kind, 0);
    notice->end = end;
    zeno_parcel_list_add(&link->sides[side].endpoint->inbox, notice);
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
        zeno_simulated_notify(link, side, ZENO_PARCEL_END, end);
    retire(link, side);
}

void zeno_simulated_link_forget(zeno_simulated_link *link, zeno_side side)
{
    link->sides[side].muted = true;
    retire(link, side);
}

static void send_until_acknowledged(zeno_parcel *parcel)
{
    zeno_simulated_link *link = parcel->link;
    zeno_simulated_endpoint *client = link->sides[ZENO_SIDE_CLIENT].endpoint;
    if (parcel->acknowledged || link->sides[parcel->from].state == ZENO_STATE_GONE)
        return;
    if (link->network->now - parcel->first_sent >= ZENO_UNACKNOWLEDGED_LIMIT) {
        zeno_simulated_end_side(link, parcel->from, ZENO_LINK_LOST);
        return;
    }

    if (parcel->from == ZENO_SIDE_LISTENER && parcel->kind == ZENO_PARCEL_MESSAGE && client->reliable_drops > 0) {
        client->reliable_drops--;
        count_sent(&link->sides[parcel->from], parcel->size + ZENO_MESSAGE_OVERHEAD_BYTES);
    } else {
        zeno_simulated_transmit(parcel);
    }
    zeno_simulated_start_timer(parcel, ZENO_TIMER_SEND, parcel->resend_wait);
    if (parcel->kind != ZENO_PARCEL_OPEN && parcel->resend_wait < ZENO_LONGEST_RESEND_WAIT) {
        zeno_nanoseconds doubled = 2 * parcel->resend_wait;
        parcel->resend_wait = doubled < ZENO_LONGEST_RESEND_WAIT ? doubled : ZENO_LONGEST_RESEND_WAIT;
    }
}

void zeno_simulated_link_send(zeno_parcel *parcel)
{
    zeno_link_side *own = &parcel->link->sides[parcel->from];
    if (parcel->channel == ZENO_CHANNEL_UNRELIABLE) {
        zeno_send_queue_remove(&own->queues[parcel->channel], parcel->size);
        if (own->state != ZENO_STATE_GONE)
            zeno_simulated_transmit(parcel);
        zeno_parcel_release(parcel);
        return;
    }

    const zeno_simulated_endpoint *client = parcel->link->sides[ZENO_SIDE_CLIENT].endpoint;
    double round_trip_ms = client->conditions.latency_ms + client->conditions.jitter_ms;
    zeno_nanoseconds hold = parcel->from == ZENO_SIDE_LISTENER ? client->reliable_hold : 0;
    parcel->resend_wait = parcel->kind == ZENO_PARCEL_OPEN
                              ? ZENO_HANDSHAKE_RETRY
                              : (zeno_nanoseconds)(round_trip_ms * (double)ZENO_MILLISECOND) + RESEND_MARGIN;
    parcel->first_sent = parcel->link->network->now + hold;
    if (hold > 0)
        zeno_simulated_start_timer(parcel, ZENO_TIMER_SEND, hold);
    else
        send_until_acknowledged(parcel);

    if (parcel->kind == ZENO_PARCEL_OPEN)
        zeno_parcel_release(parcel);
    else
        zeno_parcel_list_add(&own->undelivered[parcel->channel], parcel);
}

void zeno_simulated_send_control(zeno_simulated_link *link, zeno_side from, zeno_parcel_kind kind)
{
    zeno_parcel *parcel = zeno_parcel_create(link, from, kind, 0);
    parcel->channel = ZENO_CHANNEL_RELIABLE;
    zeno_simulated_link_send(parcel);
}

static void part_if_drained(zeno_simulated_link *link, zeno_side side)
{
    zeno_link_side *own = &link->sides[side];
    if (own->state != ZENO_STATE_DRAINING || own->queues[ZENO_CHANNEL_RELIABLE].messages > 0 ||
        own->queues[ZENO_CHANNEL_BULK].messages > 0)
        return;
    own->state = ZENO_STATE_PARTING;
    zeno_simulated_send_control(link, side, ZENO_PARCEL_END);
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

static void receive(zeno_parcel *parcel)
{
    zeno_simulated_link *link = parcel->link;
    zeno_link_side *own = &link->sides[other(parcel->from)];
    if (own->state == ZENO_STATE_OPENING && parcel->from == ZENO_SIDE_CLIENT) {
        own->state = ZENO_STATE_OPEN;
        zeno_simulated_notify(link, ZENO_SIDE_LISTENER, ZENO_PARCEL_OPEN, ZENO_LINK_CLOSED);
    }
    if (own->state == ZENO_STATE_OPENING || own->state == ZENO_STATE_GONE)
        return;
    if (parcel->channel == ZENO_CHANNEL_UNRELIABLE) {
        parcel->references++;
        zeno_parcel_list_add(&own->endpoint->inbox, parcel);
        return;
    }

    parcel->arrived = true;
    cross(parcel, other(parcel->from), ZENO_TIMER_ACKNOWLEDGEMENT, ACKNOWLEDGEMENT_BYTES);
    if (parcel->kind == ZENO_PARCEL_END)
        retire(link, other(parcel->from));
    zeno_parcel_list *waiting = &link->sides[parcel->from].undelivered[parcel->channel];
    while (waiting->first && waiting->first->arrived)
        zeno_parcel_list_add(&own->endpoint->inbox, zeno_parcel_list_take(waiting));
}

static void arrive(zeno_parcel *parcel)
{
    zeno_link_side *own = &parcel->link->sides[other(parcel->from)];
    if (!own->endpoint)
        own->endpoint = parcel->link->network->listener;
    count_received(own, parcel->size + ZENO_MESSAGE_OVERHEAD_BYTES);
    if (parcel->kind == ZENO_PARCEL_REQUEST)
        zeno_simulated_answer_request(parcel);
    else if (parcel->kind == ZENO_PARCEL_ANSWER || parcel->kind == ZENO_PARCEL_NO_ROOM)
        zeno_simulated_hear_answer(parcel);
    else
        receive(parcel);
}

static void acknowledge(zeno_parcel *parcel)
{
    zeno_link_side *own = &parcel->link->sides[parcel->from];
    count_received(own, ACKNOWLEDGEMENT_BYTES);
    if (parcel->acknowledged)
        return;
    parcel->acknowledged = true;
    if (parcel->kind == ZENO_PARCEL_MESSAGE)
        zeno_send_queue_remove(&own->queues[parcel->channel], parcel->size);
    if (parcel->kind == ZENO_PARCEL_END)
        retire(parcel->link, parcel->from);
    part_if_drained(parcel->link, parcel->from);
}

static void fire(zeno_parcel *parcel, zeno_timer_kind kind)
{
    zeno_simulated_link *link = parcel->link;
    if (kind == ZENO_TIMER_ARRIVAL)
        arrive(parcel);
    else if (kind == ZENO_TIMER_DUPLICATE)
        count_received(&link->sides[other(parcel->from)], parcel->size + ZENO_MESSAGE_OVERHEAD_BYTES);
    else if (kind == ZENO_TIMER_ACKNOWLEDGEMENT)
        acknowledge(parcel);
    else if (kind == ZENO_TIMER_SEND)
        send_until_acknowledged(parcel);
    else if (kind == ZENO_TIMER_REQUEST)
        zeno_simulated_repeat_request(parcel);
    else if (kind == ZENO_TIMER_CLOSING_LIMIT || link->sides[parcel->from].state == ZENO_STATE_OPENING)
        retire(link, parcel->from);
}

void zeno_simulated_run_timers(zeno_simulated_network *network, zeno_nanoseconds until)
{
    zeno_timer entry;
    while (zeno_timer_queue_take(&network->timers, until, &entry)) {
        network->now = entry.due;
        fire(entry.item, (zeno_timer_kind)entry.tag);
        zeno_parcel_release(entry.item);
    }
    network->now = until;
}
