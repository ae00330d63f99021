/* The line that shows how a load test is going: rewritten twice a second on a terminal, else printed every 5 s. */
#ifndef ZENO_BOTS_PROGRESS_H
#define ZENO_BOTS_PROGRESS_H

#include "base/duration.h"
#include "player/totals.h"

typedef struct zeno_progress {
    uint32_t bot_count;
    zeno_nanoseconds started_at;
    zeno_nanoseconds interval;

    /* As of the last line. */
    zeno_nanoseconds shown_at;
    zeno_nanoseconds cpu;
    zeno_client_statistics sums;
    zeno_punctuality punctuality;
} zeno_progress;

zeno_progress zeno_progress_make(uint32_t bot_count, zeno_nanoseconds now);
bool zeno_progress_is_due(const zeno_progress *progress, zeno_nanoseconds now);
void zeno_progress_show(zeno_progress *progress, const zeno_totals *totals, zeno_nanoseconds now);

/* The closing summary. */
void zeno_progress_finish(const zeno_progress *progress, const zeno_totals *totals, zeno_nanoseconds now);

#endif
