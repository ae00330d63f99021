#include "transport/udp/conditioner.h"

#include "base/timer_queue.h"
#include "transport/address.h"
#include "transport/link_model.h"
#include "transport/udp/socket.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_HELD = 4096,
    MOST_READS = 2048,
    BUFFER_BYTES = 1024 * 1024,
    LOOPBACK_NETWORK = 127
};

typedef enum direction {
    TO_SERVER,
    TO_CLIENT
} direction;

typedef struct held_datagram {
    size_t size;
    uint8_t bytes[];
} held_datagram;

struct zeno_conditioner {
    zeno_socket socket;
    zeno_udp_address targets[2]; /* by direction */
    zeno_link_model models[2];
    zeno_link_conditions conditions;
    zeno_timer_queue held;
    zeno_nanoseconds last_collected;
    bool inbound_waiting; /* sent on to the client by a flush, and so not yet read */
};

zeno_conditioner *zeno_conditioner_create(zeno_udp_address client, zeno_udp_address server,
                                          const zeno_link_conditions *conditions, uint64_t seed, zeno_error *error)
{
    zeno_conditioner *conditioner = malloc(sizeof *conditioner);
    if (!conditioner) {
        zeno_fail(error, "cannot start the link conditioner: out of memory");
        return NULL;
    }
    *conditioner = (zeno_conditioner){.socket = zeno_socket_open(),
                                      .targets = {[TO_SERVER] = server, [TO_CLIENT] = client},
                                      .conditions = *conditions,
                                      .last_collected = INT64_MIN};
    zeno_random seeds = {seed};
    conditioner->models[TO_SERVER].random.state = zeno_random_next(&seeds);
    conditioner->models[TO_CLIENT].random.state = zeno_random_next(&seeds);

    bool is_local = ntohl(server.host) >> 24 == LOOPBACK_NETWORK;
    zeno_udp_address own = {.host = htonl(is_local ? INADDR_LOOPBACK : INADDR_ANY)};
    if (conditioner->socket == ZENO_NO_SOCKET || !zeno_socket_bind(conditioner->socket, own)) {
        zeno_internet_fail(error, "cannot open the link conditioner's socket");
        zeno_conditioner_destroy(conditioner);
        return NULL;
    }
    zeno_socket_prepare(conditioner->socket, BUFFER_BYTES);
    return conditioner;
}

void zeno_conditioner_destroy(zeno_conditioner *conditioner)
{
    if (!conditioner)
        return;
    zeno_timer entry;
    while (zeno_timer_queue_take(&conditioner->held, INT64_MAX, &entry))
        free(entry.item);
    zeno_timer_queue_free(&conditioner->held);
    if (conditioner->socket != ZENO_NO_SOCKET)
        zeno_socket_close(conditioner->socket);
    free(conditioner);
}

zeno_udp_address zeno_conditioner_address(const zeno_conditioner *conditioner)
{
    return (zeno_udp_address){.host = htonl(INADDR_LOOPBACK), .port = zeno_socket_port(conditioner->socket)};
}

void zeno_conditioner_set(zeno_conditioner *conditioner, const zeno_link_conditions *conditions)
{
    conditioner->conditions = *conditions;
}

static void hold(zeno_conditioner *conditioner, const zeno_datagram *arrival, direction way, zeno_nanoseconds arrived)
{
    zeno_link_fate fate = zeno_link_model_pass(&conditioner->models[way], &conditioner->conditions, arrival->size);
    for (uint32_t copy = 0; copy < fate.copies && conditioner->held.count < MOST_HELD; copy++) {
        held_datagram *held = malloc(sizeof *held + arrival->size);
        if (!held)
            return;
        held->size = arrival->size;
        memcpy(held->bytes, arrival->bytes, arrival->size);
        if (!zeno_timer_queue_add(&conditioner->held, arrived + fate.delays[copy], held, way))
            free(held);
    }
}

void zeno_conditioner_collect(zeno_conditioner *conditioner, zeno_nanoseconds now)
{
    zeno_datagram arrival;
    zeno_nanoseconds earliest = conditioner->last_collected;
    for (uint32_t read = 0; read < MOST_READS && zeno_socket_receive(conditioner->socket, &arrival); read++) {
        if (zeno_address_equals(arrival.sender, conditioner->targets[TO_CLIENT])) {
            hold(conditioner, &arrival, TO_SERVER, now);
        } else if (zeno_address_equals(arrival.sender, conditioner->targets[TO_SERVER])) {
            /* Waiting for a poll counts toward the delay, or the link would be slower than was asked. */
            earliest = now - arrival.waited > earliest ? now - arrival.waited : earliest;
            hold(conditioner, &arrival, TO_CLIENT, earliest);
        }
    }
    conditioner->last_collected = now;
}

void zeno_conditioner_release(zeno_conditioner *conditioner, zeno_nanoseconds now)
{
    zeno_timer entry;
    while (zeno_timer_queue_take(&conditioner->held, now, &entry)) {
        held_datagram *held = entry.item;
        zeno_socket_send(conditioner->socket, conditioner->targets[entry.tag], held->bytes, held->size);
        free(held);
        conditioner->inbound_waiting |= entry.tag == TO_CLIENT;
    }
}

void zeno_conditioner_note_read(zeno_conditioner *conditioner)
{
    conditioner->inbound_waiting = false;
}

zeno_nanoseconds zeno_conditioner_next_due(const zeno_conditioner *conditioner)
{
    return conditioner->inbound_waiting ? conditioner->last_collected : zeno_timer_queue_next(&conditioner->held);
}
