#include "host/config/configuration.h"

#include "host/config/rereading.h"
#include "rules/rules_json.h"
#include "step/step_loader.h"
#include "transport/bind_list.h"

#include <string.h>
#include <unistd.h>

#define OVERRIDE ZENO_FLAG_LISTED, offsetof(zeno_configuration, overrides)

static const zeno_flag OVERRIDE_FLAGS[] = {
    {"--set", "KEY=VALUE", OVERRIDE, .help = "Any setting, such as rules.movement.speed=6; may be repeated"},
    {"--name", "TEXT", OVERRIDE, .key = "name", .help = "The name that players see"},
    {"--bind", "ADDR", OVERRIDE, .key = "bind", .help = "The IPv4 addresses to listen on, with commas"},
    {"--port", "N", OVERRIDE, .key = "port", .help = "The UDP port; 0 picks a free one"},
    {"--map", "FILE", OVERRIDE, .key = "map", .help = "A map to play instead of the built-in arena"},
    {"--mode", "FILE", OVERRIDE, .key = "mode", .help = "A game mode's shared library"},
    {"--mode-config", "FILE", OVERRIDE, .key = "mode_config", .help = "The game mode's own settings, in JSON"},
    {"--step", "FILE", OVERRIDE, .key = "step", .help = "The shared library of a game's step"},
    {"--max-players", "N", OVERRIDE, .key = "max_players", .help = "Player slots, bots included"},
    {"--tick-rate", "N", OVERRIDE, .key = "tick_rate", .help = "Simulation steps per second"},
    {"--bots", "N", OVERRIDE, .key = "bots", .help = "Players that the server itself plays"},
    {"--record", "FILE", OVERRIDE, .key = "record", .help = "Record the match in a new file, or in a folder"},
    {"--web-port", "N", OVERRIDE, .key = "web_port", .help = "Let browsers join, on this UDP and TCP port"},
    {"--admin-port", "N", OVERRIDE, .key = "admin_port", .help = "Serve health, metrics, the API and the dashboard"},
};

zeno_flag_group zeno_configuration_flags(zeno_configuration *configuration)
{
    return (zeno_flag_group){"Settings, which override the config and ZENO_* variables", OVERRIDE_FLAGS,
                             ZENO_ROWS(OVERRIDE_FLAGS), configuration};
}

static bool apply_assignment(zeno_settings *settings, const char *assignment, zeno_error *error)
{
    const char *equals = strchr(assignment, '=');
    if (equals == NULL || equals == assignment)
        return zeno_fail(error, "\"%.200s\" must have the form KEY=VALUE, as in rules.movement.speed=6", assignment);
    char key[256];
    snprintf(key, sizeof key, "%.*s", (int)(equals - assignment), assignment);
    return zeno_settings_set(settings, key, equals + 1, error);
}

static bool apply_override(zeno_settings *settings, const zeno_flag_use *use, zeno_error *error)
{
    bool applied = use->flag->key != NULL ? zeno_settings_set(settings, use->flag->key, use->value, error)
                                          : apply_assignment(settings, use->value, error);
    return applied || zeno_fail_at(error, "%s", use->flag->name);
}

bool zeno_configuration_read(const zeno_configuration *configuration, zeno_settings *settings, zeno_error *error)
{
    *settings = zeno_settings_default();
    if (configuration->path != NULL && !zeno_settings_read_file(settings, configuration->path, error))
        return false;
    if (!zeno_settings_read_environment(settings, environ, error))
        return false;
    for (size_t i = 0; i < configuration->overrides.count; i++)
        if (!apply_override(settings, &configuration->overrides.uses[i], error))
            return false;
    zeno_bind_list addresses;
    return zeno_settings_check(settings, error) && zeno_bind_list_parse(settings->bind, &addresses, error);
}

bool zeno_configuration_bind_step(const zeno_configuration *configuration, const zeno_step *step, zeno_rules *rules,
                                  zeno_error *error)
{
    if (zeno_step_bind(step, rules, error))
        return true;
    /* A pipe cannot be read a second time. */
    zeno_error ignored;
    if (configuration->path == NULL || !zeno_check_is_ordinary(configuration->path, &ignored))
        return false;
    zeno_json json;
    if (zeno_json_load(&json, configuration->path, ZENO_CONFIG_MOST_BYTES, &ignored)) {
        json.error = error;
        zeno_rules_place_step_error(&json, rules);
    }
    zeno_json_close(&json);
    return false;
}

bool zeno_configuration_load_step(const zeno_configuration *configuration, zeno_settings *settings, zeno_error *error)
{
    if (settings->step[0] == '\0')
        return zeno_configuration_bind_step(configuration, configuration->linked.step, &settings->rules, error);
    const zeno_step *step = zeno_step_open(settings->step, error);
    return step != NULL && zeno_configuration_bind_step(configuration, step, &settings->rules, error);
}
