/* One row of a table of settings: the key, place, default, range and meaning of one value in a struct. Reading,
 * checking, printing and encoding all walk these rows. */
#ifndef ZENO_RULES_OPTION_H
#define ZENO_RULES_OPTION_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum zeno_option_type {
    ZENO_OPTION_FLOAT,
    ZENO_OPTION_WHOLE,  /* a uint32_t, or an int32_t if `least` is below 0 */
    ZENO_OPTION_CHOICE, /* a uint32_t: an index into `choices`, up to `most` */
    ZENO_OPTION_BOOL,
    ZENO_OPTION_TEXT, /* a char array that holds `most` bytes and a NUL */
} zeno_option_type;

typedef struct zeno_option {
    const char *key;
    size_t offset;
    zeno_option_type type;
    float initial, least, most;
    const char *initial_text;
    const char *const *choices;
    const char *help;
    bool is_path; /* in a config, it is relative to that file */
} zeno_option;

typedef struct zeno_option_table {
    const char *key; /* of the JSON object that holds the rows */
    const zeno_option *rows;
    size_t count;
} zeno_option_table;

typedef struct zeno_short_text {
    char text[64];
} zeno_short_text;

/* These two are for every type but text. The value that is set must be one that the option allows. */
float zeno_option_get(const zeno_option *option, const void *object);
void zeno_option_set(const zeno_option *option, void *object, float value);

bool zeno_option_allows(const zeno_option *option, float value);

/* Words that finish "it must be ...", such as "from 1 to 75". */
zeno_short_text zeno_option_range(const zeno_option *option);

/* Prints the value as JSON. */
void zeno_option_write(const zeno_option *option, const void *object, FILE *stream);

/* NULL when no row has the key. */
const zeno_option *zeno_option_find(const zeno_option_table *table, const char *key);

void zeno_option_table_reset(const zeno_option_table *table, void *object);

/* The message starts with the key of the row that is out of range. */
bool zeno_option_table_check(const zeno_option_table *table, const void *object, zeno_error *error);

/* The fewest digits that read back as the same float. */
zeno_short_text zeno_float_text(float value);

#endif
