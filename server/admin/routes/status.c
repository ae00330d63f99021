/* How the server is doing. */
#include "admin/routes/api.h"
#include "admin/stats/slot_counts.h"
#include "program/clocks.h"

#include <sodium.h>

enum {
    /* The ring's other entry holds the span in progress. */
    ENDED_SPANS = ZENO_SPAN_COUNT - 1
};

void zeno_get_health(zeno_api *api, zeno_request *request)
{
    if (api->stats.report.is_stopping) {
        zeno_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is stopping");
    } else if (!zeno_tick_stats_is_ticking(&api->stats, zeno_clock_now())) {
        zeno_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the match has not ticked for over a second");
    } else {
        zeno_write_object(&request->reply, NULL);
        zeno_write_text(&request->reply, "status", "ok");
        zeno_write_integer(&request->reply, "tick", zeno_match_world(api->options.match)->tick);
        zeno_write_object_end(&request->reply);
    }
}

static void write_map(zeno_json_writer *reply, const zeno_loaded_map *loaded)
{
    char hash[2 * ZENO_MAP_HASH_SIZE + 1];
    zeno_write_object(reply, "map");
    zeno_write_text(reply, "name", loaded->name);
    zeno_write_text(reply, "path", loaded->path);
    zeno_write_text(reply, "hash", sodium_bin2hex(hash, sizeof hash, loaded->map->hash, sizeof loaded->map->hash));
    zeno_write_count(reply, "triangles", loaded->map->mesh.triangle_count);
    zeno_write_object_end(reply);
}

static void write_step(zeno_json_writer *reply, const zeno_step *step)
{
    zeno_write_object(reply, "step");
    zeno_write_text(reply, "name", step->name);
    zeno_write_text(reply, "hash", step->source_hash);
    zeno_write_object_end(reply);
}

static void write_players(zeno_json_writer *reply, const zeno_match *match)
{
    zeno_slot_counts slots = zeno_count_slots(match);
    zeno_write_object(reply, "players");
    zeno_write_count(reply, "total", zeno_match_count(match)->players);
    for (size_t status = 0; status < ZENO_SLOT_STATUS_COUNT; status++)
        zeno_write_count(reply, ZENO_SLOT_STATUS_NAMES[status], slots.counts[status]);
    zeno_write_object_end(reply);
}

void zeno_get_status(zeno_api *api, zeno_request *request)
{
    const zeno_settings *settings = zeno_match_settings(api->options.match);
    const zeno_world *world = zeno_match_world(api->options.match);
    zeno_transport_counters traffic = zeno_transport_count(api->options.transport);
    zeno_json_writer *reply = &request->reply;
    reply->line_per_member = true;
    zeno_write_object(reply, NULL);
    zeno_write_text(reply, "name", settings->name);
    zeno_write_text(reply, "version", ZENO_VERSION);
    zeno_write_rounded(reply, "started", api->started_at_unix);
    zeno_write_rounded(reply, "uptime_seconds", zeno_seconds_of(zeno_clock_now() - api->stats.started_at));
    zeno_write_integer(reply, "tick", world->tick);
    zeno_write_count(reply, "tick_rate", settings->rules.tick_rate);
    zeno_write_count(reply, "late_ticks", api->stats.report.late);
    zeno_write_number(reply, "time_scale", (double)world->scale / ZENO_FULL_SPEED);
    zeno_write_number(reply, "base_time_scale", (double)world->timeline.base / ZENO_FULL_SPEED);
    zeno_write_bool(reply, "draining", zeno_match_is_draining(api->options.match));
    zeno_write_bool(reply, "stops_when_drained", api->stops_when_drained);
    zeno_write_text(reply, "admission", zeno_admission_name(zeno_access_admission(api->options.access)));
    zeno_write_text(reply, "server_key", zeno_access_public_key(api->options.access));
    write_map(reply, *api->options.loaded_map);
    zeno_write_bool(reply, "map_loading", api->options.is_loading_map(api->options.context));
    zeno_write_text(reply, "status_text", zeno_match_status_text(api->options.match));
    if (world->step != NULL)
        write_step(reply, world->step);
    zeno_write_count(reply, "entities", world->entities->count);
    zeno_write_count(reply, "max_players", settings->max_players);
    write_players(reply, api->options.match);
    zeno_write_count(reply, "bytes_sent", traffic.bytes_sent);
    zeno_write_count(reply, "bytes_received", traffic.bytes_received);
    zeno_write_object_end(reply);
}

static void write_spans(zeno_request *request)
{
    zeno_json_writer *reply = &request->reply;
    const zeno_span *spans = request->data;
    zeno_write_object(reply, NULL);
    zeno_write_number(reply, "span_seconds", zeno_seconds_of(ZENO_SPAN_DURATION));
    zeno_write_array(reply, "spans");
    for (const zeno_span *span = spans; span < spans + ENDED_SPANS; span++) {
        if (span->number < 0)
            continue;
        zeno_write_object(reply, NULL);
        zeno_write_count(reply, "ticks", span->ticks);
        zeno_write_integer(reply, "slowest_us", span->slowest / ZENO_MICROSECOND);
        zeno_write_object(reply, "mean_us");
        for (size_t phase = 0; phase < ZENO_PHASE_COUNT; phase++)
            zeno_write_rounded(reply, ZENO_TICK_PHASE_NAMES[phase],
                               span->ticks > 0 ? (double)span->phases[phase] / ZENO_MICROSECOND / span->ticks : 0.0);
        zeno_write_object_end(reply);
        zeno_write_object_end(reply);
    }
    zeno_write_array_end(reply);
    zeno_write_object_end(reply);
}

void zeno_get_ticks(zeno_api *api, zeno_request *request)
{
    zeno_span *spans = zeno_request_allocate(request, ENDED_SPANS * sizeof *spans);
    if (spans == NULL)
        return;
    zeno_nanoseconds now = zeno_clock_now();
    for (int64_t i = 0; i < ENDED_SPANS; i++)
        spans[i] = zeno_tick_stats_span(&api->stats, ENDED_SPANS - 1 - i, now);
    zeno_request_defer(request, write_spans, NULL);
}
