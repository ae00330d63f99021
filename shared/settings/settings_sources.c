/* Settings from a file, a dotted key or the environment. The last two become JSON, so that all three mean the same. */
#include "rules/parameters.h"
#include "rules/rules_json.h"
#include "settings/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define VARIABLE_PREFIX "ZENO_"

enum {
    KEY_CAPACITY = 128
};

static bool is_server_option(const char *key)
{
    return zeno_option_find(&ZENO_SERVER_OPTIONS, key) != NULL;
}

static bool apply(zeno_settings *settings, zeno_json *json)
{
    json->is_top_level_key = is_server_option;
    zeno_settings changed = *settings;
    if (!zeno_options_read(json, json->root, &ZENO_SERVER_OPTIONS, "rules", &changed) ||
        !zeno_rules_read(json, zeno_json_member(json->root, "rules"), &changed.rules))
        return false;
    for (size_t i = 0; i < ZENO_SERVER_OPTIONS.count; i++) {
        const zeno_option *row = &ZENO_SERVER_OPTIONS.rows[i];
        const cJSON *path = row->is_path ? zeno_json_member(json->root, row->key) : NULL;
        if (path &&
            !zeno_file_resolve(json->path, path->valuestring, (char *)&changed + row->offset, ZENO_PATH_CAPACITY))
            return zeno_json_fail(json, path, "leads to a path of more than %d bytes", ZENO_PATH_CAPACITY - 1);
    }
    *settings = changed;
    return true;
}

bool zeno_settings_read_file(zeno_settings *settings, const char *path, zeno_error *error)
{
    zeno_json json;
    bool read = zeno_json_load(&json, path, ZENO_CONFIG_MOST_BYTES, error) && apply(settings, &json);
    zeno_json_close(&json);
    return read;
}

/* Under `rules`, an object or a null is JSON. Anything else is text, so that a name needs no quotes. */
static bool parse_value(zeno_json *json, const char *key, const char *value, zeno_error *error)
{
    *json = (zeno_json){.error = error};
    if (strncmp(key, "rules", strlen("rules")) != 0 || (value[0] != '{' && strcmp(value, "null") != 0)) {
        json->root = cJSON_CreateString(value);
        return json->root || zeno_fail(error, "out of memory");
    }
    zeno_file text = {strdup(value), strlen(value)};
    if (!text.bytes)
        return zeno_fail(error, "out of memory");
    return zeno_json_parse(json, NULL, text, error) || zeno_fail_at(error, "%s", key);
}

/* Wraps the document in an object for each part of the key, from the last to the first. */
static bool nest(zeno_json *json, const char *key)
{
    char parts[KEY_CAPACITY];
    if (key[0] == '\0' || (size_t)snprintf(parts, sizeof parts, "%s", key) >= sizeof parts)
        return zeno_fail(json->error, "a setting's key must have from 1 to %d characters", KEY_CAPACITY - 1);
    for (;;) {
        char *dot = strrchr(parts, '.');
        cJSON *outer = cJSON_CreateObject();
        if (!cJSON_AddItemToObject(outer, dot ? dot + 1 : parts, json->root)) {
            cJSON_Delete(outer);
            return zeno_fail(json->error, "out of memory");
        }
        json->root = outer;
        if (!dot)
            return true;
        *dot = '\0';
    }
}

bool zeno_settings_set(zeno_settings *settings, const char *key, const char *value, zeno_error *error)
{
    zeno_json json;
    bool parsed = parse_value(&json, key, value, error) && nest(&json, key);
    json.typed = true;
    bool set = parsed && apply(settings, &json);
    zeno_json_close(&json);
    return set;
}

/* Turns "WORD_..." into "WORD....", and returns what follows the dot; NULL if the text starts otherwise. */
static char *split_after(char *text, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(text, word, length) != 0 || text[length] != '_')
        return NULL;
    text[length] = '.';
    return text + length + 1;
}

/* A kind's name may hold underscores too, so the field is the longest ending that is one. */
static bool split_kind(char *text, const zeno_kind_list *list, const char *value)
{
    for (char *gap = strchr(text, '_'); gap; gap = strchr(gap + 1, '_')) {
        if (zeno_option_find(&list->options, gap + 1)) {
            *gap = '.';
            return true;
        }
    }
    return value[0] == '{' || strcmp(value, "null") == 0;
}

/* Puts the dots into a variable's lower-case name. Returns false if it is no setting's. */
static bool make_key(char *name, const char *value)
{
    char *rule = split_after(name, "rules");
    if (!rule)
        return is_server_option(name);
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++) {
        const char *row = split_after(rule, ZENO_RULE_SECTIONS[i].key);
        if (row)
            return zeno_option_find(&ZENO_RULE_SECTIONS[i], row) != NULL;
    }
    for (size_t i = 0; i < ZENO_KIND_LIST_COUNT; i++) {
        char *kind = split_after(rule, ZENO_KIND_LISTS[i].options.key);
        if (kind)
            return split_kind(kind, &ZENO_KIND_LISTS[i], value);
    }
    return split_after(rule, ZENO_PARAMETERS_KEY) != NULL;
}

/* Kubernetes sets ZENO_PORT=udp://ADDRESS:PORT in every pod that can see a service named zeno. */
static bool is_service_link(const char *key, const char *value)
{
    return strcmp(key, "port") == 0 && strstr(value, "://") != NULL;
}

static bool read_variable(zeno_settings *settings, const char *variable, zeno_error *error)
{
    const size_t prefix_length = strlen(VARIABLE_PREFIX);
    size_t length = strcspn(variable, "=");
    if (strncmp(variable, VARIABLE_PREFIX, prefix_length) != 0 || variable[length] != '=' || length >= KEY_CAPACITY)
        return true;

    char key[KEY_CAPACITY] = "";
    for (size_t i = prefix_length; i < length; i++)
        key[i - prefix_length] = (char)tolower((unsigned char)variable[i]);
    const char *value = variable + length + 1;
    if (value[0] == '\0' || !make_key(key, value) || is_service_link(key, value))
        return true;
    return zeno_settings_set(settings, key, value, error) || zeno_fail_at(error, "%.*s", (int)length, variable);
}

bool zeno_settings_read_environment(zeno_settings *settings, char *const *environment, zeno_error *error)
{
    zeno_settings changed = *settings;
    for (; environment && *environment; environment++)
        if (!read_variable(&changed, *environment, error))
            return false;
    *settings = changed;
    return true;
}
