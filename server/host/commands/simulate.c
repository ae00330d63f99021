#include "host/commands/subcommands.h"
#include "program/console.h"
#include "program/flags.h"
#include "scenario/scenario.h"

zeno_exit_code zeno_simulate(int count, char *const *arguments, zeno_linked_game linked)
{
    (void)linked;
    const char *path = NULL;
    zeno_command_line line = {
        .program = ZENO_SERVER_PROGRAM,
        .subcommand = "simulate",
        .summary = "Runs a scenario with no network. Prints a line of JSON for the start and one for each tick.",
        .operand_name = "SCENARIO",
        .operand = &path,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;

    zeno_error error;
    zeno_scenario *scenario = zeno_scenario_load(path, ZENO_SIMD_BEST, &error);
    if (scenario == NULL)
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    bool unexpected = zeno_scenario_trace(scenario, stdout, &error) && !zeno_scenario_check(scenario, &error);
    zeno_scenario_destroy(scenario);
    if (!unexpected)
        return zeno_console_finish_stdout();
    zeno_fail_at(&error, "%s", path);
    return zeno_console_fail(ZENO_EXIT_FAILED, &error);
}
