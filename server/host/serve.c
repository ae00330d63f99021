#include "host/configuration.h"
#include "host/invitation.h"
#include "host/server_report.h"
#include "host/subcommands.h"
#include "host/tick_loop.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/output_file.h"
#include "transport/udp.h"

#include <inttypes.h>
#include <signal.h>

typedef struct server {
    zeno_configuration configuration;
    double duration_seconds;
    const char *report_path;
    bool verbose;

    zeno_settings settings;
    zeno_logger logger;
    zeno_map *map;
    zeno_transport *transport;
    zeno_match *match;
    zeno_tick_meter meter;
} server;

static const zeno_flag SERVE_FLAGS[] = {
    {"--config", "FILE", ZENO_FLAG_TEXT, offsetof(server, configuration.path), .help = "Read settings from JSON"},
    {"--duration", "SECONDS", ZENO_FLAG_NUMBER, offsetof(server, duration_seconds), .least = 0.001, .most = 1e9,
     .help = "Stop after this long, instead of at SIGINT or SIGTERM"},
    {"--report", "FILE", ZENO_FLAG_TEXT, offsetof(server, report_path),
     .help = "On exit, write counts and timings as JSON; - is stdout"},
    {"--verbose", NULL, ZENO_FLAG_SWITCH, offsetof(server, verbose), .help = "Log debug lines too"},
};

static void print_more_help(FILE *stream)
{
    zeno_subcommands_print(stream);
    fputs("\nKeys for a config and for --set:\n", stream);
    zeno_settings_write_help(stream);
}

static bool read_inputs(server *host, zeno_error *error)
{
    if (!zeno_configuration_read(&host->configuration, &host->settings, error))
        return false;
    const char *inputs[] = {host->configuration.path, host->settings.map};
    if (!zeno_output_check(host->report_path, inputs, ZENO_ROWS(inputs), error))
        return false;
    host->map = zeno_configuration_load_map(&host->settings, error);
    return host->map != NULL;
}

static bool open_match(server *host, zeno_error *error)
{
    zeno_udp_listen_options listening = {
        .address = host->settings.bind,
        .port = (uint16_t)host->settings.port,
        .peer_capacity = zeno_match_peer_capacity(&host->settings),
        .logger = host->logger,
        .connections_per_address = host->settings.connections_per_address,
        .attempts_per_address_minute = host->settings.attempts_per_address,
        .exempt_addresses = host->settings.exempt_addresses,
    };
    host->transport = zeno_udp_listen(&listening, error);
    if (host->transport == NULL)
        return false;

    zeno_match_options options = {
        .settings = &host->settings,
        .map = host->map,
        .mode = zeno_free_for_all(),
        .transport = host->transport,
        .logger = host->logger,
        .seed = 1,
        .phase_ended = zeno_tick_meter_end_phase,
        .context = &host->meter,
    };
    host->match = zeno_match_create(&options, error);
    return host->match != NULL;
}

static void announce(void *context)
{
    const server *host = context;
    const zeno_settings *settings = &host->settings;
    zeno_log(&host->logger, ZENO_LOG_INFO, "\"%s\" plays %s at %u Hz; places: %u, bots: %u", settings->name,
             settings->map[0] != '\0' ? settings->map : "the built-in arena", settings->rules.tick_rate,
             settings->max_players, settings->bots);
    zeno_invitation_log(&host->logger, settings->bind, zeno_udp_port(host->transport));
}

static bool play_match(server *host, zeno_error *error)
{
    zeno_tick_loop_options options = {
        .match = host->match,
        .transport = host->transport,
        .meter = &host->meter,
        .logger = host->logger,
        .tick_rate = host->settings.rules.tick_rate,
        .duration = zeno_nanoseconds_of(host->duration_seconds),
        .ready = announce,
        .context = host,
    };
    if (!zeno_tick_loop_run(&options, error))
        return false;

    const zeno_match_counters *counters = zeno_match_count(host->match);
    zeno_transport_counters traffic = zeno_transport_count(host->transport);
    zeno_log(&host->logger, ZENO_LOG_INFO, "stopped; ticks: %" PRIu64 ", late: %" PRIu64 ", most players at once: %u",
             counters->ticks, host->meter.late_ticks, counters->players_peak);
    return host->report_path == NULL ||
           zeno_server_report_write(host->report_path, counters, &traffic, &host->meter, error);
}

static void close_server(server *host)
{
    if (host->match != NULL)
        zeno_match_destroy(host->match);
    if (host->transport != NULL)
        zeno_transport_destroy(host->transport);
    if (host->map != NULL)
        zeno_map_destroy(host->map);
}

zeno_exit_code zeno_serve(int count, char *const *arguments)
{
    server host = {0};
    zeno_command_line line = {
        .program = ZENO_SERVER_PROGRAM,
        .summary = "Hosts one match over UDP. With no flags: the built-in arena, on port 7777 of all addresses.",
        .groups = {{"Flags", SERVE_FLAGS, ZENO_ROWS(SERVE_FLAGS), &host},
                   zeno_configuration_flags(&host.configuration)},
        .print_more_help = print_more_help,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;

    signal(SIGPIPE, SIG_IGN);
    host.logger = zeno_console_logger(host.verbose);
    zeno_error error;
    if (!read_inputs(&host, &error))
        exit_code = zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    else if (!open_match(&host, &error) || !play_match(&host, &error))
        exit_code = zeno_console_fail(ZENO_EXIT_FAILED, &error);
    close_server(&host);
    return exit_code;
}
