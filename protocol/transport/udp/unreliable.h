/* Unreliable messages, which ENet never sees. They wait in their peer's outbox until the flush. They then follow ENet's
 * commands in a datagram if there are any, since a datagram costs far more than its bytes. */
#ifndef ZENO_TRANSPORT_UDP_UNRELIABLE_H
#define ZENO_TRANSPORT_UDP_UNRELIABLE_H

#include "transport/udp/endpoint.h"

bool zeno_outbox_add(const zeno_endpoint *endpoint, zeno_peer_slot *slot, const uint8_t *bytes, size_t size);
void zeno_outbox_clear(const zeno_endpoint *endpoint, zeno_peer_slot *slot);

/* Moves as many messages as fit to the end of an unsealed datagram. Returns its new size. */
size_t zeno_outbox_fill(const zeno_endpoint *endpoint, zeno_peer_slot *slot, uint8_t datagram[ZENO_MOST_DATAGRAM_BYTES],
                        size_t size);

/* Sends the messages that found no datagram of ENet's to ride in. */
void zeno_outboxes_send(zeno_endpoint *endpoint);

/* Whether a message starts with this byte. No command of ENet's does. */
bool zeno_unreliable_starts(uint8_t first_byte);

/* Whether these bytes are whole messages, and no more than a datagram may have. */
bool zeno_unreliable_is_well_formed(const uint8_t *bytes, size_t size);

/* Takes well-formed messages. */
void zeno_unreliable_deliver(zeno_endpoint *endpoint, zeno_peer peer, const uint8_t *bytes, size_t size);

#endif
