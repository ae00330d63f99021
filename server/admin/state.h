/* What the admin port's own files share. */
#ifndef ZENO_ADMIN_STATE_H
#define ZENO_ADMIN_STATE_H

#include "admin/admin.h"
#include "admin/http_port.h"
#include "base/log_limit.h"
#include "json/json.h"

struct zeno_admin {
    zeno_admin_options options;
    zeno_match *match;
    zeno_logger logger;
    uint32_t host; /* that the port is bound to */
    zeno_http_port *port;
    zeno_vitals vitals;
    double started_at_unix;
    zeno_log_limit refusal_lines;
    uint64_t requests_refused; /* for their token, origin or host */
    bool stops_when_drained;
    char page_policy[320];
};

/* Who may use a route, each needing more than the last. The token opens them all. */
typedef enum zeno_clearance {
    ZENO_CLEARANCE_ANYONE,
    ZENO_CLEARANCE_SCRAPER, /* anyone, unless a loopback port was reached under a foreign name */
    ZENO_CLEARANCE_LOCAL,   /* this machine, under its own name and through no proxy */
    ZENO_CLEARANCE_TOKEN,
} zeno_clearance;

/* Sets `has_token`. Returns false if it has refused the request. */
bool zeno_guard_admits(zeno_admin *admin, zeno_request *request, zeno_clearance clearance);

/* The HTTP port's `route`. */
void zeno_routes_choose(void *context, zeno_request *request);

/* A request's JSON. An empty body is an empty object. */
typedef struct zeno_request_json {
    zeno_json json;
    zeno_error error;
} zeno_request_json;

/* `keys` are those allowed, and end with a NULL; with none given, any will do. */
bool zeno_request_json_open(zeno_request_json *body, zeno_request *request, const char *const *keys);
const cJSON *zeno_request_json_member(const zeno_request_json *body, const char *key);

/* Unless `is_good`, refuses the request with the body's error. Returns `is_good`. */
bool zeno_request_json_close(zeno_request_json *body, zeno_request *request, bool is_good);

/* Logs what an operator has done, after their address. */
__attribute__((format(printf, 3, 4))) void zeno_admin_audit(const zeno_admin *admin, const zeno_request *request,
                                                            const char *format, ...);

/* Finds the player whom the path names. If a `name` is given and the place has passed to somebody else, refuses. */
bool zeno_admin_find_player(const zeno_admin *admin, zeno_request *request, const char *name, zeno_slot_info *occupant);

void zeno_dashboard_write_policy(char *policy, size_t capacity);

zeno_handler zeno_get_dashboard, zeno_get_health, zeno_get_metrics, zeno_get_status, zeno_get_ticks;
zeno_handler zeno_get_players, zeno_get_positions, zeno_post_kick, zeno_post_knock_back;
zeno_handler zeno_get_bans, zeno_post_ban, zeno_post_player_ban, zeno_delete_ban;
zeno_handler zeno_get_rules, zeno_patch_rules, zeno_put_time_scale, zeno_put_drain, zeno_post_reload;
zeno_handler zeno_get_map, zeno_put_map;

#endif
