#include "admin/census.h"
#include "admin/state.h"
#include "program/clocks.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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

zeno_admin *zeno_admin_open(const zeno_admin_options *options, zeno_error *error)
{
    zeno_admin *admin = calloc(1, sizeof *admin);
    if (admin == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    admin->options = *options;
    admin->match = options->match;
    admin->logger = zeno_log_queue_logger(options->log);
    admin->vitals.started_at = zeno_clock_now();
    admin->started_at_unix = (double)time(NULL);
    zeno_dashboard_write_policy(admin->page_policy, sizeof admin->page_policy);
    if (parse_address(options->address, &admin->host, error))
        admin->port = zeno_http_open(
            &(zeno_http_options){options->events, admin->host, options->port, admin, zeno_routes_choose}, error);
    if (admin->port != NULL)
        return admin;
    free(admin);
    return NULL;
}

void zeno_admin_close(zeno_admin *admin)
{
    if (admin != NULL)
        zeno_http_close(admin->port);
    free(admin);
}

uint16_t zeno_admin_port(const zeno_admin *admin)
{
    return zeno_http_number(admin->port);
}

void zeno_admin_note_tick(zeno_admin *admin, const zeno_tick_report *report)
{
    zeno_vitals_note_tick(&admin->vitals, report, zeno_clock_now());
    zeno_vitals_sample_round_trips(&admin->vitals, admin->match);
}

bool zeno_admin_is_drained(const zeno_admin *admin)
{
    return admin->stops_when_drained && zeno_census_clients(admin->match) == 0;
}

void zeno_admin_audit(const zeno_admin *admin, const zeno_request *request, const char *format, ...)
{
    char deed[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(deed, sizeof deed, format, arguments);
    va_end(arguments);
    char peer[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &request->peer, peer, sizeof peer);
    zeno_log(&admin->logger, ZENO_LOG_INFO, "an admin at %s %s", peer, deed);
}

bool zeno_request_json_open(zeno_request_json *body, zeno_request *request, const char *const *keys)
{
    zeno_file text = request->body.size > 0 ? request->body : (zeno_file){strdup("{}"), 2};
    request->body = (zeno_file){0};
    body->json = (zeno_json){0};
    if (text.bytes == NULL)
        return zeno_fail(&body->error, "out of memory");
    return zeno_json_parse(&body->json, NULL, text, &body->error) &&
           zeno_json_object(&body->json, body->json.root, keys);
}

const cJSON *zeno_request_json_member(const zeno_request_json *body, const char *key)
{
    return zeno_json_member(body->json.root, key);
}

bool zeno_request_json_close(zeno_request_json *body, zeno_request *request, bool is_good)
{
    zeno_json_close(&body->json);
    return is_good || zeno_request_refuse(request, MHD_HTTP_BAD_REQUEST, "%s", body->error.message);
}
