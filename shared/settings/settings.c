#include "settings/settings.h"

#include "rules/rule_table.h"

#include <string.h>

#define SETTING(type, field) offsetof(zeno_settings, field), ZENO_OPTION_##type
#define TEXT_SETTING(field, text) \
    SETTING(TEXT, field), .most = sizeof((zeno_settings *)0)->field - 1, .initial_text = (text)
#define PATH_SETTING(field) TEXT_SETTING(field, ""), .is_path = true

static const char *const LOG_FORMATS[] = {[ZENO_LOG_FORMAT_TEXT] = "text", [ZENO_LOG_FORMAT_JSON] = "json", NULL};

/* Each row gives the default, the least and the most. */
static const zeno_option SERVER_OPTIONS[] = {
    {"name", TEXT_SETTING(name, "Zeno server"), .help = "The name that players see"},
    {"bind", TEXT_SETTING(bind, "0.0.0.0"),
     .help = "The IPv4 addresses to listen on, with commas; 0.0.0.0 is all of them"},
    {"port", SETTING(WHOLE, port), 7777, 0, 65535, .help = "The UDP port; 0 picks a free one"},
    {"map", PATH_SETTING(map), .help = "A JSON or .zmap file; empty for the built-in arena"},
    {"maps_dir", PATH_SETTING(maps_dir), .help = "The folder of maps that an admin is offered; empty for that of map"},
    {"max_players", SETTING(WHOLE, max_players), 64, 1, ZENO_MOST_PLAYERS, .help = "Player slots, bots included"},
    {"bots", SETTING(WHOLE, bots), 0, 0, ZENO_MOST_PLAYERS, .help = "Players that the server itself plays"},
    {"tick_rate", SETTING(WHOLE, rules.tick_rate), ZENO_DEFAULT_TICK_RATE, ZENO_LEAST_TICK_RATE, ZENO_MOST_TICK_RATE,
     .help = "Simulation steps per second"},
    {"snapshot_rate", SETTING(WHOLE, snapshot_rate), 30, 1, ZENO_MOST_TICK_RATE,
     .help = "Snapshots per second to each client; at most one per tick is sent"},
    {"snapshot_budget", SETTING(WHOLE, snapshot_bytes), 600, 200, 1200, .help = "Bytes of UDP payload in a snapshot"},
    {"view_distance", SETTING(FLOAT, view_distance), 50, 5, 1000,
     .help = "Metres beyond which a client is not told of others"},
    {"hide_unseen", SETTING(BOOL, hide_unseen), 0, .help = "Whether to withhold the enemies that a client cannot see"},
    {"camera_distance", SETTING(FLOAT, camera_distance), 4, 0, 20,
     .help = "For hide_unseen: metres that a camera may be from its player"},
    {"reveal_speed", SETTING(FLOAT, reveal_speed), 15, 0, 100,
     .help = "For hide_unseen: metres per second up to which nobody comes into sight late"},
    {"hearing_distance", SETTING(FLOAT, hearing_distance), 10, 0, 1000,
     .help = "For hide_unseen: metres within which an enemy is always sent"},
    {"timeout", SETTING(FLOAT, timeout_seconds), 5, 0.5f, 600,
     .help = "Seconds of silence after which a connection counts as lost"},
    {"resume_grace", SETTING(FLOAT, resume_grace_seconds), 30, 0, 3600,
     .help = "Seconds that a lost player is kept for their client to return"},
    {"idle_timeout", SETTING(FLOAT, idle_timeout_seconds), 120, 0, 86400,
     .help = "Seconds without input after which a client gives way to a newcomer on a full server; 0 for never"},
    {"spectators", SETTING(BOOL, spectators), 1, .help = "Whether a client may take a slot as a spectator"},
    {"mode", PATH_SETTING(mode), .help = "A game mode's shared library; empty for the built-in one"},
    {"mode_config", PATH_SETTING(mode_config), .help = "A JSON file of the game mode's own settings"},
    {"step", PATH_SETTING(step), .help = "The shared library of a game's step; empty for none"},
    {"state_dir", PATH_SETTING(state_dir), .help = "The directory that keeps the server's key and its bans"},
    {"password_file", PATH_SETTING(password_file), .help = "A file that holds the password for joining"},
    {"tuning_password_file", PATH_SETTING(tuning_password_file),
     .help = "A file that holds a password whose users may change the rules"},
    {"token_keys_file", PATH_SETTING(token_keys_file),
     .help = "A file of public keys; only connect tokens signed by one of them are let in"},
    {"connections_per_address", SETTING(WHOLE, connections_per_address), 16, 0, ZENO_MOST_PLAYERS,
     .help = "Connections at once from one IP address; 0 for no limit"},
    {"attempts_per_address", SETTING(WHOLE, attempts_per_address), 120, 0, 1000000,
     .help = "Attempts to connect in a minute from one IP address; 0 for no limit"},
    {"exempt_addresses", TEXT_SETTING(exempt_addresses, "127.0.0.0/8"),
     .help =
         "Addresses and ranges, with commas between them, that many players share; no limit for one address applies"},
    {"web_port", SETTING(WHOLE, web_port), -1, -1, 65535,
     .help = "The UDP and TCP port for browsers; -1 for none, and 0 picks a free one"},
    {"web_root", PATH_SETTING(web_root), .help = "The folder of the page to serve, instead of the installed one"},
    {"admin_bind", TEXT_SETTING(admin_bind, "127.0.0.1"), .help = "The IPv4 address of the admin port"},
    {"admin_port", SETTING(WHOLE, admin_port), -1, -1, 65535,
     .help = "The TCP port for health, metrics and the API; -1 for none, and 0 picks a free one"},
    {"admin_token_file", PATH_SETTING(admin_token_file), .help = "A file that holds the admin API's bearer token"},
    {"answer_queries", SETTING(BOOL, answer_queries), 1, .help = "Whether to answer server browsers (Valve's A2S)"},
    {"allocation_timeout", SETTING(FLOAT, allocation_timeout_seconds), 120, 1, 86400,
     .help = "Under Agones, seconds that an allocated server waits for its first player"},
    {"log_format", SETTING(CHOICE, log_format), ZENO_LOG_FORMAT_TEXT, 0, ZENO_LOG_FORMAT_JSON, .choices = LOG_FORMATS,
     .help = "Lines of text, or of JSON"},
    {"record", PATH_SETTING(record), .help = "A new file to record the match in, or a folder for one"},
    {"record_split_seconds", SETTING(FLOAT, record_split_seconds), 0, 0, 2592000,
     .help = "Seconds after which the recording goes on in a new file; 0 for never"},
    {"record_split_megabytes", SETTING(FLOAT, record_split_megabytes), 0, 0, 1000000,
     .help = "Megabytes of play after which the recording goes on in a new file; 0 for never"},
    {"record_limit_megabytes", SETTING(FLOAT, record_limit_megabytes), 0, 0, 5000000,
     .help = "Megabytes of this server's finished recordings to keep, newest first; 0 keeps all"},
};

const zeno_option_table ZENO_SERVER_OPTIONS = {"", SERVER_OPTIONS, sizeof SERVER_OPTIONS / sizeof SERVER_OPTIONS[0]};

zeno_settings zeno_settings_default(void)
{
    zeno_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.rules = zeno_rules_default();
    zeno_option_table_reset(&ZENO_SERVER_OPTIONS, &settings);
    return settings;
}

bool zeno_settings_check(const zeno_settings *settings, zeno_error *error)
{
    if (!zeno_option_table_check(&ZENO_SERVER_OPTIONS, settings, error))
        return false;
    if (settings->bots > settings->max_players)
        return zeno_fail(error, "bots is %u; it must be from 0 to max_players, which is %u", settings->bots,
                         settings->max_players);
    return zeno_rules_check(&settings->rules, error);
}
