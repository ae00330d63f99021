#include "host/commands/join_command.h"
#include "host/commands/server_report.h"
#include "host/commands/subcommands.h"
#include "host/loop/tick_loop.h"
#include "host/parts/parts.h"
#include "host/parts/reload.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/output_file.h"

#include <inttypes.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

enum {
    LEAST_MAPPED_BYTES = 32 * 1024
};

typedef struct serving {
    zeno_server server;
    size_t parts_asked;
    double duration_seconds;
    const char *report_path;
    bool verbose;
} serving;

static const zeno_flag SERVE_FLAGS[] = {
    {"--config", "FILE", ZENO_FLAG_TEXT, offsetof(serving, server.configuration.path),
     .help = "Read settings from JSON"},
    {"--duration", "SECONDS", ZENO_FLAG_NUMBER, offsetof(serving, duration_seconds), .least = 0.001, .most = 1e9,
     .help = "Stop after this long, instead of at SIGINT or SIGTERM"},
    {"--report", "FILE", ZENO_FLAG_TEXT, offsetof(serving, report_path),
     .help = "On exit, write counts and timings as JSON; - is stdout"},
    {"--verbose", NULL, ZENO_FLAG_SWITCH, offsetof(serving, verbose), .help = "Log debug lines too"},
};

static void describe_match(zeno_server *server)
{
    const zeno_settings *settings = &server->settings;
    server->listening = (zeno_udp_listen_options){
        .address = settings->bind,
        .port = (uint16_t)settings->port,
        .peer_capacity = zeno_match_peer_capacity(settings),
        .logger = server->logger,
        .connections_per_address = settings->connections_per_address,
        .attempts_per_address_minute = settings->attempts_per_address,
        .exempt_addresses = settings->exempt_addresses,
    };
    server->playing = (zeno_match_options){
        .settings = settings,
        .map = server->loaded_map->map,
        .step = settings->rules.step,
        .logger = server->logger,
        .seed = 1,
        .phase_ended = zeno_tick_meter_end_phase,
        .context = &server->meter,
    };
}

static bool prepare(serving *run, zeno_error *error)
{
    zeno_server *server = &run->server;
    const zeno_settings *settings = &server->settings;
    const char *inputs[] = {server->configuration.path, settings->map,
                            settings->record,           settings->mode,
                            settings->mode_config,      settings->step,
                            settings->password_file,    settings->tuning_password_file,
                            settings->token_keys_file,  settings->admin_token_file};
    if (!zeno_output_check(run->report_path, inputs, ZENO_ROWS(inputs), error) ||
        !zeno_configuration_load_step(&server->configuration, &server->settings, error))
        return false;
    server->loaded_map = zeno_loaded_map_load(settings->map, error);
    if (server->loaded_map == NULL)
        return false;
    describe_match(server);
    return zeno_parts_prepare(server, &run->parts_asked, error);
}

static bool open_match(zeno_server *server, zeno_error *error)
{
    server->transport = zeno_udp_listen(&server->listening, error);
    if (server->transport == NULL || !zeno_parts_listen(server, error))
        return false;
    server->playing.transport = server->transport;
    server->match = zeno_match_create(&server->playing, error);
    return server->match != NULL;
}

static void log_hiding(const zeno_logger *logger, const zeno_settings *settings)
{
    float run_speed = settings->rules.movement.speed * settings->rules.movement.run_multiplier;
    zeno_log(logger, ZENO_LOG_INFO, "enemies who are out of sight and beyond %g m are withheld",
             (double)settings->hearing_distance);
    if (settings->reveal_speed < run_speed)
        zeno_log(logger, ZENO_LOG_WARNING, "reveal_speed is %g but players run at %g m/s, so enemies may appear late",
                 (double)settings->reveal_speed, (double)run_speed);
    if (settings->hearing_distance >= settings->view_distance)
        zeno_log(logger, ZENO_LOG_WARNING, "hearing_distance is not below view_distance, so nobody will be hidden");
}

static bool start(void *context, uv_loop_t *events, zeno_error *error)
{
    zeno_server *server = context;
    server->events = events;
    if (!zeno_parts_start(server, error))
        return false;
    const zeno_settings *settings = &server->settings;
    zeno_log(&server->logger, ZENO_LOG_INFO, "\"%s\" plays %s at %u Hz; slots: %u, bots: %u", settings->name,
             zeno_loaded_map_title(server->loaded_map), settings->rules.tick_rate, settings->max_players,
             settings->bots);
    if (settings->hide_unseen)
        log_hiding(&server->logger, settings);
    zeno_interfaces interfaces = {0};
    uv_interface_addresses(&interfaces.list, &interfaces.count);
    const char *step_file = settings->step[0] != '\0' ? settings->step : "FILE"; /* a linked step has no path */
    zeno_log_join_command(&server->logger, settings->bind, zeno_udp_port(server->transport),
                          settings->rules.step != NULL ? step_file : NULL, server->web_link, &interfaces);
    uv_free_interface_addresses(interfaces.list, interfaces.count);
    return true;
}

static const char *after_tick(void *context, zeno_nanoseconds now, bool is_stopping)
{
    zeno_server *server = context;
    server->is_stopping = is_stopping;
    zeno_parts_after_tick(server, now);
    return server->cause_to_stop;
}

static bool play_match(serving *run, zeno_error *error)
{
    zeno_server *server = &run->server;
    zeno_tick_loop_options options = {
        .match = server->match,
        .transport = server->transport,
        .meter = &server->meter,
        .logger = server->logger,
        .tick_rate = server->settings.rules.tick_rate,
        .duration = zeno_nanoseconds_of(run->duration_seconds),
        .start = start,
        .after_tick = after_tick,
        .reload = zeno_reload_soon,
        .context = server,
    };
    if (!zeno_tick_loop_run(&options, error))
        return false;

    const zeno_match_counters *counters = zeno_match_count(server->match);
    zeno_transport_counters traffic = zeno_transport_count(server->transport);
    zeno_log(&server->logger, ZENO_LOG_INFO, "stopped; ticks: %" PRIu64 ", late: %" PRIu64 ", most players at once: %u",
             counters->ticks, server->meter.late_ticks, counters->players_peak);
    return run->report_path == NULL ||
           zeno_server_report_write(run->report_path, counters, &traffic, &server->meter, error);
}

static void close_server(serving *run)
{
    zeno_server *server = &run->server;
    if (server->match != NULL)
        zeno_match_destroy(server->match);
    if (server->transport != NULL)
        zeno_transport_destroy(server->transport);
    zeno_parts_close(server, run->parts_asked);
    zeno_loaded_map_release(server->loaded_map, NULL);
}

static zeno_exit_code serve(serving *run, zeno_error *error)
{
    zeno_server *server = &run->server;
    if (!zeno_configuration_read(&server->configuration, &server->settings, error))
        return ZENO_EXIT_BAD_INPUT;
    server->log = zeno_log_queue_open(STDERR_FILENO, run->verbose, error);
    if (server->log == NULL)
        return ZENO_EXIT_FAILED;
    zeno_log_queue_use_json(server->log, server->settings.log_format == ZENO_LOG_FORMAT_JSON);
    server->logger = zeno_log_queue_logger(server->log);
    if (!prepare(run, error))
        return ZENO_EXIT_BAD_INPUT;
    return open_match(server, error) && play_match(run, error) ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}

static void exit_at_once(int number)
{
    _exit(128 + number);
}

/* The loop takes over all but SIGPIPE when it starts, which a large map delays. */
static void handle_early_signals(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    /* A container's first process gets no signal that it has no handler for. */
    if (getpid() == 1) {
        signal(SIGINT, exit_at_once);
        signal(SIGTERM, exit_at_once);
    }
}

zeno_exit_code zeno_serve(int count, char *const *arguments, zeno_linked_game linked,
                          void (*print_more_help)(FILE *stream))
{
    serving run = {.server = {.configuration.linked = linked, .begin_reload = zeno_reload_begin}};
    zeno_command_line line = {
        .program = ZENO_SERVER_PROGRAM,
        .summary = "Hosts one match over UDP. With no flags: the built-in arena, on port 7777 of all addresses.",
        .groups = {{"Flags", SERVE_FLAGS, ZENO_ROWS(SERVE_FLAGS), &run},
                   zeno_configuration_flags(&run.server.configuration)},
        .print_more_help = print_more_help,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;

    handle_early_signals();
    /* A match's tables are mostly never touched. Cut from the heap, they would be cleared, and so become resident. */
    mallopt(M_MMAP_THRESHOLD, LEAST_MAPPED_BYTES);
    zeno_error error;
    exit_code = serve(&run, &error);
    close_server(&run);
    bool is_logged =
        exit_code != ZENO_EXIT_DONE && run.server.log != NULL && run.server.settings.log_format == ZENO_LOG_FORMAT_JSON;
    if (is_logged)
        zeno_log(&run.server.logger, ZENO_LOG_ERROR, "%s", error.message);
    zeno_log_queue_close(run.server.log);
    return exit_code == ZENO_EXIT_DONE || is_logged ? exit_code : zeno_console_fail(exit_code, &error);
}
