#include "host/commands/server_report.h"

#include "admin/stats/tick_stats.h"
#include "program/clocks.h"
#include "program/output_file.h"
#include "program/resources.h"
#include "json/json_writer.h"

#include <sys/resource.h>

/* getrusage is only the fallback, because its figure includes the process that started this one. */
static uint64_t peak_resident_bytes(void)
{
    uint64_t bytes = zeno_resident_memory_of(0).peak_bytes;
    struct rusage usage;
    return bytes == 0 && getrusage(RUSAGE_SELF, &usage) == 0 ? 1024 * (uint64_t)usage.ru_maxrss : bytes;
}

static void write_microseconds(zeno_json_writer *writer, const char *key, double nanoseconds)
{
    zeno_write_rounded(writer, key, nanoseconds / ZENO_MICROSECOND);
}

static void write_costs(zeno_json_writer *writer, const zeno_tick_meter *meter)
{
    const zeno_histogram *ticks = &meter->tick_nanoseconds;
    double tick_count = ticks->count > 0 ? (double)ticks->count : 1.0;

    zeno_write_count(writer, "rss_peak_bytes", peak_resident_bytes());
    zeno_write_rounded(writer, "cpu_seconds", zeno_seconds_of(zeno_clock_process_cpu()));
    zeno_write_object(writer, "tick_cpu_us");
    write_microseconds(writer, "p50", zeno_histogram_percentile(ticks, 0.5));
    write_microseconds(writer, "p99", zeno_histogram_percentile(ticks, 0.99));
    write_microseconds(writer, "max", ticks->most);
    write_microseconds(writer, "mean", (double)ticks->sum / tick_count);
    zeno_write_object_end(writer);
    zeno_write_object(writer, "phase_cpu_us");
    for (size_t phase = 0; phase < ZENO_PHASE_COUNT; phase++)
        write_microseconds(writer, ZENO_TICK_PHASE_NAMES[phase], (double)meter->phase_totals[phase] / tick_count);
    zeno_write_object_end(writer);
}

static void write_traffic(zeno_json_writer *writer, const zeno_match_counters *match,
                          const zeno_transport_counters *traffic)
{
    zeno_write_count(writer, "inputs_received", match->inputs_received);
    zeno_write_count(writer, "inputs_missed", match->inputs_missed);
    zeno_write_count(writer, "snapshots_sent", match->snapshots_sent);
    zeno_write_count(writer, "messages_refused", match->messages_refused);
    zeno_write_count(writer, "datagrams_received", traffic->datagrams_received);
    zeno_write_count(writer, "datagrams_sent", traffic->datagrams_sent);
    zeno_write_count(writer, "bytes_received", traffic->bytes_received);
    zeno_write_count(writer, "bytes_sent", traffic->bytes_sent);
    zeno_write_count(writer, "kernel_drops", traffic->kernel_drops);
    zeno_write_count(writer, "send_drops", traffic->send_drops);
    zeno_write_object(writer, "datagrams_dropped");
    for (zeno_drop_reason reason = 0; reason < ZENO_DROP_REASON_COUNT; reason++)
        zeno_write_count(writer, zeno_drop_reason_name(reason), traffic->dropped[reason]);
    zeno_write_object_end(writer);
    zeno_write_object(writer, "turned_away");
    for (zeno_rejection reason = ZENO_REJECTION_NONE + 1; reason < ZENO_REJECTION_COUNT; reason++)
        zeno_write_count(writer, zeno_rejection_name(reason), match->turned_away[reason]);
    zeno_write_object_end(writer);
}

static void write_play(zeno_json_writer *writer, const zeno_match_counters *match)
{
    zeno_write_count(writer, "arrows_fired", match->events[ZENO_EVENT_ARROW_FIRED]);
    zeno_write_count(writer, "arrow_hits", match->events[ZENO_EVENT_ARROW_HIT]);
    zeno_write_count(writer, "knockbacks", match->events[ZENO_EVENT_KNOCKBACK]);
    zeno_write_count(writer, "time_effects", match->events[ZENO_EVENT_TIME_EFFECT_START]);
    zeno_write_count(writer, "deaths", match->events[ZENO_EVENT_DEATH]);
    zeno_write_count(writer, "shots_refused", match->events[ZENO_EVENT_SHOT_REFUSED]);
    zeno_write_count(writer, "casts_refused", match->events[ZENO_EVENT_CAST_REFUSED]);
}

bool zeno_server_report_write(const char *path, const zeno_match_counters *match,
                              const zeno_transport_counters *traffic, const zeno_tick_meter *meter, zeno_error *error)
{
    zeno_output output;
    if (!zeno_output_open(&output, path, ZENO_OUTPUT_WHOLE, error))
        return false;
    zeno_json_writer writer = {.stream = output.stream, .line_per_member = true};
    zeno_write_object(&writer, NULL);
    zeno_write_count(&writer, "ticks", match->ticks);
    zeno_write_count(&writer, "late_ticks", meter->late_ticks);
    zeno_write_count(&writer, "dropped_ticks", meter->dropped_ticks);
    zeno_write_count(&writer, "shed_ticks", meter->overload.shed_ticks);
    zeno_write_count(&writer, "overloads", meter->overload.episodes);
    zeno_write_count(&writer, "players_peak", match->players_peak);
    zeno_write_count(&writer, "player_ticks", match->player_ticks);
    write_costs(&writer, meter);
    write_traffic(&writer, match, traffic);
    write_play(&writer, match);
    zeno_write_object_end(&writer);
    return zeno_output_close(&output, error);
}
