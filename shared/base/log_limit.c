#include "base/log_limit.h"

#include <inttypes.h>

#define LINE_COST (500 * ZENO_MILLISECOND)
#define BURST_LINES 64

bool zeno_log_limit_allows(zeno_log_limit *limit, const zeno_logger *logger, zeno_nanoseconds now)
{
    if (!limit->started || limit->paid_until < now)
        limit->paid_until = now;
    limit->started = true;
    if (limit->paid_until - now >= BURST_LINES * LINE_COST) {
        limit->withheld++;
        return false;
    }
    limit->paid_until += LINE_COST;
    if (limit->withheld > 0)
        zeno_log(logger, ZENO_LOG_INFO, "%" PRIu64 " more lines about clients were left out", limit->withheld);
    limit->withheld = 0;
    return true;
}
