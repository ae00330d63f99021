/* The inside of the simulated network. A packet is one message or step of the handshake; timers carry it across a
 * link and put it in an endpoint's inbox. Endpoints and links last as long as the network, and packets are counted. */
#ifndef ZENO_TRANSPORT_SIMULATED_INTERNAL_H
#define ZENO_TRANSPORT_SIMULATED_INTERNAL_H

#include "base/timer_queue.h"
#include "transport/link_model.h"
#include "transport/operations.h"
#include "transport/simulated/simulated.h"

typedef enum zeno_side {
    ZENO_SIDE_CLIENT,
    ZENO_SIDE_LISTENER,
} zeno_side;

static inline zeno_side zeno_other_side(zeno_side side)
{
    return side == ZENO_SIDE_CLIENT ? ZENO_SIDE_LISTENER : ZENO_SIDE_CLIENT;
}

typedef enum zeno_simulated_packet_kind {
    ZENO_PACKET_REQUEST, /* the client's half of a round of the handshake */
    ZENO_PACKET_ANSWER,
    ZENO_PACKET_NO_ROOM,
    ZENO_PACKET_OPEN,
    ZENO_PACKET_MESSAGE,
    ZENO_PACKET_END,
} zeno_simulated_packet_kind;

typedef enum zeno_timer_kind {
    ZENO_TIMER_ARRIVAL,
    ZENO_TIMER_DUPLICATE,
    ZENO_TIMER_ACKNOWLEDGEMENT,
    ZENO_TIMER_SEND,
    ZENO_TIMER_REQUEST,
    ZENO_TIMER_OPENING_LIMIT,
    ZENO_TIMER_CLOSING_LIMIT,
} zeno_timer_kind;

typedef struct zeno_simulated_packet {
    struct zeno_simulated_link *link;
    struct zeno_simulated_packet *next; /* in an outbox, then in its channel's order, then in an inbox */
    zeno_simulated_packet_kind kind;
    zeno_side from;
    zeno_channel channel;
    zeno_link_end end;
    uint32_t round;
    uint32_t references;
    zeno_nanoseconds first_sent;
    zeno_nanoseconds resend_wait;
    bool arrived;
    bool acknowledged;
    size_t size;
    uint8_t bytes[];
} zeno_simulated_packet;

typedef struct zeno_simulated_packet_list {
    zeno_simulated_packet *first;
    zeno_simulated_packet *last;
} zeno_simulated_packet_list;

typedef enum zeno_link_state {
    ZENO_STATE_OPENING,
    ZENO_STATE_OPEN,
    ZENO_STATE_DRAINING,
    ZENO_STATE_PARTING,
    ZENO_STATE_GONE,
} zeno_link_state;

typedef struct zeno_link_side {
    struct zeno_simulated_endpoint *endpoint;
    zeno_link_state state;
    bool muted; /* its owner closed or forgot it, and gets no more callbacks */
    zeno_peer peer;
    zeno_send_queue queues[ZENO_CHANNEL_COUNT];
    zeno_simulated_packet_list undelivered[ZENO_CHANNEL_COUNT]; /* of what this side sent reliably */
} zeno_link_side;

typedef struct zeno_simulated_link {
    struct zeno_simulated_link *next;
    zeno_simulated_network *network;
    zeno_link_side sides[2];
    uint32_t address;
    uint32_t rounds_done;
    zeno_nanoseconds started;
} zeno_simulated_link;

typedef struct zeno_simulated_slot {
    zeno_simulated_link *holder;
    zeno_simulated_link *known; /* the link that the handler was last given under this number */
} zeno_simulated_slot;

typedef struct zeno_simulated_endpoint {
    zeno_transport transport;
    struct zeno_simulated_endpoint *next;
    zeno_simulated_network *network;
    zeno_simulated_packet_list outbox;
    zeno_simulated_packet_list inbox;
    zeno_link_conditions conditions;
    zeno_link_model models[2]; /* by the sending side */
    zeno_nanoseconds reliable_hold;
    uint32_t reliable_drops;
    uint32_t address;
    zeno_simulated_slot slots[];
} zeno_simulated_endpoint;

struct zeno_simulated_network {
    zeno_random random;
    zeno_nanoseconds now;
    zeno_timer_queue timers;
    zeno_simulated_endpoint *listener;
    zeno_simulated_endpoint *endpoints;
    zeno_simulated_link *links;
    uint32_t address_count;
};

/* Zeroed. A test that runs out of memory stops. */
void *zeno_simulated_allocate(size_t size);

zeno_simulated_packet *zeno_simulated_packet_create(zeno_simulated_link *link, zeno_side from,
                                                    zeno_simulated_packet_kind kind, size_t size);
void zeno_simulated_packet_release(zeno_simulated_packet *packet);

/* A list takes over one reference, and gives it back. */
void zeno_simulated_packet_list_add(zeno_simulated_packet_list *list, zeno_simulated_packet *packet);
zeno_simulated_packet *zeno_simulated_packet_list_take(zeno_simulated_packet_list *list);
void zeno_simulated_packet_list_clear(zeno_simulated_packet_list *list);

/* link.c. Sending takes over the reference. */
void zeno_simulated_link_send(zeno_simulated_packet *packet);
void zeno_simulated_link_close(zeno_simulated_link *link, zeno_side side);
void zeno_simulated_link_forget(zeno_simulated_link *link, zeno_side side);
void zeno_simulated_link_fire(zeno_simulated_packet *packet, zeno_timer_kind kind);
void zeno_simulated_count_received(const zeno_link_side *side, size_t size);
void zeno_simulated_start_timer(zeno_simulated_packet *packet, zeno_timer_kind kind, zeno_nanoseconds delay);
void zeno_simulated_start_limit(zeno_simulated_link *link, zeno_side side, zeno_timer_kind kind,
                                zeno_nanoseconds delay);
void zeno_simulated_transmit(zeno_simulated_packet *packet);
void zeno_simulated_notify(zeno_simulated_link *link, zeno_side side, zeno_simulated_packet_kind kind,
                           zeno_link_end end);
void zeno_simulated_end_side(zeno_simulated_link *link, zeno_side side, zeno_link_end end);
void zeno_simulated_send_control(zeno_simulated_link *link, zeno_side from, zeno_simulated_packet_kind kind);

/* handshake.c, which sends over a link */
void zeno_simulated_link_connect(zeno_simulated_endpoint *client);
void zeno_simulated_repeat_request(zeno_simulated_packet *request);
void zeno_simulated_answer_request(const zeno_simulated_packet *request);
void zeno_simulated_receive_answer(const zeno_simulated_packet *answer);

#endif
