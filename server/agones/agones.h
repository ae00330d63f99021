/* Reports to Agones' sidecar over its REST API, from a thread of its own: ready, health while the match ticks, the
 * number of clients, and shutdown when an allocated match is over. docs/kubernetes.md has the life cycle. */
#ifndef ZENO_AGONES_AGONES_H
#define ZENO_AGONES_AGONES_H

#include "base/duration.h"
#include "base/error.h"
#include "base/log.h"

#include <stdint.h>

typedef struct zeno_agones zeno_agones;

typedef struct zeno_agones_options {
    uint16_t port;     /* the sidecar's, on loopback */
    uint32_t capacity; /* for clients */
    zeno_nanoseconds allocation_timeout;
    zeno_logger logger; /* called from the other thread */
} zeno_agones_options;

zeno_agones *zeno_agones_open(const zeno_agones_options *options, zeno_error *error);

/* Asks for a shutdown, if that has not been done. Takes NULL too. */
void zeno_agones_close(zeno_agones *agones);

/* Returns whether the match is over, and must take nobody more. */
bool zeno_agones_note_tick(zeno_agones *agones, uint32_t clients, bool is_draining, zeno_nanoseconds now);

#endif
