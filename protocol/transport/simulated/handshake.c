#include "transport/simulated/internal.h"

enum {
    HANDSHAKE_ROUNDS = 3
};

void zeno_simulated_repeat_request(zeno_simulated_packet *request)
{
    zeno_simulated_link *link = request->link;
    if (link->sides[ZENO_SIDE_CLIENT].state != ZENO_STATE_OPENING || request->round != link->rounds_done)
        return;

    bool answered = link->rounds_done > 0;
    if (link->network->now - link->started >= (answered ? ZENO_HANDSHAKE_LIMIT : ZENO_UNREACHABLE_AFTER)) {
        zeno_simulated_end_side(link, ZENO_SIDE_CLIENT, answered ? ZENO_LINK_LOST : ZENO_LINK_UNREACHABLE);
        return;
    }
    zeno_simulated_transmit(request);
    zeno_simulated_start_timer(request, ZENO_TIMER_REQUEST, ZENO_HANDSHAKE_RETRY);
}

static void start_round(zeno_simulated_link *link)
{
    zeno_simulated_packet *request = zeno_simulated_packet_create(link, ZENO_SIDE_CLIENT, ZENO_PACKET_REQUEST, 0);
    request->round = link->rounds_done;
    zeno_simulated_start_timer(request, ZENO_TIMER_REQUEST, 0);
    zeno_simulated_packet_release(request);
}

void zeno_simulated_link_connect(zeno_simulated_endpoint *client)
{
    zeno_simulated_network *network = client->network;
    zeno_simulated_link *link = zeno_simulated_allocate(sizeof *link);
    *link = (zeno_simulated_link){
        .next = network->links, .network = network, .address = client->address, .started = network->now};
    link->sides[ZENO_SIDE_CLIENT].endpoint = client;
    network->links = link;
    client->slots[0] = (zeno_simulated_slot){.holder = link, .known = link};
    start_round(link);
}

static bool take_slot(zeno_simulated_link *link, zeno_simulated_endpoint *listener)
{
    zeno_simulated_slot *vacant = NULL;
    for (zeno_simulated_slot *slot = listener->slots + listener->transport.peer_capacity; slot-- > listener->slots;) {
        if (slot->holder && slot->holder->address == link->address)
            zeno_simulated_end_side(slot->holder, ZENO_SIDE_LISTENER, ZENO_LINK_LOST);
        if (!slot->holder)
            vacant = slot;
    }
    if (!vacant)
        return false;
    vacant->holder = link;
    link->sides[ZENO_SIDE_LISTENER].peer = (zeno_peer)(vacant - listener->slots);
    zeno_simulated_start_limit(link, ZENO_SIDE_LISTENER, ZENO_TIMER_OPENING_LIMIT, ZENO_OPENING_LIMIT);
    return true;
}

void zeno_simulated_answer_request(const zeno_simulated_packet *request)
{
    zeno_simulated_link *link = request->link;
    zeno_link_side *own = &link->sides[ZENO_SIDE_LISTENER];
    if (!own->endpoint || own->state != ZENO_STATE_OPENING)
        return;

    bool needs_slot = request->round == HANDSHAKE_ROUNDS - 1 && own->endpoint->slots[own->peer].holder != link;
    if (needs_slot && link->sides[ZENO_SIDE_CLIENT].state == ZENO_STATE_GONE)
        return;
    bool refused = needs_slot && !take_slot(link, own->endpoint);
    zeno_simulated_packet *answer =
        zeno_simulated_packet_create(link, ZENO_SIDE_LISTENER, refused ? ZENO_PACKET_NO_ROOM : ZENO_PACKET_ANSWER, 0);
    answer->round = request->round;
    zeno_simulated_transmit(answer);
    zeno_simulated_packet_release(answer);
}

void zeno_simulated_receive_answer(const zeno_simulated_packet *answer)
{
    zeno_simulated_link *link = answer->link;
    if (link->sides[ZENO_SIDE_CLIENT].state != ZENO_STATE_OPENING || answer->round != link->rounds_done)
        return;

    if (answer->kind == ZENO_PACKET_NO_ROOM) {
        zeno_simulated_end_side(link, ZENO_SIDE_CLIENT, ZENO_LINK_NO_ROOM);
    } else if (++link->rounds_done < HANDSHAKE_ROUNDS) {
        start_round(link);
    } else {
        link->sides[ZENO_SIDE_CLIENT].state = ZENO_STATE_OPEN;
        zeno_simulated_notify(link, ZENO_SIDE_CLIENT, ZENO_PACKET_OPEN, ZENO_LINK_CLOSED);
        zeno_simulated_send_control(link, ZENO_SIDE_CLIENT, ZENO_PACKET_OPEN);
    }
}
