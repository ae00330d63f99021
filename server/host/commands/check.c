#include "access/access.h"
#include "admin/admin.h"
#include "host/commands/subcommands.h"
#include "host/config/configuration.h"
#include "host/config/game_mode.h"
#include "host/parts/web_part.h"
#include "map/map_file.h"
#include "map/map_warnings.h"
#include "program/console.h"
#include "transport/bind_list.h"

#include <unistd.h>

static bool check_map(const zeno_configuration *configuration, zeno_error *error)
{
    if (configuration->overrides.count > 0)
        return zeno_fail(error, "%s is a map, and %s applies only to a config", configuration->path,
                         configuration->overrides.uses[0].flag->name);
    zeno_map *map = zeno_map_load(configuration->path, error);
    if (map == NULL)
        return false;
    zeno_map_write_summary(map, stdout);
    zeno_map_write_warnings(map, stderr);
    if (map->spawn_count == 0)
        zeno_console_say("warning: %s has no spawn points, so it suits a scenario but not a server",
                         configuration->path);
    zeno_map_destroy(map);
    return true;
}

static bool check_secrets(const zeno_settings *settings, zeno_error *error)
{
    zeno_admin_token token;
    return zeno_access_check(settings, environ, error) &&
           (settings->admin_port < 0 || zeno_admin_token_read(settings, false, &token, error));
}

static bool check_config(const zeno_configuration *configuration, zeno_error *error)
{
    zeno_settings settings;
    zeno_bind_list addresses;
    if (!zeno_configuration_read(configuration, &settings, error) ||
        !zeno_configuration_load_step(configuration, &settings, error) || !zeno_admin_check(&settings, error) ||
        !zeno_bind_list_resolve(settings.bind, &addresses, error) || !check_secrets(&settings, error) ||
        !zeno_web_part_check(&settings, error))
        return false;
    zeno_loaded_map *loaded = zeno_loaded_map_load(settings.map, error);
    if (loaded == NULL)
        return false;
    zeno_map_write_warnings(loaded->map, stderr);
    zeno_game_mode mode;
    bool is_playable = zeno_game_mode_open(&mode, configuration->linked.mode, &settings, loaded->map, error);
    zeno_game_mode_close(&mode);
    zeno_loaded_map_release(loaded, NULL);
    if (is_playable)
        zeno_settings_write_json(&settings, stdout);
    return is_playable;
}

zeno_exit_code zeno_check(int count, char *const *arguments, zeno_linked_game linked)
{
    zeno_configuration configuration = {.linked = linked};
    zeno_command_line line = {
        .program = ZENO_SERVER_PROGRAM,
        .subcommand = "check",
        .summary = "Validates a map and describes it, or validates a config and prints the settings in effect.",
        .groups = {zeno_configuration_flags(&configuration)},
        .operand_name = "FILE",
        .operand = &configuration.path,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;

    zeno_error error;
    bool valid =
        zeno_file_is_map(configuration.path) ? check_map(&configuration, &error) : check_config(&configuration, &error);
    return valid ? zeno_console_finish_stdout() : zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
}
