#include "admin/routes/api.h"

#include <stdlib.h>
#include <string.h>

typedef struct route {
    const char *method;
    const char *pattern; /* # stands for a number */
    zeno_auth_level level;
    bool is_slow;
    zeno_route *handler;
} route;

static const route ROUTES[] = {
    {"GET", "/", ZENO_AUTH_ANYONE, .handler = zeno_get_dashboard},
    {"GET", "/healthz", ZENO_AUTH_ANYONE, .handler = zeno_get_health},
    {"GET", "/metrics", ZENO_AUTH_SCRAPER, .handler = zeno_get_metrics},
    {"GET", "/v1/status", ZENO_AUTH_LOCAL, .handler = zeno_get_status},
    {"GET", "/v1/ticks", ZENO_AUTH_LOCAL, .handler = zeno_get_ticks, .is_slow = true},
    {"GET", "/v1/players", ZENO_AUTH_LOCAL, .handler = zeno_get_players, .is_slow = true},
    {"GET", "/v1/positions", ZENO_AUTH_LOCAL, .handler = zeno_get_positions, .is_slow = true},
    {"GET", "/v1/rules", ZENO_AUTH_LOCAL, .handler = zeno_get_rules},
    {"GET", "/v1/map", ZENO_AUTH_LOCAL, .handler = zeno_get_map, .is_slow = true},
    {"GET", "/v1/maps", ZENO_AUTH_LOCAL, .handler = zeno_get_maps, .is_slow = true},
    {"GET", "/v1/rules/schema", ZENO_AUTH_LOCAL, .handler = zeno_get_rules_schema, .is_slow = true},
    {"GET", "/v1/entities", ZENO_AUTH_LOCAL, .handler = zeno_get_entities, .is_slow = true},
    {"GET", "/v1/log", ZENO_AUTH_TOKEN, .handler = zeno_get_log, .is_slow = true},
    {"POST", "/v1/players/#/kick", ZENO_AUTH_TOKEN, .handler = zeno_post_kick},
    {"GET", "/v1/players/#/ban", ZENO_AUTH_TOKEN, .handler = zeno_get_player_ban_preview, .is_slow = true},
    {"POST", "/v1/players/#/ban", ZENO_AUTH_TOKEN, .handler = zeno_post_player_ban, .is_slow = true},
    {"POST", "/v1/players/#/knock-back", ZENO_AUTH_TOKEN, .handler = zeno_post_knock_back},
    {"GET", "/v1/bans", ZENO_AUTH_TOKEN, .handler = zeno_get_bans, .is_slow = true},
    {"GET", "/v1/bans/preview", ZENO_AUTH_TOKEN, .handler = zeno_get_ban_preview, .is_slow = true},
    {"POST", "/v1/bans", ZENO_AUTH_TOKEN, .handler = zeno_post_ban, .is_slow = true},
    {"DELETE", "/v1/bans/#", ZENO_AUTH_TOKEN, .handler = zeno_delete_ban, .is_slow = true},
    {"PATCH", "/v1/rules", ZENO_AUTH_TOKEN, .handler = zeno_patch_rules},
    {"PUT", "/v1/time-scale", ZENO_AUTH_TOKEN, .handler = zeno_put_time_scale},
    {"PUT", "/v1/map", ZENO_AUTH_TOKEN, .handler = zeno_put_map},
    {"PUT", "/v1/drain", ZENO_AUTH_TOKEN, .handler = zeno_put_drain},
    {"POST", "/v1/reload", ZENO_AUTH_TOKEN, .handler = zeno_post_reload},
};

static bool fits(const char *path, const char *pattern, uint32_t *id)
{
    const char *mark = strchr(pattern, '#');
    if (mark == NULL)
        return strcmp(path, pattern) == 0;
    if (strncmp(path, pattern, (size_t)(mark - pattern)) != 0)
        return false;
    const char *number = path + (mark - pattern);
    size_t digits = strspn(number, "0123456789");
    unsigned long long value = strtoull(number, NULL, 10);
    if (digits == 0 || value > UINT32_MAX || strcmp(number + digits, mark + 1) != 0)
        return false;
    *id = (uint32_t)value;
    return true;
}

static void refuse_route(zeno_request *request)
{
    if (request->allowed[0] == '\0') {
        zeno_request_refuse(request, MHD_HTTP_NOT_FOUND, "there is nothing at %.100s", request->path);
        return;
    }
    request->header = (zeno_header){"Allow", request->allowed};
    zeno_request_refuse(request, MHD_HTTP_METHOD_NOT_ALLOWED, "%.100s takes only %s", request->path, request->allowed);
}

static void dispatch(zeno_request *request)
{
    const route *row = request->route;
    row->handler(request->context, request);
}

void zeno_routes_choose(void *context, zeno_request *request)
{
    zeno_api *api = context;
    const char *method = strcmp(request->method, "HEAD") == 0 ? "GET" : request->method;
    for (const route *row = ROUTES; row < ROUTES + sizeof ROUTES / sizeof ROUTES[0]; row++) {
        if (!fits(request->path, row->pattern, &request->id))
            continue;
        if (strcmp(method, row->method) == 0) {
            request->context = api;
            request->route = row;
            request->is_slow = row->is_slow;
            if (zeno_guard_admits(&api->guard, request, row->level))
                request->handler = dispatch;
            return;
        }
        size_t length = strlen(request->allowed);
        snprintf(request->allowed + length, sizeof request->allowed - length, "%s%s", length > 0 ? ", " : "",
                 row->method);
    }
    refuse_route(request);
}
