/* Settings as a config, as a JSON Schema and as help text. */
#include "base/text.h"
#include "rules/kinds.h"
#include "rules/parameters.h"
#include "settings/settings.h"

#include <string.h>
#include <unistd.h>

#define PARAMETER_HELP "A parameter of the game's step, which gives its default and its range"

static void make_absolute(char path[ZENO_PATH_CAPACITY])
{
    char folder[ZENO_PATH_CAPACITY];
    char whole[ZENO_PATH_CAPACITY];
    if (path[0] != '\0' && path[0] != '/' && getcwd(folder, sizeof folder) &&
        (size_t)snprintf(whole, sizeof whole, "%s/%s", folder, path) < sizeof whole)
        memcpy(path, whole, strlen(whole) + 1);
}

void zeno_settings_write_json(const zeno_settings *settings, FILE *stream)
{
    zeno_settings shown = *settings;
    for (size_t i = 0; i < ZENO_SERVER_OPTIONS.count; i++) {
        if (ZENO_SERVER_OPTIONS.rows[i].is_path)
            make_absolute((char *)&shown + ZENO_SERVER_OPTIONS.rows[i].offset);
    }
    zeno_printer out = {.stream = stream};
    zeno_print_open(&out, NULL);
    zeno_print_options(&out, &ZENO_SERVER_OPTIONS, &shown);
    zeno_print_rules(&out, "rules", &shown.rules);
    zeno_print_close(&out);
    fputc('\n', stream);
}

static void write_keyword(zeno_printer *out, const char *keyword, const char *json)
{
    zeno_print_key(out, keyword);
    fputs(json, out->stream);
}

static void write_limits(const zeno_option *row, FILE *stream)
{
    if (row->type == ZENO_OPTION_CHOICE) {
        for (size_t i = 0; i <= (size_t)row->most; i++)
            fprintf(stream, "%s\"%s\"", i == 0 ? "\"enum\": [" : ", ", row->choices[i]);
        fputc(']', stream);
    } else if (row->type == ZENO_OPTION_BOOL) {
        fputs("\"type\": \"boolean\"", stream);
    } else if (row->type == ZENO_OPTION_TEXT) {
        fprintf(stream, "\"type\": \"string\", \"maxLength\": %u", (unsigned)row->most);
    } else {
        fprintf(stream, "\"type\": \"%s\", \"minimum\": %s, \"maximum\": %s",
                row->type == ZENO_OPTION_WHOLE ? "integer" : "number", zeno_float_text(row->least).text,
                zeno_float_text(row->most).text);
    }
}

static void open_properties(zeno_printer *out, const char *type)
{
    write_keyword(out, "type", type);
    write_keyword(out, "additionalProperties", "false");
    zeno_print_open(out, "properties");
}

/* These two leave the schema and its properties open, for more to be added. */
static void open_schema(zeno_printer *out, const char *key, const char *type)
{
    zeno_print_open(out, key);
    open_properties(out, type);
}

static void open_document(zeno_printer *out, const char *title)
{
    zeno_print_open(out, NULL);
    write_keyword(out, "$schema", "\"http://json-schema.org/draft-07/schema#\"");
    write_keyword(out, "title", title);
    write_keyword(out, "allowComments", "true");
    write_keyword(out, "allowTrailingCommas", "true");
    open_properties(out, "\"object\"");
}

static void close_schema(zeno_printer *out)
{
    zeno_print_close(out);
    zeno_print_close(out);
}

static void write_row_schemas(zeno_printer *out, const zeno_option_table *table, const void *defaults)
{
    for (const zeno_option *row = table->rows; row < table->rows + table->count; row++) {
        write_keyword(out, row->key, "{");
        write_limits(row, out->stream);
        fputs(", \"default\": ", out->stream);
        zeno_option_write(row, defaults, out->stream);
        fputs(", \"description\": ", out->stream);
        zeno_text_write_json(row->help, out->stream);
        fputc('}', out->stream);
    }
}

static void write_kind_schema(zeno_printer *out, const char *key, const zeno_kind_list *list, const char *name)
{
    zeno_rules rules = zeno_rules_default();
    open_schema(out, key, "[\"object\", \"null\"]");
    write_row_schemas(out, &list->options, zeno_kind_obtain(list, &rules, name));
    close_schema(out);
}

static void write_kind_list_schema(zeno_printer *out, const zeno_kind_list *list, const zeno_rules *rules)
{
    open_schema(out, list->options.key, "\"object\"");
    for (uint32_t i = 0; i < zeno_kind_count(list, rules); i++)
        write_kind_schema(out, zeno_kind_at(list, rules, i), list, zeno_kind_at(list, rules, i));
    zeno_print_close(out);
    zeno_print_open(out, "patternProperties");
    write_kind_schema(out, "^[a-z0-9_-]{1,15}$", list, "new");
    close_schema(out);
}

static void write_any_parameters_schema(zeno_printer *out)
{
    open_schema(out, ZENO_PARAMETERS_KEY, "\"object\"");
    zeno_print_close(out);
    zeno_print_open(out, "patternProperties");
    write_keyword(out, "^[a-z0-9_]{1,23}$", "{\"type\": \"number\", \"description\": \"" PARAMETER_HELP "\"}");
    close_schema(out);
}

static void write_parameters_schema(zeno_printer *out, const zeno_rules *rules)
{
    zeno_rules defaults = *rules;
    zeno_option rows[ZENO_MOST_PARAMETERS];
    for (uint32_t i = 0; i < rules->parameter_count; i++) {
        defaults.parameters[i] = rules->step->parameters[i].initial;
        rows[i] = zeno_parameter_option(rules, i);
        rows[i].help = "A parameter of the game's step";
    }
    open_schema(out, ZENO_PARAMETERS_KEY, "\"object\"");
    write_row_schemas(out, &(zeno_option_table){.rows = rows, .count = rules->parameter_count}, &defaults);
    close_schema(out);
}

static void write_section_schemas(zeno_printer *out, const zeno_rules *rules)
{
    zeno_rules defaults = zeno_rules_default();
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++) {
        open_schema(out, ZENO_RULE_SECTIONS[i].key, "\"object\"");
        write_row_schemas(out, &ZENO_RULE_SECTIONS[i], &defaults);
        close_schema(out);
    }
    for (size_t i = 0; i < ZENO_KIND_LIST_COUNT; i++)
        write_kind_list_schema(out, &ZENO_KIND_LISTS[i], rules);
}

void zeno_settings_write_schema(FILE *stream)
{
    zeno_settings defaults = zeno_settings_default();
    zeno_printer out = {.stream = stream};
    open_document(&out, "\"A zeno-server config\"");
    write_keyword(&out, "$schema", "{\"type\": \"string\"}");
    write_row_schemas(&out, &ZENO_SERVER_OPTIONS, &defaults);
    open_schema(&out, "rules", "\"object\"");
    write_section_schemas(&out, &defaults.rules);
    write_any_parameters_schema(&out);
    close_schema(&out);
    close_schema(&out);
    fputc('\n', stream);
}

void zeno_settings_write_rules_schema(const zeno_rules *rules, FILE *stream)
{
    zeno_printer out = {.stream = stream};
    open_document(&out, "\"The rules of a zeno-server\"");
    write_section_schemas(&out, rules);
    if (rules->step != NULL && rules->parameter_count > 0)
        write_parameters_schema(&out, rules);
    close_schema(&out);
    fputc('\n', stream);
}

static void write_help_rows(const char *prefix, const zeno_option_table *table, const void *defaults, FILE *stream)
{
    for (const zeno_option *row = table->rows; row < table->rows + table->count; row++) {
        fprintf(stream, "  %s%s=", prefix, row->key);
        zeno_option_write(row, defaults, stream);
        fprintf(stream, " (%s)\n      %s\n", zeno_option_range(row).text, row->help);
    }
}

void zeno_settings_write_help(FILE *stream)
{
    zeno_settings defaults = zeno_settings_default();
    char prefix[64];
    write_help_rows("", &ZENO_SERVER_OPTIONS, &defaults, stream);
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++) {
        snprintf(prefix, sizeof prefix, "rules.%s.", ZENO_RULE_SECTIONS[i].key);
        write_help_rows(prefix, &ZENO_RULE_SECTIONS[i], &defaults.rules, stream);
    }
    for (const zeno_kind_list *list = ZENO_KIND_LISTS; list < ZENO_KIND_LISTS + ZENO_KIND_LIST_COUNT; list++) {
        snprintf(prefix, sizeof prefix, "rules.%s.NAME.", list->options.key);
        write_help_rows(prefix, &list->options, zeno_kind_obtain(list, &defaults.rules, "new"), stream);
    }
    fputs("  rules." ZENO_PARAMETERS_KEY ".NAME (a number)\n      " PARAMETER_HELP "\n", stream);
}
