#include "rules/rules_output.h"

#include "rules/kinds.h"
#include "rules/parameters.h"

void zeno_print_key(zeno_printer *out, const char *key)
{
    fprintf(out->stream, "%s\n%*s\"%s\": ", out->empty ? "" : ",", 2 * out->depth, "", key);
    out->empty = false;
}

void zeno_print_open(zeno_printer *out, const char *key)
{
    if (key)
        zeno_print_key(out, key);
    fputc('{', out->stream);
    out->depth++;
    out->empty = true;
}

void zeno_print_close(zeno_printer *out)
{
    out->depth--;
    fprintf(out->stream, "\n%*s}", 2 * out->depth, "");
    out->empty = false;
}

void zeno_print_options(zeno_printer *out, const zeno_option_table *table, const void *object)
{
    for (size_t i = 0; i < table->count; i++) {
        zeno_print_key(out, table->rows[i].key);
        zeno_option_write(&table->rows[i], object, out->stream);
    }
}

static void write_object(zeno_printer *out, const char *key, const zeno_option_table *table, const void *object)
{
    zeno_print_open(out, key);
    zeno_print_options(out, table, object);
    zeno_print_close(out);
}

static void write_kinds(zeno_printer *out, const zeno_kind_list *list, const zeno_rules *rules)
{
    zeno_print_open(out, list->options.key);
    for (uint32_t i = 0; i < zeno_kind_count(list, rules); i++)
        write_object(out, zeno_kind_at(list, rules, i), &list->options, zeno_kind_at(list, rules, i));
    for (uint32_t i = 0; i < list->default_count; i++) {
        if (zeno_kind_find(list, rules, zeno_default_kind(list, i)) < 0) {
            zeno_print_key(out, zeno_default_kind(list, i));
            fputs("null", out->stream);
        }
    }
    zeno_print_close(out);
}

static void write_parameters(zeno_printer *out, const zeno_rules *rules)
{
    zeno_option rows[ZENO_MOST_PARAMETERS];
    for (uint32_t i = 0; i < rules->parameter_count; i++)
        rows[i] = zeno_parameter_option(rules, i);
    write_object(out, ZENO_PARAMETERS_KEY, &(zeno_option_table){.rows = rows, .count = rules->parameter_count}, rules);
}

void zeno_print_rules(zeno_printer *out, const char *key, const zeno_rules *rules)
{
    zeno_print_open(out, key);
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        write_object(out, ZENO_RULE_SECTIONS[i].key, &ZENO_RULE_SECTIONS[i], rules);
    for (size_t i = 0; i < ZENO_KIND_LIST_COUNT; i++)
        write_kinds(out, &ZENO_KIND_LISTS[i], rules);
    if (rules->parameter_names[0][0] != '\0')
        write_parameters(out, rules);
    zeno_print_close(out);
}

void zeno_rules_write_member(const zeno_rules *rules, FILE *stream)
{
    zeno_print_rules(&(zeno_printer){.stream = stream, .depth = 1}, "rules", rules);
}

void zeno_rules_write_json(const zeno_rules *rules, FILE *stream)
{
    zeno_print_rules(&(zeno_printer){.stream = stream}, NULL, rules);
    fputc('\n', stream);
}
