/* Many bots on one thread, each with its own socket. The first joins alone and fetches the map for all; the rest follow
 * at a steady rate. A bot is updated only when its client is due. */
#ifndef ZENO_BOTS_SWARM_H
#define ZENO_BOTS_SWARM_H

#include "base/duration.h"
#include "player/credentials.h"
#include "player/totals.h"

#define ZENO_NEVER INT64_MAX

typedef struct zeno_swarm_options {
    zeno_run_options run;
    const zeno_credentials *credentials; /* outlives the swarm */
    uint32_t count;
    uint32_t behavior; /* a zeno_behavior */
    uint32_t seed;
    uint32_t predicting;
    double joins_per_second;
    double leaves_per_second; /* each is replaced by a new bot */
    bool finds_capacity;
    bool uses_web;
} zeno_swarm_options;

typedef struct zeno_swarm zeno_swarm;

/* Returns NULL when out of memory. */
zeno_swarm *zeno_swarm_create(const zeno_swarm_options *options);

/* Has every bot say goodbye first. */
void zeno_swarm_destroy(zeno_swarm *swarm);

/* Holds the swarm to this many bots, up to its `count`, which is where it starts. Lowering it removes none. */
void zeno_swarm_set_count(zeno_swarm *swarm, uint32_t count, zeno_nanoseconds now);

/* Connects and updates the bots that are due. Returns when to call again, or ZENO_NEVER once no bot is left. */
zeno_nanoseconds zeno_swarm_advance(zeno_swarm *swarm, zeno_nanoseconds now);

/* When the first bot joined or was refused; ZENO_NEVER until then. */
zeno_nanoseconds zeno_swarm_began_at(const zeno_swarm *swarm);

/* Everything so far. This visits every bot. */
zeno_totals zeno_swarm_totals(const zeno_swarm *swarm);

/* Whether any bot's connection has ended in this way. */
bool zeno_swarm_saw_end(const zeno_swarm *swarm, zeno_client_end end);

#endif
