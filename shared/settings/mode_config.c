#include "settings/mode_config.h"

#include "settings/settings.h"
#include "json/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEYS = 1024,
    KEY_CAPACITY = 128,
};

struct zeno_mode_config {
    char path[ZENO_PATH_CAPACITY];
    zeno_json json;
    zeno_error latest; /* where the reader reports */
    zeno_error first;
    bool has_failed;
    size_t key_count;
    char keys[MOST_KEYS][KEY_CAPACITY]; /* that the mode has asked for */
    const char *key_list[MOST_KEYS + 1];
};

zeno_mode_config *zeno_mode_config_load(const char *path, zeno_error *error)
{
    zeno_mode_config *config = calloc(1, sizeof *config);
    if (config == NULL) {
        zeno_fail(error, "%s: out of memory", path);
        return NULL;
    }
    (void)snprintf(config->path, sizeof config->path, "%s", path);
    if (zeno_json_load(&config->json, config->path, ZENO_CONFIG_MOST_BYTES, &config->latest) &&
        zeno_json_object(&config->json, config->json.root, NULL))
        return config;
    *error = config->latest;
    zeno_mode_config_destroy(config);
    return NULL;
}

void zeno_mode_config_destroy(zeno_mode_config *config)
{
    if (config != NULL)
        zeno_json_close(&config->json);
    free(config);
}

/* Returns `is_good`. */
static bool note(zeno_mode_config *config, bool is_good)
{
    if (!is_good && !config->has_failed)
        config->first = config->latest;
    config->has_failed |= !is_good;
    return is_good;
}

static bool was_asked_for(const zeno_mode_config *config, const char *key)
{
    for (size_t i = 0; i < config->key_count; i++)
        if (strcmp(config->keys[i], key) == 0)
            return true;
    return false;
}

static bool remember(zeno_mode_config *config, const char *key)
{
    if (was_asked_for(config, key))
        return true;
    if (config->key_count == MOST_KEYS || strlen(key) >= KEY_CAPACITY)
        return zeno_fail(&config->latest, "%s: a mode may read %d keys, each of at most %d bytes", config->path,
                         MOST_KEYS, KEY_CAPACITY - 1);
    char *copy = config->keys[config->key_count];
    (void)snprintf(copy, KEY_CAPACITY, "%s", key);
    config->key_list[config->key_count++] = copy;
    return true;
}

/* `number` is room for the name of a place in a list. */
static const char *name_of(const cJSON *child, size_t index, char number[24])
{
    (void)snprintf(number, 24, "%zu", index);
    return child->string != NULL ? child->string : number;
}

static const cJSON *find_under(const cJSON *node, const char *key)
{
    size_t index = 0;
    for (const cJSON *child = node->child; child != NULL; child = child->next) {
        char number[24];
        const char *name = name_of(child, index++, number);
        size_t length = strlen(name);
        if (strncmp(key, name, length) == 0 && (key[length] == '\0' || key[length] == '.'))
            return key[length] == '\0' ? child : find_under(child, key + length + 1);
    }
    return NULL;
}

static const cJSON *ask_for(zeno_mode_config *config, const char *key)
{
    return note(config, remember(config, key)) ? find_under(config->json.root, key) : NULL;
}

double zeno_mode_config_number(zeno_mode_config *config, const char *key, double fallback, double least, double most)
{
    note(config, zeno_json_number(&config->json, ask_for(config, key), least, most, &fallback));
    return fallback;
}

bool zeno_mode_config_flag(zeno_mode_config *config, const char *key, bool fallback)
{
    note(config, zeno_json_bool(&config->json, ask_for(config, key), &fallback));
    return fallback;
}

const char *zeno_mode_config_text(zeno_mode_config *config, const char *key, const char *fallback)
{
    const cJSON *node = ask_for(config, key);
    char checked[ZENO_PATH_CAPACITY];
    return node != NULL && note(config, zeno_json_string(&config->json, node, checked, sizeof checked))
               ? node->valuestring
               : fallback;
}

bool zeno_mode_config_check(zeno_mode_config *config, zeno_error *error)
{
    bool is_good = !config->has_failed;
    if (!is_good)
        *error = config->first;
    config->has_failed = false;
    return is_good;
}

static bool check_read_under(const zeno_mode_config *config, const cJSON *node, const char *prefix)
{
    size_t index = 0;
    for (const cJSON *child = node->child; child != NULL; child = child->next) {
        char number[24];
        char key[2 * KEY_CAPACITY];
        (void)snprintf(key, sizeof key, "%.*s%s%.*s", KEY_CAPACITY - 1, prefix, prefix[0] != '\0' ? "." : "",
                       KEY_CAPACITY - 1, name_of(child, index++, number));
        if (cJSON_IsObject(child) || cJSON_IsArray(child)) {
            if (!check_read_under(config, child, key))
                return false;
        } else if (!was_asked_for(config, key) && strcmp(key, "$schema") != 0) {
            return zeno_json_fail_unknown(&config->json, child, "is not a key that the game mode reads", key,
                                          config->key_list);
        }
    }
    return true;
}

bool zeno_mode_config_check_all_read(zeno_mode_config *config, zeno_error *error)
{
    note(config, check_read_under(config, config->json.root, ""));
    return zeno_mode_config_check(config, error);
}
