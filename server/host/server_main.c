/* All of zeno-server as one function, so that a studio can link its own game into a program of its own. */
#include "access/token_command.h"
#include "admin/ctl/ctl.h"
#include "base/nearest_word.h"
#include "host/commands/subcommands.h"
#include "program/console.h"
#include "program/flags.h"
#include "program/process.h"
#include "settings/settings.h"
#include "step/step_loader.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef struct subcommand {
    const char *name;
    const char *operand_name;
    const char *help;
    zeno_exit_code (*run)(int count, char *const *arguments); /* NULL for those that take the linked game */
} subcommand;

static const subcommand SUBCOMMANDS[] = {
    {"serve", "[FLAGS]", "Host a match; this is what happens with no command", NULL},
    {"simulate", "SCENARIO", "Run a scenario with no network and print its trace", NULL},
    {"check", "FILE", "Validate a config or a map", NULL},
    {"replay", "FILE", "Simulate a recording again and verify every tick", NULL},
    {"token", "ACTION", "Make keys; mint or inspect connect tokens", zeno_token_command},
    {"ctl", "ACTION", "Talk to a running server's admin port", zeno_ctl},
    {"schema", "", "Print the JSON Schema of a config", zeno_schema},
};

static void print_more_help(FILE *stream)
{
    fputs("\nCommands:\n", stream);
    for (size_t i = 0; i < ZENO_ROWS(SUBCOMMANDS); i++) {
        const subcommand *row = &SUBCOMMANDS[i];
        fprintf(stream, "  %s %-*s %s\n", row->name, 20 - (int)strlen(row->name), row->operand_name, row->help);
    }
    fputs("\nKeys for a config and for --set:\n", stream);
    zeno_settings_write_help(stream);
}

static zeno_exit_code run_subcommand(const char *name, int count, char *const *arguments, zeno_linked_game linked)
{
    if (strcmp(name, "serve") == 0)
        return zeno_serve(count, arguments, linked, print_more_help);
    if (strcmp(name, "check") == 0)
        return zeno_check(count, arguments, linked);
    if (strcmp(name, "simulate") == 0)
        return zeno_simulate(count, arguments, linked);
    if (strcmp(name, "replay") == 0)
        return zeno_verify(count, arguments, linked);
    const char *names[ZENO_ROWS(SUBCOMMANDS) + 1] = {0};
    for (size_t i = 0; i < ZENO_ROWS(SUBCOMMANDS); i++) {
        if (strcmp(SUBCOMMANDS[i].name, name) == 0)
            return SUBCOMMANDS[i].run(count, arguments);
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

static zeno_exit_code run(int count, char *const *arguments, zeno_linked_game linked)
{
    zeno_error error;
    if (!zeno_step_check(linked.step, &error))
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    return count > 1 && arguments[1][0] != '-' ? run_subcommand(arguments[1], count - 2, arguments + 2, linked)
                                               : zeno_serve(count - 1, arguments + 1, linked, print_more_help);
}

int zeno_server_main(int count, char **arguments, const zeno_mode *linked_mode)
{
    return zeno_server_main_with_step(count, arguments, linked_mode, NULL);
}

int zeno_server_main_with_step(int count, char **arguments, const zeno_mode *linked_mode, const zeno_step *linked_step)
{
    arguments = zeno_program_start_up(&count, arguments);
    /* Numbers must be read and written with a point, on every thread. The caller gets its own locale back. */
    char *process_locale = strdup(setlocale(LC_ALL, NULL));
    locale_t thread_locale = uselocale(LC_GLOBAL_LOCALE);
    setlocale(LC_ALL, "C");

    zeno_exit_code exit_code = run(count, arguments, (zeno_linked_game){linked_mode, linked_step});
    setlocale(LC_ALL, process_locale);
    uselocale(thread_locale);
    free(process_locale);
    return (int)exit_code;
}
