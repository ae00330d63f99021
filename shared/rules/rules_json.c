#include "rules/rules_json.h"

#include "rules/kinds.h"
#include "rules/parameters.h"
#include "json/json_text.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static bool read_choice(const zeno_json *json, const cJSON *node, const zeno_option *option, void *object)
{
    for (uint32_t i = 0; cJSON_IsString(node) && i <= (uint32_t)option->most; i++) {
        if (strcmp(node->valuestring, option->choices[i]) == 0) {
            zeno_option_set(option, object, (float)i);
            return true;
        }
    }
    return zeno_json_refuse(json, node, zeno_option_range(option).text);
}

/* The range is judged after rounding, since a bound such as 0.01 is itself a rounded float. */
static bool read_float(const zeno_json *json, const cJSON *node, const zeno_option *option, void *object)
{
    double number;
    bool is_number = zeno_json_as_number(json, node, &number);
    if (is_number && zeno_option_allows(option, (float)number)) {
        zeno_option_set(option, object, (float)number);
        return true;
    }
    char range[96];
    snprintf(range, sizeof range, "%s%s", is_number ? "" : "a number ", zeno_option_range(option).text);
    return zeno_json_refuse(json, node, range);
}

static bool read_whole(const zeno_json *json, const cJSON *node, const zeno_option *option, void *object)
{
    int64_t number = 0;
    if (!zeno_json_integer(json, node, (int64_t)option->least, (int64_t)option->most, &number))
        return false;
    zeno_option_set(option, object, (float)number);
    return true;
}

static bool read_option(const zeno_json *json, const cJSON *node, const zeno_option *option, void *object)
{
    void *place = (char *)object + option->offset;
    switch (option->type) {
    case ZENO_OPTION_FLOAT:
        return read_float(json, node, option, object);
    case ZENO_OPTION_WHOLE:
        return read_whole(json, node, option, object);
    case ZENO_OPTION_CHOICE:
        return read_choice(json, node, option, object);
    case ZENO_OPTION_BOOL:
        return zeno_json_bool(json, node, place);
    case ZENO_OPTION_TEXT:
        return zeno_json_string(json, node, place, (size_t)option->most + 1);
    }
    return false;
}

/* A key that is right but in the wrong object is told where it belongs. */
static bool check_keys(const zeno_json *json, const cJSON *node, const char *const *keys)
{
    const cJSON *unknown = zeno_json_unknown_member(json, node, keys);
    if (unknown && json->is_top_level_key && json->is_top_level_key(unknown->string))
        return zeno_json_fail(json, unknown, "is not a known key; %s belongs at the top level", unknown->string);
    for (size_t i = 0; unknown && i < ZENO_RULE_SECTION_COUNT; i++) {
        const zeno_option_table *section = &ZENO_RULE_SECTIONS[i];
        if (strcmp(section->key, unknown->string) == 0)
            return zeno_json_fail(json, unknown, "is not a known key; did you mean rules.%s?", section->key);
        if (zeno_option_find(section, unknown->string))
            return zeno_json_fail(json, unknown, "is not a known key; did you mean rules.%s.%s?", section->key,
                                  unknown->string);
    }
    return zeno_json_object(json, node, keys);
}

bool zeno_options_read(const zeno_json *json, const cJSON *node, const zeno_option_table *table, const char *other_key,
                       void *object)
{
    const char *keys[ZENO_JSON_MOST_KEYS + 1] = {0};
    assert(table->count < ZENO_JSON_MOST_KEYS);
    for (size_t i = 0; i < table->count; i++)
        keys[i] = table->rows[i].key;
    keys[table->count] = other_key;
    if (!check_keys(json, node, keys))
        return false;

    for (size_t i = 0; i < table->count; i++) {
        const cJSON *value = zeno_json_member(node, table->rows[i].key);
        if (value && !read_option(json, value, &table->rows[i], object))
            return false;
    }
    return true;
}

bool zeno_kind_fail_unknown(const zeno_json *json, const cJSON *node, const zeno_kind_list *list,
                            const zeno_rules *rules, const char *name)
{
    const char *names[ZENO_MOST_SKILLS + ZENO_MOST_ARROW_KINDS + 1] = {0};
    for (uint32_t i = 0; i < zeno_kind_count(list, rules); i++)
        names[i] = zeno_kind_at(list, rules, i);
    char complaint[96];
    snprintf(complaint, sizeof complaint, "names \"%s\", which is not in rules.%s", name, list->options.key);
    return zeno_json_fail_unknown(json, node, complaint, name, names);
}

static bool settle_flight(const zeno_json *json, const cJSON *node, zeno_arrow_rules *arrow)
{
    bool gives_time = zeno_json_member(node, "flight_time") && arrow->flight_seconds > 0.0f;
    bool gives_speed = zeno_json_member(node, "speed") && arrow->speed > 0.0f;
    if (gives_time && gives_speed)
        return zeno_json_fail(json, node, "has both a flight_time and a speed; give only one");
    if (gives_time)
        arrow->speed = 0.0f;
    if (gives_speed)
        arrow->flight_seconds = 0.0f;
    return true;
}

static bool remove_kind(const zeno_json *json, const cJSON *node, const zeno_kind_list *list, zeno_rules *rules)
{
    int index = zeno_kind_find(list, rules, node->string);
    if (index >= 0)
        zeno_kind_remove(list, rules, (uint32_t)index);
    /* A file and a flag may both remove a default kind; any other absent name is a slip. */
    return index >= 0 || zeno_default_kind_find(list, node->string) < list->default_count ||
           zeno_kind_fail_unknown(json, node, list, rules, node->string);
}

static bool change_kind(const zeno_json *json, const cJSON *node, const zeno_kind_list *list, zeno_rules *rules)
{
    void *kind = zeno_kind_obtain(list, rules, node->string);
    if (!kind)
        return zeno_json_fail(json, node, "is one too many; there is room for %u, and null removes one",
                              list->capacity);
    return zeno_options_read(json, node, &list->options, NULL, kind) &&
           (list != ZENO_ARROW_LIST || settle_flight(json, node, kind));
}

/* Removals go first, to make room wherever they stand. */
static bool read_kinds(const zeno_json *json, const cJSON *node, const zeno_kind_list *list, zeno_rules *rules)
{
    if (!zeno_json_object(json, node, NULL))
        return false;
    const cJSON *kind;
    cJSON_ArrayForEach (kind, node) {
        if (!zeno_kind_name_is_valid(kind->string))
            return zeno_json_fail(json, kind, "has a bad name; a name is " ZENO_KIND_NAME_RULE);
        if (cJSON_IsNull(kind) && !remove_kind(json, kind, list, rules))
            return false;
    }
    cJSON_ArrayForEach (kind, node)
        if (!cJSON_IsNull(kind) && !change_kind(json, kind, list, rules))
            return false;
    return true;
}

/* Until the step is known, any good name is taken. */
static bool add_parameter(const zeno_json *json, const cJSON *node, zeno_rules *rules)
{
    if (rules->step != NULL) {
        const char *names[ZENO_MOST_PARAMETERS + 1] = {0};
        for (uint32_t i = 0; i < rules->parameter_count; i++)
            names[i] = rules->parameter_names[i];
        return zeno_json_fail_unknown(json, node, "is not a parameter of the step", node->string, names);
    }
    if (!zeno_parameter_name_is_valid(node->string))
        return zeno_json_fail(json, node, "has a bad name; a name is " ZENO_PARAMETER_NAME_RULE);
    if (rules->parameter_count == ZENO_MOST_PARAMETERS)
        return zeno_json_fail(json, node, "is one too many; a step has at most %d parameters", ZENO_MOST_PARAMETERS);
    memcpy(rules->parameter_names[rules->parameter_count++], node->string, strlen(node->string) + 1);
    return true;
}

static bool read_parameters(const zeno_json *json, const cJSON *node, zeno_rules *rules)
{
    if (!zeno_json_object(json, node, NULL))
        return false;
    const cJSON *value;
    cJSON_ArrayForEach (value, node) {
        if (zeno_parameter_find(rules, value->string) < 0 && !add_parameter(json, value, rules))
            return false;
        zeno_option row = zeno_parameter_option(rules, (uint32_t)zeno_parameter_find(rules, value->string));
        if (!read_float(json, value, &row, rules))
            return false;
    }
    return true;
}

bool zeno_rules_read(const zeno_json *json, const cJSON *node, zeno_rules *rules)
{
    const char *keys[ZENO_RULE_SECTION_COUNT + ZENO_KIND_LIST_COUNT + 2] = {0};
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        keys[i] = ZENO_RULE_SECTIONS[i].key;
    for (size_t i = 0; i < ZENO_KIND_LIST_COUNT; i++)
        keys[ZENO_RULE_SECTION_COUNT + i] = ZENO_KIND_LISTS[i].options.key;
    keys[ZENO_RULE_SECTION_COUNT + ZENO_KIND_LIST_COUNT] = ZENO_PARAMETERS_KEY;
    if (!check_keys(json, node, keys))
        return false;

    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        if (!zeno_options_read(json, zeno_json_member(node, keys[i]), &ZENO_RULE_SECTIONS[i], NULL, rules))
            return false;
    for (size_t i = 0; i < ZENO_KIND_LIST_COUNT; i++)
        if (!read_kinds(json, zeno_json_member(node, ZENO_KIND_LISTS[i].options.key), &ZENO_KIND_LISTS[i], rules))
            return false;
    return read_parameters(json, zeno_json_member(node, ZENO_PARAMETERS_KEY), rules);
}

bool zeno_rules_place_step_error(const zeno_json *json, const zeno_rules *rules)
{
    const char *message = json->error->message;
    const cJSON *parameters = zeno_json_member(zeno_json_member(json->root, "rules"), ZENO_PARAMETERS_KEY);
    const cJSON *node;
    cJSON_ArrayForEach (node, parameters) {
        int index = node->string != NULL ? zeno_parameter_find(rules, node->string) : -1;
        if (index < 0 || (float)node->valuedouble != rules->parameters[index])
            continue; /* a flag or a variable has replaced it */
        char key[64];
        size_t length = (size_t)snprintf(key, sizeof key, "rules.step.%s ", node->string);
        if (strncmp(message, key, length) == 0)
            return zeno_json_fail(json, node, "%s", message + length);
    }
    return false;
}
