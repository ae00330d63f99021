#include "admin/ctl/actions.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define AT(type, field) ZENO_FLAG_##type, offsetof(zeno_ctl_request, field)
#define FLAGS(table) .flags = (table), .flag_count = ZENO_ROWS(table)

static const zeno_flag KICK_FLAGS[] = {
    {"--reason", "TEXT", AT(TEXT, reason), .help = "What the player is told"},
};
static const zeno_flag BAN_FLAGS[] = {
    {"--reason", "TEXT", AT(TEXT, reason), .help = "What the player is told"},
    {"--seconds", "N", AT(NUMBER, seconds), .least = 1, .most = 3e9, .help = "How long it lasts (default: for ever)"},
    {"--dry-run", NULL, AT(SWITCH, dry_run), .help = "Only say whom it would remove"},
};
static const zeno_flag KNOCK_BACK_FLAGS[] = {
    {"--impulse", "X,Y,Z", AT(TEXT, impulse), .help = "Speed to add, in m/s (default: 0,8,0)"},
    {"--seconds", "N", AT(NUMBER, seconds), .most = 60, .help = "Time without control (default: 0.5)"},
};
static const zeno_flag RULES_FLAGS[] = {
    {"--set", "KEY=VALUE", AT(LISTED, assignments), .help = "Such as movement.speed=6; may be repeated"},
    {"--schema", NULL, AT(SWITCH, schema), .help = "Print their ranges, defaults and help, as a JSON Schema"},
};
static const zeno_flag LOG_FLAGS[] = {
    {"--after", "N", AT(WHOLE, after), .most = UINT32_MAX, .help = "Only the entries after this number"},
};
static const zeno_flag DRAIN_FLAGS[] = {
    {"--stop", NULL, AT(SWITCH, stop), .help = "Exit when the last player has left"},
};

static bool read_number(const char **text, char ending, double *number)
{
    char *end = NULL;
    *number = strtod(*text, &end);
    bool is_read = end != *text && *end == ending && isfinite(*number);
    *text = end + 1;
    return is_read;
}

static bool add_impulse(zeno_ctl_request *asked, zeno_error *error)
{
    const char *rest = asked->impulse != NULL ? asked->impulse : "0,8,0";
    double impulse[3];
    if (!read_number(&rest, ',', &impulse[0]) || !read_number(&rest, ',', &impulse[1]) ||
        !read_number(&rest, '\0', &impulse[2]))
        return zeno_fail(error, "--impulse is %.64s; it must be three numbers, such as 4,3,0", asked->impulse);
    cJSON_AddItemToObject(asked->body, "impulse", cJSON_CreateDoubleArray(impulse, 3));
    return true;
}

static bool add_scale(zeno_ctl_request *asked, zeno_error *error)
{
    const char *rest = asked->operand;
    double scale;
    if (!read_number(&rest, '\0', &scale))
        return zeno_fail(error, "SCALE is %.64s; it must be a number from 0 to 1", asked->operand);
    cJSON_AddNumberToObject(asked->body, "scale", scale);
    return true;
}

/* The server has a working directory of its own, so a file that is found here is named in full. */
static bool add_map(zeno_ctl_request *asked, zeno_error *error)
{
    char whole[PATH_MAX];
    const char *path = asked->is_server_here && realpath(asked->operand, whole) != NULL ? whole : asked->operand;
    return cJSON_AddStringToObject(asked->body, "path", path) || zeno_fail(error, "out of memory");
}

static bool add_drain(zeno_ctl_request *asked, zeno_error *error)
{
    return cJSON_AddBoolToObject(asked->body, "stop", asked->stop) || zeno_fail(error, "out of memory");
}

static bool add_undrain(zeno_ctl_request *asked, zeno_error *error)
{
    return cJSON_AddFalseToObject(asked->body, "draining") || zeno_fail(error, "out of memory");
}

static cJSON *replace_member(cJSON *object, const char *key, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
    return value;
}

/* A value that is not JSON is text, so that a choice needs no quotes. */
static bool add_assignment(cJSON *object, const char *assignment, zeno_error *error)
{
    static const char prefix[] = "rules.";
    const char *equals = strchr(assignment, '=');
    if (equals == NULL || equals == assignment)
        return zeno_fail(error, "--set %.200s must have the form KEY=VALUE, as in movement.speed=6", assignment);
    char path[128];
    snprintf(path, sizeof path, "%.*s", (int)(equals - assignment), assignment);
    char *key = strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : path;
    for (char *dot = strchr(key, '.'); dot != NULL; key = dot + 1, dot = strchr(key, '.')) {
        *dot = '\0';
        cJSON *inner = cJSON_GetObjectItemCaseSensitive(object, key);
        object = cJSON_IsObject(inner) ? inner : replace_member(object, key, cJSON_CreateObject());
    }
    cJSON *value = cJSON_ParseWithOpts(equals + 1, NULL, true);
    replace_member(object, key, value != NULL ? value : cJSON_CreateString(equals + 1));
    return true;
}

static bool add_rules(zeno_ctl_request *asked, zeno_error *error)
{
    if (asked->schema && asked->assignments.count > 0)
        return zeno_fail(error, "give either --schema or --set");
    if (asked->schema)
        snprintf(asked->path, sizeof asked->path, "/v1/rules/schema");
    if (asked->assignments.count > 0)
        asked->method = "PATCH";
    for (size_t i = 0; i < asked->assignments.count; i++)
        if (!add_assignment(asked->body, asked->assignments.uses[i].value, error))
            return false;
    return true;
}

static bool add_after(zeno_ctl_request *asked, zeno_error *error)
{
    (void)error;
    snprintf(asked->path, sizeof asked->path, "/v1/log?after=%u", asked->after);
    return true;
}

static const char *const PLAYER_COLUMNS[] = {"id",      "state",    "score", "round_trip_ms",
                                             "address", "identity", "name",  NULL};
static const char *const BAN_COLUMNS[] = {"id", "address", "identity", "expires_at", "name", "reason", NULL};
static const char *const MAP_COLUMNS[] = {"current", "name", "path", NULL};
static const char *const ENTITY_COLUMNS[] = {"id", "kind", "position", "name", "label", NULL};
static const char *const LOG_COLUMNS[] = {"number", "time", "kind", "text", NULL};

const zeno_ctl_action ZENO_CTL_ACTIONS[] = {
    {"status", NULL, "Describe the server and its match", "GET", .path = "/v1/status"},
    {"health", NULL, "Exit 0 only if the match is ticking", "GET", .path = "/healthz"},
    {"metrics", NULL, "Print what Prometheus would read", "GET", .path = "/metrics"},
    {"players", NULL, "List the players", "GET", "/v1/players", .columns = PLAYER_COLUMNS},
    {"entities", NULL, "List the entities", "GET", "/v1/entities", .columns = ENTITY_COLUMNS},
    {"log", NULL, "List the latest joins, leaves and admin actions", "GET", "/v1/log", add_after, FLAGS(LOG_FLAGS),
     .columns = LOG_COLUMNS},
    {"kick", "ID", "Remove a player, who may join again", "POST", "/v1/players/#/kick", FLAGS(KICK_FLAGS)},
    {"ban", "ID", "Ban a player's identity, or else their address", "POST", "/v1/players/#/ban", FLAGS(BAN_FLAGS)},
    {"ban-address", "RANGE", "Ban an address or a CIDR range", "POST", "/v1/bans", .operand_key = "address",
     FLAGS(BAN_FLAGS)},
    {"ban-identity", "TEXT", "Ban the player id of connect tokens", "POST", "/v1/bans", .operand_key = "identity",
     FLAGS(BAN_FLAGS)},
    {"bans", NULL, "List the bans", "GET", "/v1/bans", .columns = BAN_COLUMNS},
    {"unban", "BAN_ID", "Lift a ban", "DELETE", .path = "/v1/bans/#"},
    {"knock-back", "ID", "Shove a player", "POST", "/v1/players/#/knock-back", add_impulse, FLAGS(KNOCK_BACK_FLAGS)},
    {"time-scale", "SCALE", "Set the speed of time, from 0 to 1", "PUT", "/v1/time-scale", .prepare = add_scale},
    {"rules", NULL, "Print the rules, or change them with --set", "GET", "/v1/rules", add_rules, FLAGS(RULES_FLAGS)},
    {"maps", NULL, "List the server's maps", "GET", "/v1/maps", .columns = MAP_COLUMNS},
    {"map", "FILE", "Change the map; '' is the built-in arena", "PUT", "/v1/map", .prepare = add_map},
    {"drain", NULL, "Take no new players", "PUT", "/v1/drain", add_drain, FLAGS(DRAIN_FLAGS)},
    {"undrain", NULL, "Take new players again", "PUT", "/v1/drain", .prepare = add_undrain},
    {"reload", NULL, "Read the config again, as SIGHUP does", "POST", .path = "/v1/reload"},
    {0},
};

static bool write_path(const zeno_ctl_action *action, zeno_ctl_request *asked, zeno_error *error)
{
    const char *mark = strchr(action->path, '#');
    if (mark == NULL) {
        snprintf(asked->path, sizeof asked->path, "%s", action->path);
        return true;
    }
    size_t digits = strspn(asked->operand, "0123456789");
    if (digits == 0 || digits > 10 || asked->operand[digits] != '\0')
        return zeno_fail(error, "%s is \"%.64s\"; it must be a number from the first column of `ctl %s`",
                         action->operand_name, asked->operand, strstr(action->path, "/bans/") ? "bans" : "players");
    snprintf(asked->path, sizeof asked->path, "%.*s%s%s", (int)(mark - action->path), action->path, asked->operand,
             mark + 1);
    return true;
}

static bool write_preview_path(const char *key, zeno_ctl_request *asked, zeno_error *error)
{
    size_t length = (size_t)snprintf(asked->path, sizeof asked->path, "/v1/bans/preview?%s=", key);
    if (length + 3 * strlen(asked->operand) >= sizeof asked->path)
        return zeno_fail(error, "the %s is too long", key);
    for (const char *byte = asked->operand; *byte != '\0'; byte++)
        length += (size_t)snprintf(asked->path + length, sizeof asked->path - length, "%%%02X", (unsigned char)*byte);
    return true;
}

bool zeno_ctl_prepare(const zeno_ctl_action *action, zeno_ctl_request *asked, zeno_error *error)
{
    asked->method = asked->dry_run ? "GET" : action->method;
    if (asked->dry_run && action->operand_key != NULL)
        return write_preview_path(action->operand_key, asked, error);
    if (action->operand_key != NULL)
        cJSON_AddStringToObject(asked->body, action->operand_key, asked->operand);
    if (asked->reason != NULL)
        cJSON_AddStringToObject(asked->body, "reason", asked->reason);
    if (asked->seconds >= 0)
        cJSON_AddNumberToObject(asked->body, "seconds", asked->seconds);
    return write_path(action, asked, error) && (action->prepare == NULL || action->prepare(asked, error));
}
