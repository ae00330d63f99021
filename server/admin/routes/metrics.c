/* Prometheus' text format. No label holds anything that a player or a host has typed. */
#include "admin/routes/api.h"
#include "admin/stats/slot_counts.h"
#include "program/clocks.h"
#include "program/resources.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct family {
    FILE *stream;
    const char *name;
} family;

static family describe(FILE *stream, const char *type, const char *name, const char *help)
{
    fprintf(stream, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
    return (family){stream, name};
}

static void gauge(FILE *stream, const char *name, double value, const char *help)
{
    describe(stream, "gauge", name, help);
    fprintf(stream, "%s %.15g\n", name, value);
}

static void counter(FILE *stream, const char *name, uint64_t value, const char *help)
{
    describe(stream, "counter", name, help);
    fprintf(stream, "%s %" PRIu64 "\n", name, value);
}

static void sample(family metric, const char *label, const char *text, uint64_t value)
{
    fprintf(metric.stream, "%s{%s=\"%s\"} %" PRIu64 "\n", metric.name, label, text, value);
}

/* `phase` may be NULL. */
static void histogram(family metric, const char *phase, const zeno_buckets *buckets, const double *bounds)
{
    char labels[48] = "";
    char before_bound[48] = "{";
    if (phase != NULL) {
        snprintf(labels, sizeof labels, "{phase=\"%s\"}", phase);
        snprintf(before_bound, sizeof before_bound, "{phase=\"%s\",", phase);
    }
    uint64_t so_far = 0;
    for (size_t i = 0; i < ZENO_BUCKET_COUNT; i++) {
        so_far += buckets->counts[i];
        fprintf(metric.stream, "%s_bucket%sle=\"%g\"} %" PRIu64 "\n", metric.name, before_bound, bounds[i], so_far);
    }
    fprintf(metric.stream, "%s_bucket%sle=\"+Inf\"} %" PRIu64 "\n", metric.name, before_bound, buckets->count);
    fprintf(metric.stream, "%s_sum%s %.9f\n", metric.name, labels, buckets->sum);
    fprintf(metric.stream, "%s_count%s %" PRIu64 "\n", metric.name, labels, buckets->count);
}

static void write_ticks(FILE *stream, const zeno_api *api)
{
    const zeno_tick_stats *stats = &api->stats;
    const zeno_world *world = zeno_match_world(api->options.match);
    counter(stream, "zeno_ticks_total", zeno_match_count(api->options.match)->ticks, "Ticks run.");
    counter(stream, "zeno_late_ticks_total", stats->report.late, "Ticks that began a period or more late.");
    counter(stream, "zeno_dropped_ticks_total", stats->report.dropped, "Ticks given up after a stall.");
    counter(stream, "zeno_shed_ticks_total", stats->report.shed, "Ticks that sent less, because of overload.");
    gauge(stream, "zeno_overload_level", stats->report.overload_level, "0 while everything is being sent.");
    gauge(stream, "zeno_recording", stats->report.is_recording, "1 while the match is being recorded.");
    gauge(stream, "zeno_tick_period_seconds", 1.0 / world->rules.tick_rate, "The time that one tick may take.");
    gauge(stream, "zeno_time_scale_ratio", (double)world->scale / ZENO_FULL_SPEED, "The speed of the world's time.");
    gauge(stream, "zeno_entities", world->entities->count, "Entities in the world.");
    histogram(describe(stream, "histogram", "zeno_tick_cpu_seconds", "Processor time of a whole tick."), NULL,
              &stats->tick_cost, ZENO_COST_BOUNDS);
    family phases = describe(stream, "histogram", "zeno_tick_phase_cpu_seconds", "Processor time of a tick's phase.");
    for (size_t phase = 0; phase < ZENO_PHASE_COUNT; phase++)
        histogram(phases, ZENO_TICK_PHASE_NAMES[phase], &stats->phase_costs[phase], ZENO_COST_BOUNDS);
}

static void write_players(FILE *stream, const zeno_api *api)
{
    const zeno_match_counters *counters = zeno_match_count(api->options.match);
    zeno_slot_counts slots = zeno_count_slots(api->options.match);
    family players = describe(stream, "gauge", "zeno_players", "Places that are taken.");
    for (size_t status = 0; status < ZENO_SLOT_STATUS_COUNT; status++)
        sample(players, "state", ZENO_SLOT_STATUS_NAMES[status], slots.counts[status]);
    gauge(stream, "zeno_max_players", zeno_match_settings(api->options.match)->max_players, "Slots in the match.");
    gauge(stream, "zeno_draining", zeno_match_is_draining(api->options.match), "1 while no new player is taken.");
    histogram(describe(stream, "histogram", "zeno_round_trip_seconds", "Each client's round trip, once a second."),
              NULL, &api->stats.round_trips, ZENO_ROUND_TRIP_BOUNDS);
    counter(stream, "zeno_player_ticks_total", counters->player_ticks, "Steps of one player.");
    counter(stream, "zeno_late_inputs_total", counters->inputs_missed, "Steps of a client whose input had not come.");
    counter(stream, "zeno_resumes_total", counters->resumes, "Clients that came back to their player.");

    family refusals = describe(stream, "counter", "zeno_join_refusals_total", "Clients that were not let in.");
    for (zeno_rejection reason = ZENO_REJECTION_NONE + 1; reason < ZENO_REJECTION_COUNT; reason++)
        sample(refusals, "reason", zeno_rejection_name(reason), counters->turned_away[reason]);
    refusals = describe(stream, "counter", "zeno_action_refusals_total", "Shots and casts that were refused.");
    for (zeno_refusal reason = ZENO_REFUSAL_NONE + 1; reason < ZENO_REFUSAL_COUNT; reason++)
        sample(refusals, "reason", zeno_refusal_name(reason), counters->refusals[reason]);
    family events = describe(stream, "counter", "zeno_events_total", "What happened in the world.");
    for (zeno_event_type type = 0; type < ZENO_EVENT_TYPE_COUNT; type++)
        if (zeno_event_comes_from_world(type))
            sample(events, "type", zeno_event_name(type), counters->events[type]);
}

static void write_traffic(FILE *stream, const zeno_api *api)
{
    const zeno_match_counters *counters = zeno_match_count(api->options.match);
    zeno_transport_counters traffic = zeno_transport_count(api->options.transport);
    counter(stream, "zeno_received_bytes_total", traffic.bytes_received, "UDP payload received.");
    counter(stream, "zeno_sent_bytes_total", traffic.bytes_sent, "UDP payload sent.");
    counter(stream, "zeno_received_datagrams_total", traffic.datagrams_received, "Datagrams received.");
    counter(stream, "zeno_sent_datagrams_total", traffic.datagrams_sent, "Datagrams sent.");
    counter(stream, "zeno_send_drops_total", traffic.send_drops, "Datagrams lost because the send buffer was full.");
    counter(stream, "zeno_received_inputs_total", counters->inputs_received, "Datagrams that held inputs.");
    counter(stream, "zeno_sent_snapshots_total", counters->snapshots_sent, "Snapshots sent.");
    counter(stream, "zeno_refused_messages_total", counters->messages_refused, "Malformed or unwanted messages.");
    family drops = describe(stream, "counter", "zeno_dropped_datagrams_total", "Datagrams that had no effect.");
    sample(drops, "reason", "receive_buffer_full", traffic.kernel_drops);
    for (zeno_drop_reason reason = 0; reason < ZENO_DROP_REASON_COUNT; reason++)
        sample(drops, "reason", zeno_drop_reason_name(reason), traffic.dropped[reason]);
}

static void write_process(FILE *stream, const zeno_api *api)
{
    sample(describe(stream, "gauge", "zeno_build_info", "The server's release."), "version", ZENO_VERSION, 1);
    counter(stream, "zeno_refused_admin_requests_total", api->guard.requests_refused, "For their token or origin.");
    counter(stream, "zeno_dropped_log_lines_total", zeno_log_queue_dropped(api->options.log),
            "Lines lost while the log was not being read.");
    describe(stream, "counter", "process_cpu_seconds_total", "User and system processor time.");
    fprintf(stream, "process_cpu_seconds_total %.6f\n", zeno_seconds_of(zeno_clock_process_cpu()));
    gauge(stream, "process_resident_memory_bytes", (double)zeno_resident_memory_of(0).bytes, "Resident memory.");
    gauge(stream, "process_start_time_seconds", api->started_at_unix, "When the match began, as Unix time.");
}

void zeno_get_metrics(zeno_api *api, zeno_request *request)
{
    request->content_type = "text/plain; version=0.0.4; charset=utf-8";
    write_ticks(request->reply.stream, api);
    write_players(request->reply.stream, api);
    write_traffic(request->reply.stream, api);
    write_process(request->reply.stream, api);
}
