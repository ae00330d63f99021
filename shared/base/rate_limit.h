/* Lets something happen at a steady rate, and in bursts after a rest. */
#ifndef ZENO_BASE_RATE_LIMIT_H
#define ZENO_BASE_RATE_LIMIT_H

#include "base/duration.h"

#include <stdbool.h>

/* `paid_until` starts at 0, and is all the state there is. Returns false, and spends nothing, past the allowance. */
static inline bool zeno_rate_limit_take(zeno_nanoseconds *paid_until, zeno_nanoseconds now, uint32_t per_second,
                                        uint32_t burst)
{
    zeno_nanoseconds cost = ZENO_SECOND / per_second;
    zeno_nanoseconds next = (*paid_until > now ? *paid_until : now) + cost;
    if (next - now > cost * burst)
        return false;
    *paid_until = next;
    return true;
}

#endif
