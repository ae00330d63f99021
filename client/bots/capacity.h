/* The search for the most players that a server holds. The load rises in steps; each is given time to settle and is
 * then watched. The server says in its snapshots when it is late or shedding. */
#ifndef ZENO_BOTS_CAPACITY_H
#define ZENO_BOTS_CAPACITY_H

#include "base/duration.h"
#include "player/totals.h"

/* Set `most` and leave the rest zeroed. */
typedef struct zeno_capacity_search {
    uint32_t most;
    uint32_t wanted; /* how many bots should play now */
    zeno_capacity found;

    zeno_nanoseconds next_look_at;
    zeno_nanoseconds step_began_at;
    bool is_watching;
    uint32_t failures; /* in a row */
    zeno_client_statistics sums_before;
    zeno_punctuality punctuality_before;
} zeno_capacity_search;

/* Call from `next_look_at` on. The search is over when `found` has a limit. */
void zeno_capacity_look(zeno_capacity_search *search, const zeno_totals *totals, zeno_nanoseconds now);

#endif
