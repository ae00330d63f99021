#include "host/loop/stall_watch.h"

#include <inttypes.h>

/* Shorter delays are counted as late ticks, but are too ordinary on a shared machine to warn of. */
#define SHORTEST_STALL (100 * ZENO_MILLISECOND)
#define WARNING_INTERVAL (5 * ZENO_SECOND)

void zeno_stall_watch_flush(zeno_stall_watch *watch)
{
    if (watch->longest == 0)
        return;
    int64_t milliseconds = watch->longest / ZENO_MILLISECOND;
    if (watch->caught_up > 0)
        zeno_log(&watch->logger, ZENO_LOG_WARNING,
                 "stalled and fell %" PRId64 " ms behind: catching up %" PRId64 " ticks, dropped %" PRId64,
                 milliseconds, watch->caught_up, watch->dropped);
    else
        zeno_log(&watch->logger, ZENO_LOG_WARNING,
                 "cannot keep up: still %" PRId64 " ms behind, dropped %" PRId64 " ticks", milliseconds,
                 watch->dropped);
    watch->longest = 0;
    watch->caught_up = 0;
    watch->dropped = 0;
}

void zeno_stall_watch_note(zeno_stall_watch *watch, const zeno_tick_turn *turn, zeno_nanoseconds now)
{
    bool begins = !watch->catching_up && turn->missed >= SHORTEST_STALL;
    if (begins)
        watch->caught_up += turn->behind;
    if ((begins || turn->dropped > 0) && turn->missed > watch->longest)
        watch->longest = turn->missed;
    watch->dropped += turn->dropped;
    watch->catching_up = (begins || watch->catching_up) && turn->behind > 0;

    if (watch->longest > 0 && now >= watch->quiet_until) {
        zeno_stall_watch_flush(watch);
        watch->quiet_until = now + WARNING_INTERVAL;
    }
}
