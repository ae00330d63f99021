/* Rules and other tables of options as indented JSON, the way that a config has them. */
#ifndef ZENO_RULES_RULES_OUTPUT_H
#define ZENO_RULES_RULES_OUTPUT_H

#include "rules/option.h"
#include "sim/rules.h"

/* Prints the object that a config has under `rules`. */
void zeno_rules_write_json(const zeno_rules *rules, FILE *stream);

/* Prints a comma and the `rules` member, into an object that has others before it. */
void zeno_rules_write_member(const zeno_rules *rules, FILE *stream);

typedef struct zeno_printer {
    FILE *stream;
    int depth;
    bool empty; /* the innermost object has no member yet */
} zeno_printer;

/* `key` is NULL for the outermost object. */
void zeno_print_open(zeno_printer *out, const char *key);
void zeno_print_close(zeno_printer *out);
void zeno_print_key(zeno_printer *out, const char *key);
void zeno_print_options(zeno_printer *out, const zeno_option_table *table, const void *object);
void zeno_print_rules(zeno_printer *out, const char *key, const zeno_rules *rules);

#endif
