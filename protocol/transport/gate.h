/* The listener's half of the handshake, without a socket. It keeps nothing for an address that has not returned a
 * cookie, and holds keys that are not yet proved in a table of fixed size, where the oldest give way. */
#ifndef ZENO_TRANSPORT_GATE_H
#define ZENO_TRANSPORT_GATE_H

#include "transport/handshake.h"
#include "transport/sealing.h"

typedef struct zeno_gate zeno_gate;

/* Someone who has been given keys, and has yet to show that they hold them. */
typedef struct zeno_applicant {
    zeno_udp_address address;
    zeno_nanoseconds expires;
    uint32_t cookie_ms;
    uint8_t client_key[32];
    zeno_acceptance acceptance;
    zeno_sealing sealing;
} zeno_applicant;

typedef bool zeno_room_check(void *context, zeno_udp_address address);

/* A NULL key makes a new one. Returns NULL if memory ran out. */
zeno_gate *zeno_gate_create(const uint8_t *secret_key, zeno_room_check *has_room, void *context);
void zeno_gate_destroy(zeno_gate *gate);
const uint8_t *zeno_gate_public_key(const zeno_gate *gate);

/* Sets the time, and renews the allowance of key exchanges. */
void zeno_gate_begin_poll(zeno_gate *gate, zeno_nanoseconds now);

/* Takes a datagram for which zeno_is_handshake holds. Returns the size of the reply, 0 for none. */
size_t zeno_gate_answer(zeno_gate *gate, zeno_udp_address sender, const uint8_t *datagram, size_t size,
                        zeno_handshake_reply *reply);

zeno_applicant *zeno_gate_find(zeno_gate *gate, zeno_udp_address address);
size_t zeno_gate_refuse(const zeno_applicant *applicant, zeno_handshake_reply *reply);
void zeno_gate_forget(zeno_applicant *applicant);

#endif
