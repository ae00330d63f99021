/* The rules' names, defaults and ranges, and their binary form. */
#ifndef ZENO_FORMATS_RULE_TABLE_H
#define ZENO_FORMATS_RULE_TABLE_H

#include "base/error.h"
#include "sim/rules.h"

#include <stddef.h>

enum {
    ZENO_RULES_MOST_BYTES = 800
};

/* The skills are freeze, stop and slow, and the arrows lob, homing and direct, in those orders. */
zeno_rules zeno_rules_default(void);

bool zeno_rules_check(const zeno_rules *rules, zeno_error *error);

/* Returns the size. What equals a default takes almost no room. */
size_t zeno_rules_encode(const zeno_rules *rules, uint8_t bytes[ZENO_RULES_MOST_BYTES]);

/* Trusts nothing: rules that decode also pass zeno_rules_check. */
bool zeno_rules_decode(const uint8_t *bytes, size_t size, zeno_rules *rules, zeno_error *error);

#endif
