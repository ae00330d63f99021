/* The rules' binary form, for clients and for recordings. What equals a default takes almost no room. */
#ifndef ZENO_WIRE_RULE_CODEC_H
#define ZENO_WIRE_RULE_CODEC_H

#include "rules/rule_table.h"
#include "wire/stream.h"

enum {
    ZENO_RULES_MOST_BYTES = 961
};

/* Returns the size. */
size_t zeno_rules_encode(const zeno_rules *rules, uint8_t bytes[ZENO_RULES_MOST_BYTES]);

/* Trusts nothing: rules that decode also pass zeno_rules_check. */
bool zeno_rules_decode(const uint8_t *bytes, size_t size, zeno_rules *rules);

/* The size of the binary form, and then its bytes. */
void zeno_code_rules(zeno_stream *stream, zeno_rules *rules);

#endif
