#include "program/console.h"
#include "program/flags.h"

enum {
    FULL_NAME_CAPACITY = 64
};

static void write_full_name(const zeno_command_line *line, char name[FULL_NAME_CAPACITY])
{
    if (line->subcommand != NULL)
        snprintf(name, FULL_NAME_CAPACITY, "%s %s", line->program, line->subcommand);
    else
        snprintf(name, FULL_NAME_CAPACITY, "%s", line->program);
}

static void print_flag(const zeno_flag *flag, FILE *stream)
{
    char form[64];
    snprintf(form, sizeof form, "%s %s", flag->name, flag->value_name != NULL ? flag->value_name : "");
    fprintf(stream, "  %-21s %s\n", form, flag->help);
}

void zeno_flags_print_help(const zeno_command_line *line, FILE *stream)
{
    char name[FULL_NAME_CAPACITY];
    write_full_name(line, name);
    fprintf(stream, "Usage: %s%s", name, line->groups[0].count > 0 ? " [FLAGS]" : "");
    if (line->operand_name != NULL)
        fprintf(stream, " %s", line->operand_name);
    fprintf(stream, "\n\n%s\n", line->summary);

    for (const zeno_flag_group *group = line->groups; group < line->groups + ZENO_MOST_FLAG_GROUPS; group++) {
        if (group->heading != NULL)
            fprintf(stream, "\n%s:\n", group->heading);
        for (size_t i = 0; i < group->count; i++)
            print_flag(&group->flags[i], stream);
    }
    fputc('\n', stream);
    print_flag(&(zeno_flag){.name = "--help", .help = "Print this"}, stream);
    print_flag(&(zeno_flag){.name = "--version", .help = "Print the version"}, stream);
    if (line->print_more_help != NULL)
        line->print_more_help(stream);
}

bool zeno_flags_read(const zeno_command_line *line, int count, char *const *arguments, zeno_exit_code *exit_code)
{
    zeno_error error;
    zeno_flags_outcome outcome = zeno_flags_parse(line, count, arguments, &error);
    if (outcome == ZENO_FLAGS_BAD) {
        char name[FULL_NAME_CAPACITY];
        write_full_name(line, name);
        *exit_code = zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
        zeno_console_say("See `%s --help`.", name);
        return false;
    }
    if (outcome == ZENO_FLAGS_WANT_HELP)
        zeno_flags_print_help(line, stdout);
    if (outcome == ZENO_FLAGS_WANT_VERSION)
        printf("%s %s\n", line->program, ZENO_VERSION);
    *exit_code = zeno_console_finish_stdout();
    return outcome == ZENO_FLAGS_READ;
}
