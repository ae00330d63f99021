/* The one JSON reader, for files and the admin API. Every failure names the file, the line and the dotted key.
 * The functions that read a value take a NULL node as "not given": they succeed and leave the result as it was. */
#ifndef ZENO_JSON_JSON_H
#define ZENO_JSON_JSON_H

#include "base/file.h"
#include "base/printf_format.h"
#include "sim/vector.h"

#include <cJSON.h>
#include <stdint.h>

typedef struct zeno_json {
    const char *path; /* NULL when it did not come from a file */
    zeno_file text;
    cJSON *root;
    bool typed; /* by hand, as a flag or a variable: a string may stand for a number or a truth value */
    bool (*is_top_level_key)(const char *key); /* optional: tells a key that is nested too deep where it belongs */
    zeno_error *error;
} zeno_json;

/* Close the document whether or not these succeed. The second takes the text over. */
bool zeno_json_load(zeno_json *json, const char *path, size_t most_bytes, zeno_error *error);
bool zeno_json_parse(zeno_json *json, const char *path, zeno_file text, zeno_error *error);
void zeno_json_close(zeno_json *json);

/* The message is the node's place and key, then the formatted words. Both return false. */
ZENO_PRINTF(3, 4) bool zeno_json_fail(const zeno_json *json, const cJSON *node, const char *format, ...);
bool zeno_json_refuse(const zeno_json *json, const cJSON *node, const char *what_would_do);

/* For a word that is not among the known ones, which end with a NULL: suggests the nearest, or else lists them. */
bool zeno_json_fail_unknown(const zeno_json *json, const cJSON *node, const char *complaint, const char *word,
                            const char *const *known);

const cJSON *zeno_json_member(const cJSON *object, const char *key);
bool zeno_json_require(const zeno_json *json, const cJSON *object, const char *key);

/* An object's first member whose key is not among these, or NULL. */
const cJSON *zeno_json_unknown_member(const zeno_json *json, const cJSON *node, const char *const *keys);

/* Checks for an object with no keys but these, which end with a NULL. With no keys given, any will do. */
bool zeno_json_object(const zeno_json *json, const cJSON *node, const char *const *keys);
bool zeno_json_list(const zeno_json *json, const cJSON *node, uint32_t most, uint32_t *count);

/* Says nothing when the node is not a number. */
bool zeno_json_as_number(const zeno_json *json, const cJSON *node, double *value);

bool zeno_json_number(const zeno_json *json, const cJSON *node, double least, double most, double *value);
bool zeno_json_float(const zeno_json *json, const cJSON *node, double least, double most, float *value);
bool zeno_json_whole(const zeno_json *json, const cJSON *node, uint32_t least, uint32_t most, uint32_t *value);
bool zeno_json_integer(const zeno_json *json, const cJSON *node, int64_t least, int64_t most, int64_t *value);
bool zeno_json_bool(const zeno_json *json, const cJSON *node, bool *value);
bool zeno_json_string(const zeno_json *json, const cJSON *node, char *value, size_t capacity);

/* Lists of a fixed length, of numbers from -most to most. */
bool zeno_json_numbers(const zeno_json *json, const cJSON *node, int count, double most, double *values);
bool zeno_json_position(const zeno_json *json, const cJSON *node, double most, zeno_position *value);
bool zeno_json_vector(const zeno_json *json, const cJSON *node, double most, zeno_vector *value);

#endif
