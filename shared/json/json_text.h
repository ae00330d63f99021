/* JSON as text, before and beside cJSON: it is cleaned of what people add and cJSON refuses, checked for what cJSON
 * lets through or misreads, and searched for the lines that cJSON does not keep. */
#ifndef ZENO_JSON_JSON_TEXT_H
#define ZENO_JSON_JSON_TEXT_H

#include "base/file.h"

enum {
    ZENO_JSON_MOST_DEPTH = 32,
    ZENO_JSON_MOST_KEYS = 128, /* in one object */
    ZENO_JSON_MOST_VALUES = 16000000,
};

/* Checks the syntax, and overwrites comments and trailing commas with spaces, so that nothing moves. On failure
 * `fault` is the offset at which the text went wrong. */
bool zeno_json_text_clean(zeno_file *text, size_t *fault, zeno_error *error);

/* The offset in clean text of a value, or of its key. Values count from 0 in the order that they start. */
size_t zeno_json_text_find(const zeno_file *text, size_t ordinal);

size_t zeno_json_text_line(const zeno_file *text, size_t offset);

#endif
