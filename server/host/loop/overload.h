/* Decides how much to shed, from how full the ticks are. Far updates go first, then every other snapshot, then two in
 * three. It eases off a step at a time, and waits longer after each try that proved too early. */
#ifndef ZENO_HOST_LOOP_OVERLOAD_H
#define ZENO_HOST_LOOP_OVERLOAD_H

#include "base/duration.h"
#include "base/log.h"
#include "match/replication/shedding.h"

/* A zeroed one sheds nothing. */
typedef struct zeno_overload {
    uint32_t level;
    double load; /* smoothed */
    zeno_nanoseconds changed_at;
    zeno_nanoseconds calm_since;
    bool last_eased;
    uint32_t early_tries;

    uint64_t shed_ticks;
    uint64_t episodes;
} zeno_overload;

/* Call after each tick, with the time that it took from start to end and the time that it had. */
zeno_shedding zeno_overload_note(zeno_overload *overload, zeno_nanoseconds spent, zeno_nanoseconds period,
                                 zeno_nanoseconds now, const zeno_logger *logger);

#endif
