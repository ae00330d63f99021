/* Keeps lines that a peer can cause from flooding a log: a burst is let through, then a few each second. */
#ifndef ZENO_BASE_LOG_LIMIT_H
#define ZENO_BASE_LOG_LIMIT_H

#include "base/duration.h"
#include "base/log.h"

#include <stdbool.h>

/* A zeroed limit has its whole burst left. */
typedef struct zeno_log_limit {
    bool started;
    zeno_nanoseconds paid_until;
    uint64_t withheld;
} zeno_log_limit;

/* Whether to log one more line now. Before saying yes after a no, it logs how many lines were withheld. */
bool zeno_log_limit_allows(zeno_log_limit *limit, const zeno_logger *logger, zeno_nanoseconds now);

#endif
