#include "admin/admin.h"

#include "admin/routes/api.h"
#include "admin/stats/slot_counts.h"
#include "program/clocks.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

struct zeno_admin {
    zeno_http_port *port;
    zeno_api api;
};

static bool parse_address(const char *text, uint32_t *host, zeno_error *error)
{
    return inet_pton(AF_INET, strcmp(text, "localhost") == 0 ? "127.0.0.1" : text, host) == 1 ||
           zeno_fail(error, "admin_bind is \"%s\"; it must be an IPv4 address, such as 127.0.0.1", text);
}

bool zeno_admin_check(const zeno_settings *settings, zeno_error *error)
{
    uint32_t host;
    return parse_address(settings->admin_bind, &host, error);
}

/* With a fraction, so that even a quick restart shows. */
static double unix_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

zeno_admin *zeno_admin_open(const zeno_admin_options *options, zeno_error *error)
{
    zeno_admin *admin = calloc(1, sizeof *admin);
    if (admin == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    zeno_api *api = &admin->api;
    api->options = *options;
    api->guard = (zeno_guard){.token = options->token, .logger = zeno_log_queue_logger(options->log)};
    api->stats.started_at = zeno_clock_now();
    api->started_at_unix = unix_time();
    zeno_dashboard_write_policy(api->page_policy, sizeof api->page_policy);
    if (parse_address(options->address, &api->guard.host, error))
        admin->port = zeno_http_open(
            &(zeno_http_options){options->events, api->guard.host, options->port, api, zeno_routes_choose}, error);
    if (admin->port != NULL)
        return admin;
    free(admin);
    return NULL;
}

void zeno_admin_close(zeno_admin *admin)
{
    if (admin == NULL)
        return;
    zeno_http_close(admin->port);
    free(admin->api.picture);
    free(admin);
}

uint16_t zeno_admin_port(const zeno_admin *admin)
{
    return zeno_http_number(admin->port);
}

void zeno_admin_note_tick(zeno_admin *admin, const zeno_tick_report *report)
{
    zeno_tick_stats_note_tick(&admin->api.stats, report, zeno_clock_now());
    zeno_tick_stats_sample_round_trips(&admin->api.stats, admin->api.options.match);
    zeno_activity_log_note_slots(&admin->api.activity, admin->api.options.match);
}

bool zeno_admin_is_drained(const zeno_admin *admin)
{
    return admin->api.stops_when_drained && zeno_count_clients(admin->api.options.match) == 0;
}
