/* Joins several listeners, of any kind, into one transport. Their peers share one range of numbers, and the listeners
 * apply their limits to all of those peers together. */
#ifndef ZENO_TRANSPORT_MULTIPLEXER_H
#define ZENO_TRANSPORT_MULTIPLEXER_H

#include "transport/transport.h"

/* The listeners have no peers yet, and all have the same peer capacity, which becomes that of the whole. The port, the
 * key and the counts of attempts are those of the first. A listener may be a multiplexer. They are polled in this
 * order, and destroyed with the multiplexer. Returns NULL, and leaves them alone, if memory ran out. */
zeno_transport *zeno_multiplexer_create(zeno_transport *const *listeners, size_t count);

#endif
