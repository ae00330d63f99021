/* A transport whose far ends are played by a test. What they do waits for the owner's next poll. */
#ifndef ZENO_TESTS_FUZZ_PUPPET_H
#define ZENO_TESTS_FUZZ_PUPPET_H

#include "transport/transport.h"

typedef void puppet_ear(zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size);

/* `hear` is given all that the owner sends, and may be NULL. */
zeno_transport *puppet_create(uint32_t peer_capacity, bool listens, puppet_ear *hear);

/* Connects first, if the peer is not connected. */
void puppet_say(zeno_transport *transport, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size);
void puppet_hang_up(zeno_transport *transport, zeno_peer peer, zeno_link_end end);

#endif
