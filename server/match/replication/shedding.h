/* What a match leaves out of its snapshots while its host is short of time. The simulation is never cut. */
#ifndef ZENO_MATCH_SHEDDING_H
#define ZENO_MATCH_SHEDDING_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it leaves out nothing. */
typedef struct zeno_shedding {
    float far_updates;          /* the share that is left out, below 1 */
    uint32_t skipped_snapshots; /* after each one that a client is sent */
    bool is_strained;           /* clients are told: the server is late, or is shedding */
} zeno_shedding;

#endif
