#include "program/flags.h"

#include "base/nearest_word.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SUGGESTIONS = 128
};

typedef struct argument_queue {
    char *const *arguments;
    int count;
    int next;
} argument_queue;

typedef struct found_flag {
    const zeno_flag *flag;
    void *field;
} found_flag;

static found_flag find_flag(const zeno_command_line *line, const char *name)
{
    for (const zeno_flag_group *group = line->groups; group < line->groups + ZENO_MOST_FLAG_GROUPS; group++)
        for (size_t i = 0; i < group->count; i++)
            if (strcmp(group->flags[i].name, name) == 0)
                return (found_flag){&group->flags[i], (char *)group->values + group->flags[i].offset};
    return (found_flag){0};
}

static const char *without_dashes(const char *name)
{
    return name + strspn(name, "-");
}

static bool refuse_unknown_flag(const zeno_command_line *line, const char *name, zeno_error *error)
{
    const char *known[MOST_SUGGESTIONS + 1] = {"help", "version"};
    size_t count = 2;
    for (const zeno_flag_group *group = line->groups; group < line->groups + ZENO_MOST_FLAG_GROUPS; group++)
        for (size_t i = 0; i < group->count && count < MOST_SUGGESTIONS; i++)
            known[count++] = without_dashes(group->flags[i].name);
    const char *nearest = zeno_nearest_word(without_dashes(name), known);
    if (nearest == NULL)
        return zeno_fail(error, "unknown flag %s", name);
    return zeno_fail(error, "unknown flag %s; did you mean --%s?", name, nearest);
}

static bool store_number(const zeno_flag *flag, const char *value, void *field, zeno_error *error)
{
    bool whole = flag->type == ZENO_FLAG_WHOLE;
    char *end = NULL;
    double number = strtod(value, &end);
    bool decimal = *end == '\0' && value[strspn(value, "0123456789+-.eE")] == '\0';
    if (!decimal || number < flag->least || number > flag->most || (whole && number != floor(number)))
        return zeno_fail(error, "%s is %.64s; it must be a %s from %.15g to %.15g", flag->name, value,
                         whole ? "whole number" : "number", flag->least, flag->most);
    if (whole)
        *(uint32_t *)field = (uint32_t)number;
    else
        *(double *)field = number;
    return true;
}

static bool store_choice(const zeno_flag *flag, const char *value, uint32_t *field, zeno_error *error)
{
    for (uint32_t i = 0; flag->choices[i] != NULL; i++) {
        if (strcmp(flag->choices[i], value) == 0) {
            *field = i;
            return true;
        }
    }
    zeno_fail(error, "%s is %.64s; it must be %s", flag->name, value, flag->choices[0]);
    for (size_t i = 1; flag->choices[i] != NULL; i++)
        zeno_fail(error, "%s%s%s", error->message, flag->choices[i + 1] != NULL ? ", " : " or ", flag->choices[i]);
    return false;
}

static bool store_use(const zeno_flag *flag, const char *value, zeno_flag_list *list, zeno_error *error)
{
    if (list->count == ZENO_MOST_LISTED_FLAGS)
        return zeno_fail(error, "%s is one flag too many; at most %d like it fit", flag->name, ZENO_MOST_LISTED_FLAGS);
    list->uses[list->count++] = (zeno_flag_use){flag, value};
    return true;
}

static bool store_value(found_flag found, const char *value, zeno_error *error)
{
    if (found.flag->type == ZENO_FLAG_TEXT) {
        *(const char **)found.field = value;
        return true;
    }
    if (found.flag->type == ZENO_FLAG_CHOICE)
        return store_choice(found.flag, value, found.field, error);
    if (found.flag->type == ZENO_FLAG_LISTED)
        return store_use(found.flag, value, found.field, error);
    return store_number(found.flag, value, found.field, error);
}

/* Another flag is never taken for a value: `--report --headless` is a mistake, not a file's name. */
static const char *take_value(argument_queue *queue)
{
    if (queue->next == queue->count || strncmp(queue->arguments[queue->next], "--", 2) == 0)
        return "";
    return queue->arguments[queue->next++];
}

static bool read_flag(const zeno_command_line *line, const char *argument, argument_queue *queue, zeno_error *error)
{
    char name[64];
    const char *equals = strchr(argument, '=');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    found_flag found = find_flag(line, name);
    if (found.flag == NULL)
        return refuse_unknown_flag(line, name, error);
    if (found.flag->type == ZENO_FLAG_SWITCH) {
        *(bool *)found.field = true;
        return equals == NULL || zeno_fail(error, "%s takes no value", name);
    }
    const char *value = equals != NULL ? equals + 1 : take_value(queue);
    if (value[0] == '\0')
        return zeno_fail(error, "%s needs a value: %s %s", name, name, found.flag->value_name);
    return store_value(found, value, error);
}

static bool read_arguments(const zeno_command_line *line, argument_queue *queue, zeno_error *error)
{
    bool flags_ended = false;
    bool wants_operand = line->operand_name != NULL;
    while (queue->next < queue->count) {
        const char *argument = queue->arguments[queue->next++];
        bool is_flag = !flags_ended && argument[0] == '-' && argument[1] != '\0';
        if (is_flag && strcmp(argument, "--") == 0) {
            flags_ended = true;
        } else if (is_flag) {
            if (!read_flag(line, argument, queue, error))
                return false;
        } else if (wants_operand) {
            *line->operand = argument;
            wants_operand = false;
        } else {
            return zeno_fail(error, "unexpected argument \"%.200s\"", argument);
        }
    }
    return !wants_operand || zeno_fail(error, "%s is missing", line->operand_name);
}

zeno_flags_outcome zeno_flags_parse(const zeno_command_line *line, int count, char *const *arguments, zeno_error *error)
{
    /* Whoever asks for help gets it, whatever else is wrong with the line. */
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)
            return ZENO_FLAGS_WANT_HELP;
        if (strcmp(arguments[i], "--version") == 0)
            return ZENO_FLAGS_WANT_VERSION;
    }
    argument_queue queue = {.arguments = arguments, .count = count};
    return read_arguments(line, &queue, error) ? ZENO_FLAGS_READ : ZENO_FLAGS_BAD;
}
