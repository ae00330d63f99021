#include "formats/settings.h"

#include "formats/rule_table.h"

#include <string.h>

#define SETTING(type, field) offsetof(zeno_settings, field), ZENO_OPTION_##type
#define TEXT_SETTING(field, text) \
    SETTING(TEXT, field), .most = sizeof((zeno_settings *)0)->field - 1, .initial_text = (text)

/* Each row gives the default, the least and the most. */
static const zeno_option SERVER_OPTIONS[] = {
    {"name", TEXT_SETTING(name, "Zeno server"), .help = "The name that players see"},
    {"bind", TEXT_SETTING(bind, "0.0.0.0"), .help = "The IPv4 address to listen on; 0.0.0.0 is all of them"},
    {"port", SETTING(WHOLE, port), 7777, 0, 65535, .help = "The UDP port; 0 picks a free one"},
    {"map", TEXT_SETTING(map, ""), .help = "A JSON or .zmap file; empty for the built-in arena"},
    {"max_players", SETTING(WHOLE, max_players), 64, 1, ZENO_MOST_PLAYERS, .help = "Places in the match, with bots"},
    {"bots", SETTING(WHOLE, bots), 0, 0, ZENO_MOST_PLAYERS, .help = "Players that the server itself plays"},
    {"tick_rate", SETTING(WHOLE, rules.tick_rate), ZENO_DEFAULT_TICK_RATE, ZENO_LEAST_TICK_RATE, ZENO_MOST_TICK_RATE,
     .help = "Simulation steps per second"},
    {"snapshot_rate", SETTING(WHOLE, snapshot_rate), 30, 1, ZENO_MOST_TICK_RATE,
     .help = "Snapshots per second to each client; at most one per tick is sent"},
    {"snapshot_budget", SETTING(WHOLE, snapshot_bytes), 600, 200, 1200, .help = "Bytes of UDP payload in a snapshot"},
    {"view_distance", SETTING(FLOAT, view_distance), 50, 5, 1000,
     .help = "Metres beyond which a client is not told of others"},
    {"timeout", SETTING(FLOAT, timeout_seconds), 5, 0.5f, 600,
     .help = "Seconds of silence after which a connection counts as lost"},
    {"resume_grace", SETTING(FLOAT, resume_grace_seconds), 30, 0, 3600,
     .help = "Seconds that a lost player is kept for their client to return"},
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
