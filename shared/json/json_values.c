/* Reading a document's values, each checked for its type and range. */
#include "base/text.h"
#include "json/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool zeno_json_require(const zeno_json *json, const cJSON *object, const char *key)
{
    return !object || zeno_json_member(object, key) || zeno_json_fail(json, object, "needs \"%s\"", key);
}

static bool is_among(const char *word, const char *const *known)
{
    while (*known && strcmp(*known, word) != 0)
        known++;
    return *known != NULL;
}

const cJSON *zeno_json_unknown_member(const zeno_json *json, const cJSON *node, const char *const *keys)
{
    for (const cJSON *child = node && cJSON_IsObject(node) ? node->child : NULL; child; child = child->next) {
        bool for_editors = node == json->root && strcmp(child->string, "$schema") == 0;
        if (!for_editors && !is_among(child->string, keys))
            return child;
    }
    return NULL;
}

bool zeno_json_object(const zeno_json *json, const cJSON *node, const char *const *keys)
{
    if (node && !cJSON_IsObject(node))
        return zeno_json_refuse(json, node, "an object, in { }");
    const cJSON *unknown = keys ? zeno_json_unknown_member(json, node, keys) : NULL;
    return !unknown || zeno_json_fail_unknown(json, unknown, "is not a known key", unknown->string, keys);
}

bool zeno_json_list(const zeno_json *json, const cJSON *node, uint32_t most, uint32_t *count)
{
    if (!node)
        return true;
    if (!cJSON_IsArray(node))
        return zeno_json_refuse(json, node, "a list, in [ ]");
    uint32_t size = (uint32_t)cJSON_GetArraySize(node);
    if (size > most)
        return zeno_json_fail(json, node, "has %u entries; the most is %u", size, most);
    *count = size;
    return true;
}

static bool read_number(const zeno_json *json, const cJSON *node, bool whole, double least, double most, double *value)
{
    double number;
    bool right_type = zeno_json_as_number(json, node, &number) && (!whole || number == floor(number));
    if (right_type && number >= least && number <= most) {
        *value = number + 0.0; /* Turns -0 into 0. */
        return true;
    }
    char range[96];
    const char *type = whole ? "a whole number " : "a number ";
    snprintf(range, sizeof range, "%sfrom %.9g to %.9g", right_type ? "" : type, least, most);
    return zeno_json_refuse(json, node, range);
}

bool zeno_json_number(const zeno_json *json, const cJSON *node, double least, double most, double *value)
{
    return !node || read_number(json, node, false, least, most, value);
}

bool zeno_json_float(const zeno_json *json, const cJSON *node, double least, double most, float *value)
{
    double number = (double)*value;
    bool read = zeno_json_number(json, node, least, most, &number);
    *value = (float)number;
    return read;
}

bool zeno_json_whole(const zeno_json *json, const cJSON *node, uint32_t least, uint32_t most, uint32_t *value)
{
    double number = *value;
    bool read = !node || read_number(json, node, true, least, most, &number);
    *value = (uint32_t)number;
    return read;
}

bool zeno_json_integer(const zeno_json *json, const cJSON *node, int64_t least, int64_t most, int64_t *value)
{
    double number = (double)*value;
    bool read = !node || read_number(json, node, true, (double)least, (double)most, &number);
    *value = (int64_t)number;
    return read;
}

bool zeno_json_bool(const zeno_json *json, const cJSON *node, bool *value)
{
    static const char *const spellings[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    if (!node)
        return true;
    if (cJSON_IsBool(node)) {
        *value = cJSON_IsTrue(node);
        return true;
    }
    for (size_t i = 0; json->typed && cJSON_IsString(node) && i < sizeof spellings / sizeof spellings[0]; i++) {
        if (zeno_text_matches_lower_case(node->valuestring, spellings[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return zeno_json_refuse(json, node, "true or false");
}

bool zeno_json_string(const zeno_json *json, const cJSON *node, char *value, size_t capacity)
{
    if (!node)
        return true;
    if (!cJSON_IsString(node))
        return zeno_json_refuse(json, node, "text, in quotes");
    size_t length = strlen(node->valuestring);
    if (length >= capacity)
        return zeno_json_fail(json, node, "is %zu bytes long; the most is %zu", length, capacity - 1);
    if (!zeno_text_is_plain(node->valuestring, length))
        return zeno_json_refuse(json, node, "UTF-8 text with no control characters");
    memset(value, 0, capacity);
    memcpy(value, node->valuestring, length + 1);
    return true;
}

bool zeno_json_numbers(const zeno_json *json, const cJSON *node, int count, double most, double *values)
{
    if (!node)
        return true;
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != count) {
        char shape[40];
        snprintf(shape, sizeof shape, "a list of %d numbers", count);
        return zeno_json_refuse(json, node, shape);
    }
    const cJSON *item = node->child;
    for (int i = 0; i < count; i++, item = item->next)
        if (!read_number(json, item, false, -most, most, &values[i]))
            return false;
    return true;
}

bool zeno_json_position(const zeno_json *json, const cJSON *node, double most, zeno_position *value)
{
    double numbers[3] = {value->x, value->y, value->z};
    bool read = zeno_json_numbers(json, node, 3, most, numbers);
    *value = (zeno_position){numbers[0], numbers[1], numbers[2]};
    return read;
}

bool zeno_json_vector(const zeno_json *json, const cJSON *node, double most, zeno_vector *value)
{
    double numbers[3] = {(double)value->x, (double)value->y, (double)value->z};
    bool read = zeno_json_numbers(json, node, 3, most, numbers);
    *value = (zeno_vector){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    return read;
}
