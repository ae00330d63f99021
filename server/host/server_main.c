/* All of zeno-server as one function, so that a studio can link its own game mode into a program of its own. */
#include "access/token_command.h"
#include "admin/ctl.h"
#include "base/spelling.h"
#include "host/subcommands.h"
#include "program/console.h"
#include "program/flags.h"

#include <string.h>

typedef struct subcommand {
    const char *name;
    const char *operand_name;
    const char *help;
    zeno_exit_code (*run)(int count, char *const *arguments, const zeno_mode *linked_mode);
} subcommand;

static zeno_exit_code token(int count, char *const *arguments, const zeno_mode *linked_mode)
{
    (void)linked_mode;
    return zeno_token_command(count, arguments);
}

static zeno_exit_code ctl(int count, char *const *arguments, const zeno_mode *linked_mode)
{
    (void)linked_mode;
    return zeno_ctl(count, arguments);
}

static const subcommand SUBCOMMANDS[] = {
    {"serve", "[FLAGS]", "Host a match; this is what happens with no command", zeno_serve},
    {"simulate", "SCENARIO", "Run a scenario with no network and print its trace", zeno_simulate},
    {"check", "FILE", "Validate a config or a map", zeno_check},
    {"replay", "FILE", "Simulate a recording again and verify every tick", zeno_replay_again},
    {"token", "ACTION", "Make keys; mint or inspect connect tokens", token},
    {"ctl", "ACTION", "Talk to a running server's admin port", ctl},
    {"schema", "", "Print the JSON Schema of a config", zeno_schema},
};

void zeno_subcommands_print(FILE *stream)
{
    fputs("\nCommands:\n", stream);
    for (size_t i = 0; i < ZENO_ROWS(SUBCOMMANDS); i++) {
        const subcommand *row = &SUBCOMMANDS[i];
        fprintf(stream, "  %s %-*s %s\n", row->name, 20 - (int)strlen(row->name), row->operand_name, row->help);
    }
}

static zeno_exit_code run_subcommand(const char *name, int count, char *const *arguments, const zeno_mode *linked_mode)
{
    const char *names[ZENO_ROWS(SUBCOMMANDS) + 1] = {0};
    for (size_t i = 0; i < ZENO_ROWS(SUBCOMMANDS); i++) {
        if (strcmp(SUBCOMMANDS[i].name, name) == 0)
            return SUBCOMMANDS[i].run(count, arguments, linked_mode);
        names[i] = SUBCOMMANDS[i].name;
    }
    zeno_error error;
    const char *nearest = zeno_nearest_word(name, names);
    if (nearest != NULL)
        zeno_fail(&error, "unknown command \"%.200s\"; did you mean %s?", name, nearest);
    else
        zeno_fail(&error, "unknown command \"%.200s\"; see `" ZENO_SERVER_PROGRAM " --help`", name);
    return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
}

int zeno_server_main(int count, char **arguments, const zeno_mode *linked_mode)
{
    if (count > 1 && arguments[1][0] != '-')
        return (int)run_subcommand(arguments[1], count - 2, arguments + 2, linked_mode);
    return (int)zeno_serve(count - 1, arguments + 1, linked_mode);
}
