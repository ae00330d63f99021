/* Makes a real link worse. It is a relay on a socket of its own, between one client's socket on loopback and the
 * server, so every datagram in either direction meets the link model. */
#ifndef ZENO_TRANSPORT_UDP_CONDITIONER_H
#define ZENO_TRANSPORT_UDP_CONDITIONER_H

#include "transport/address.h"
#include "transport/link_conditions.h"

typedef struct zeno_conditioner zeno_conditioner;

zeno_conditioner *zeno_conditioner_create(zeno_udp_address client, zeno_udp_address server,
                                          const zeno_link_conditions *conditions, uint64_t seed, zeno_error *error);
void zeno_conditioner_destroy(zeno_conditioner *conditioner);

/* Where the client sends. */
zeno_udp_address zeno_conditioner_address(const zeno_conditioner *conditioner);
void zeno_conditioner_set(zeno_conditioner *conditioner, const zeno_link_conditions *conditions);

/* Takes in what has reached the relay. */
void zeno_conditioner_collect(zeno_conditioner *conditioner, zeno_nanoseconds now);

/* Sends on what is due. */
void zeno_conditioner_release(zeno_conditioner *conditioner, zeno_nanoseconds now);

/* Says that the client has read its socket. Until then, what was sent on to it is still due. */
void zeno_conditioner_note_read(zeno_conditioner *conditioner);
zeno_nanoseconds zeno_conditioner_next_due(const zeno_conditioner *conditioner);

#endif
