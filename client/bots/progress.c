#include "bots/progress.h"

#include "program/clocks.h"
#include "program/console.h"

#include <inttypes.h>

zeno_progress zeno_progress_make(uint32_t bot_count, zeno_nanoseconds now)
{
    return (zeno_progress){
        .bot_count = bot_count,
        .started_at = now,
        .interval = zeno_console_is_terminal() ? ZENO_SECOND / 2 : 5 * ZENO_SECOND,
        .shown_at = now,
    };
}

bool zeno_progress_is_due(const zeno_progress *progress, zeno_nanoseconds now)
{
    return now - progress->shown_at >= progress->interval;
}

static const char *bottleneck_of(const zeno_progress *progress, const zeno_totals *totals)
{
    if (zeno_punctuality_is_poor(zeno_punctuality_since(totals->punctuality, progress->punctuality)))
        return "  BOTS BEHIND";
    return zeno_totals_shows_strain(totals, &progress->sums) ? "  SERVER BEHIND" : "";
}

void zeno_progress_show(zeno_progress *progress, const zeno_totals *totals, zeno_nanoseconds now)
{
    zeno_nanoseconds cpu = zeno_clock_process_cpu();
    double seconds = zeno_seconds_of(now - progress->shown_at);
    double kilobytes = (double)(totals->sums.bytes_received - progress->sums.bytes_received) / 1000.0;
    zeno_console_show_progress("%.0f s  %u/%u playing  rtt %.0f ms  down %.0f kB/s  unexplained %" PRIu64
                               "  cpu %.0f%%%s",
                               zeno_seconds_of(now - progress->started_at), totals->playing, progress->bot_count,
                               zeno_totals_round_trip_ms(totals, 0.5), kilobytes / seconds,
                               totals->sums.corrections[ZENO_CORRECTION_UNEXPLAINED],
                               100.0 * zeno_seconds_of(cpu - progress->cpu) / seconds, bottleneck_of(progress, totals));
    progress->shown_at = now;
    progress->cpu = cpu;
    progress->sums = totals->sums;
    progress->punctuality = totals->punctuality;
}

void zeno_progress_finish(const zeno_progress *progress, const zeno_totals *totals, zeno_nanoseconds now)
{
    double seconds = zeno_seconds_of(now - progress->started_at);
    double cpu_percent = 100.0 * zeno_seconds_of(zeno_clock_process_cpu()) / seconds;
    zeno_console_say("ran          %.1f s, on %.0f%% of a core", seconds, cpu_percent);
    zeno_totals_say(totals);
    if (zeno_punctuality_is_poor(totals->punctuality))
        zeno_console_say("warning: the bots could not keep up with their own ticks, so these figures measure them and "
                         "not the server; lower --predict or --count, or give them a core of their own");
}
