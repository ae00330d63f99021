/* The listener's half of the handshake, without a socket. It keeps nothing for an address that has not returned a
 * cookie, its memory is fixed, and its work in one poll is rationed. */
#ifndef ZENO_TRANSPORT_GATE_H
#define ZENO_TRANSPORT_GATE_H

#include "transport/address.h"
#include "transport/applicants.h"

typedef struct zeno_gate zeno_gate;

typedef bool zeno_room_check(void *context, zeno_udp_address address);

typedef struct zeno_gate_limits {
    uint32_t connections; /* 0 for no limit, as is the next */
    uint32_t attempts_per_minute;
    zeno_address_ranges exempt;
    /* Connections from the same host and another port. */
    uint32_t (*count_neighbours)(void *context, zeno_udp_address address);
} zeno_gate_limits;

/* A NULL key makes a new one. Returns NULL if memory ran out. */
zeno_gate *zeno_gate_create(const uint8_t *secret_key, zeno_room_check *has_room, void *context);
void zeno_gate_destroy(zeno_gate *gate);
const uint8_t *zeno_gate_public_key(const zeno_gate *gate);

/* Until this is called, no address is limited. */
void zeno_gate_limit(zeno_gate *gate, const zeno_gate_limits *limits);

/* Sets the time, and renews the rations. */
void zeno_gate_begin_poll(zeno_gate *gate, zeno_nanoseconds now);

/* Adds what the gate has dropped or refused since the last call. */
void zeno_gate_report_drops(zeno_gate *gate, zeno_transport_counters *counters);

/* Takes a datagram for which zeno_is_handshake holds. Returns the size of the reply, 0 for none. */
size_t zeno_gate_answer(zeno_gate *gate, zeno_udp_address sender, const uint8_t *datagram, size_t size,
                        zeno_handshake_reply *reply);

zeno_applicant *zeno_gate_find(zeno_gate *gate, zeno_udp_address address);

/* Others may have been seated since the applicant was accepted. If it must now be refused, `refusal_size` is that of
 * the reply, 0 for none. */
bool zeno_gate_may_seat(zeno_gate *gate, const zeno_applicant *applicant, zeno_handshake_reply *refusal,
                        size_t *refusal_size);
void zeno_gate_forget(zeno_applicant *applicant);

#endif
