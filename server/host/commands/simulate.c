#include "host/commands/subcommands.h"
#include "host/config/game_mode.h"
#include "program/console.h"
#include "program/flags.h"
#include "scenario/scenario.h"
#include "step/step_loader.h"

#include <string.h>

/* A path that is not given is empty. */
typedef struct game_paths {
    const char *mode, *mode_config, *step;
} game_paths;

static const zeno_flag GAME_FLAGS[] = {
    {"--mode", "FILE", ZENO_FLAG_TEXT, offsetof(game_paths, mode),
     .help = "A game mode's shared library, to run instead of the scenario's mode"},
    {"--mode-config", "FILE", ZENO_FLAG_TEXT, offsetof(game_paths, mode_config),
     .help = "The game mode's own settings, in JSON"},
    {"--step", "FILE", ZENO_FLAG_TEXT, offsetof(game_paths, step), .help = "The shared library of a game's step"},
};

static void say_line(const char *line)
{
    zeno_console_say("%s", line);
}

static zeno_exit_code run(const char *path, const zeno_scenario_game *game)
{
    zeno_error error;
    zeno_scenario *scenario = zeno_scenario_load_game(path, ZENO_SIMD_BEST, game, &error);
    if (scenario == NULL)
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    bool unexpected = zeno_scenario_trace(scenario, stdout, &error) && !zeno_scenario_check(scenario, &error);
    zeno_scenario_destroy(scenario);
    if (!unexpected)
        return zeno_console_finish_stdout();
    zeno_fail_at(&error, "%s", path);
    return zeno_console_fail(ZENO_EXIT_FAILED, &error);
}

static zeno_exit_code load_and_run(const char *path, const game_paths *paths, zeno_linked_game linked)
{
    zeno_error error;
    zeno_scenario_game game = {.overrides_file = paths->mode[0] != '\0', .step = linked.step, .log = say_line};
    if (paths->step[0] != '\0') {
        game.step = zeno_step_open(paths->step, &error);
        if (game.step == NULL)
            return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    }
    zeno_game_mode chosen;
    bool loaded = zeno_game_mode_load(&chosen, linked.mode, paths->mode, paths->mode_config, &error);
    game.mode = chosen.mode != zeno_free_for_all() ? chosen.mode : NULL;
    game.config = chosen.config;
    zeno_exit_code exit_code = loaded ? run(path, &game) : zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    zeno_game_mode_close(&chosen);
    return exit_code;
}

/* Left to the flag reader, --config would pass for a misspelt --mode-config. */
static bool check_no_config(int count, char *const *arguments, zeno_error *error)
{
    for (int i = 0; i < count; i++)
        if (strcmp(arguments[i], "--config") == 0 || strncmp(arguments[i], "--config=", strlen("--config=")) == 0)
            return zeno_fail(error, "simulate takes no --config; put the map and the rules in the scenario, and give "
                                    "the game with --mode and --step");
    return true;
}

zeno_exit_code zeno_simulate(int count, char *const *arguments, zeno_linked_game linked)
{
    zeno_error error;
    if (!check_no_config(count, arguments, &error))
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    const char *path = NULL;
    game_paths paths = {"", "", ""};
    zeno_command_line line = {
        .program = ZENO_SERVER_PROGRAM,
        .subcommand = "simulate",
        .summary = "Runs a scenario with no network. Prints a line of JSON for the start and one for each tick.",
        .groups = {{"Your own game", GAME_FLAGS, ZENO_ROWS(GAME_FLAGS), &paths}},
        .operand_name = "SCENARIO",
        .operand = &path,
    };
    zeno_exit_code exit_code;
    return zeno_flags_read(&line, count, arguments, &exit_code) ? load_and_run(path, &paths, linked) : exit_code;
}
