/* The routes of the admin API, and the context that each is given. */
#ifndef ZENO_ADMIN_ROUTES_API_H
#define ZENO_ADMIN_ROUTES_API_H

#include "admin/auth/guard.h"
#include "admin/http/port.h"
#include "admin/routes/options.h"
#include "admin/stats/activity_log.h"
#include "admin/stats/tick_stats.h"

#include <arpa/inet.h>

typedef struct zeno_api {
    zeno_admin_options options;
    zeno_guard guard;
    zeno_tick_stats stats;
    zeno_activity_log activity;
    double started_at_unix;
    bool stops_when_drained;
    char page_policy[320];
    char *picture; /* of the map with this hash, as JSON, once somebody has asked for it */
    uint8_t picture_hash[ZENO_MAP_HASH_SIZE];
} zeno_api;

/* The HTTP port's `route`, with a zeno_api as its context. */
void zeno_routes_choose(void *context, zeno_request *request);

typedef void zeno_route(zeno_api *api, zeno_request *request);

zeno_route zeno_get_dashboard, zeno_get_health, zeno_get_metrics, zeno_get_status, zeno_get_ticks, zeno_get_log;
zeno_route zeno_get_players, zeno_get_positions, zeno_get_entities, zeno_post_kick, zeno_post_knock_back;
zeno_route zeno_get_bans, zeno_post_ban, zeno_post_player_ban, zeno_delete_ban;
zeno_route zeno_get_ban_preview, zeno_get_player_ban_preview;
zeno_route zeno_get_rules, zeno_get_rules_schema, zeno_patch_rules, zeno_put_time_scale, zeno_put_drain,
    zeno_post_reload;
zeno_route zeno_get_map, zeno_get_maps, zeno_put_map;

/* Logs what an operator has done, after their address. */
__attribute__((format(printf, 3, 4))) void zeno_api_audit(zeno_api *api, const zeno_request *request,
                                                          const char *format, ...);

/* Whom a request is meant for, since ids are reused. A field that is zeroed matches anybody. */
typedef struct zeno_expected_player {
    char name[ZENO_NAME_CAPACITY];
    uint64_t generation;
} zeno_expected_player;

bool zeno_expected_player_read(const zeno_request_json *body, zeno_expected_player *expected);

/* Finds the player whom the path names. If the slot has passed to somebody else, refuses. */
bool zeno_api_find_player(const zeno_api *api, zeno_request *request, const zeno_expected_player *expected,
                          zeno_slot_info *slot);

void zeno_dashboard_write_policy(char *policy, size_t capacity);

#endif
