/* Tells the host when the server falls behind: at once, and then at most every 5 s, leaving no dropped tick out. */
#ifndef ZENO_HOST_LOOP_STALL_WATCH_H
#define ZENO_HOST_LOOP_STALL_WATCH_H

#include "base/log.h"
#include "host/loop/tick_schedule.h"

/* Set `logger` and leave the rest zeroed. */
typedef struct zeno_stall_watch {
    zeno_logger logger;
    bool catching_up;
    zeno_nanoseconds quiet_until;

    /* Since the last warning. */
    zeno_nanoseconds longest;
    int64_t caught_up;
    int64_t dropped;
} zeno_stall_watch;

void zeno_stall_watch_note(zeno_stall_watch *watch, const zeno_tick_turn *turn, zeno_nanoseconds now);

/* Says whatever has been held back. */
void zeno_stall_watch_flush(zeno_stall_watch *watch);

#endif
