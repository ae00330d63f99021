/* Loading a document, and saying where in it something is wrong. */
#include "json/json.h"

#include "base/nearest_word.h"
#include "base/text.h"
#include "json/json_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct location {
    size_t ordinal;
    char key[200];
} location;

/* cJSON keeps neither lines nor parents, so both are found by a walk, which only a failure pays for. */
static bool locate(const cJSON *node, const cJSON *wanted, location *found)
{
    if (node == wanted)
        return true;
    size_t index = 0;
    for (const cJSON *child = node->child; child; child = child->next, index++) {
        found->ordinal++;
        if (!locate(child, wanted, found))
            continue;
        location inner = *found;
        const char *dot = inner.key[0] == '\0' || inner.key[0] == '[' ? "" : ".";
        if (child->string)
            snprintf(found->key, sizeof found->key, "%.40s%s%.150s", child->string, dot, inner.key);
        else
            snprintf(found->key, sizeof found->key, "[%zu]%s%.150s", index, dot, inner.key);
        return true;
    }
    return false;
}

static bool fail_at_offset(const zeno_json *json, size_t offset)
{
    zeno_error raw = *json->error;
    if (json->path)
        zeno_fail_at(&raw, "%s:%zu", json->path, zeno_json_text_line(&json->text, offset));
    zeno_text_copy_plain(json->error->message, sizeof json->error->message, raw.message);
    return false;
}

bool zeno_json_fail(const zeno_json *json, const cJSON *node, const char *format, ...)
{
    char words[sizeof json->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);

    location found = {0};
    locate(json->root, node, &found);
    const char *whole = json->path ? "the file" : "the JSON";
    zeno_fail(json->error, "%s %s", node == json->root ? whole : found.key, words);
    return fail_at_offset(json, json->path ? zeno_json_text_find(&json->text, found.ordinal) : 0);
}

bool zeno_json_refuse(const zeno_json *json, const cJSON *node, const char *what_would_do)
{
    double number;
    if (zeno_json_as_number(json, node, &number))
        return zeno_json_fail(json, node, "is %.15g; it must be %s", number, what_would_do);
    if (cJSON_IsString(node))
        return zeno_json_fail(json, node, "is the text \"%.40s%s\"; it must be %s", node->valuestring,
                              strlen(node->valuestring) > 40 ? "..." : "", what_would_do);
    if (cJSON_IsArray(node))
        return zeno_json_fail(json, node, "is a list of %d; it must be %s", cJSON_GetArraySize(node), what_would_do);
    const char *found = cJSON_IsObject(node) ? "an object" : "null";
    if (cJSON_IsBool(node))
        found = cJSON_IsTrue(node) ? "true" : "false";
    return zeno_json_fail(json, node, "is %s; it must be %s", found, what_would_do);
}

bool zeno_json_fail_unknown(const zeno_json *json, const cJSON *node, const char *complaint, const char *word,
                            const char *const *known)
{
    const char *nearest = zeno_nearest_word(word, known);
    if (nearest)
        return zeno_json_fail(json, node, "%s; did you mean %s?", complaint, nearest);

    char list[sizeof json->error->message] = "none";
    size_t length = 0;
    for (size_t i = 0; known[i] && length < sizeof list; i++)
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", i > 0 ? ", " : "", known[i]);
    return zeno_json_fail(json, node, "%s; the choices are: %s", complaint, list);
}

static bool check_duplicates(const zeno_json *json, const cJSON *node)
{
    for (const cJSON *child = node->child; child; child = child->next) {
        if (child->string && zeno_json_member(node, child->string) != child)
            return zeno_json_fail(json, child, "is given twice; remove one of them");
        if (!check_duplicates(json, child))
            return false;
    }
    return true;
}

bool zeno_json_parse(zeno_json *json, const char *path, zeno_file text, zeno_error *error)
{
    *json = (zeno_json){.path = path, .text = text, .error = error};
    size_t fault = 0;
    if (!zeno_file_convert_to_utf8(&json->text, error) || !zeno_json_text_clean(&json->text, &fault, error))
        return fail_at_offset(json, fault);

    const char *end = json->text.bytes;
    json->root = cJSON_ParseWithLengthOpts(json->text.bytes, json->text.size + 1, &end, true);
    if (!json->root) {
        /* The syntax is known to be good, which leaves these two causes. */
        zeno_fail(error, *end == '\\' ? "a \\u escape is half of a surrogate pair" : "out of memory");
        return fail_at_offset(json, (size_t)(end - json->text.bytes));
    }
    return check_duplicates(json, json->root);
}

bool zeno_json_load(zeno_json *json, const char *path, size_t most_bytes, zeno_error *error)
{
    *json = (zeno_json){0};
    zeno_file text;
    return zeno_file_read(path, most_bytes, &text, error) && zeno_json_parse(json, path, text, error);
}

void zeno_json_close(zeno_json *json)
{
    cJSON_Delete(json->root);
    free(json->text.bytes);
    *json = (zeno_json){0};
}

const cJSON *zeno_json_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

bool zeno_json_as_number(const zeno_json *json, const cJSON *node, double *value)
{
    *value = node->valuedouble;
    if (!json->typed || !cJSON_IsString(node))
        return cJSON_IsNumber(node);
    char *end;
    *value = strtod(node->valuestring, &end);
    return end != node->valuestring && end[strspn(end, " \t\r\n")] == '\0';
}
