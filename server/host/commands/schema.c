#include "host/commands/subcommands.h"
#include "program/console.h"
#include "program/flags.h"
#include "settings/settings.h"

zeno_exit_code zeno_schema(int count, char *const *arguments)
{
    zeno_command_line line = {
        .program = ZENO_SERVER_PROGRAM,
        .subcommand = "schema",
        .summary = "Prints the JSON Schema of a config, from which an editor completes and checks its keys.",
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;
    zeno_settings_write_schema(stdout);
    return zeno_console_finish_stdout();
}
