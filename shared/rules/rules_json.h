/* Settings and rules from JSON, for configs and scenarios alike. */
#ifndef ZENO_RULES_RULES_JSON_H
#define ZENO_RULES_RULES_JSON_H

#include "rules/rule_table.h"
#include "json/json.h"

/* Reads the keys that an object gives, and refuses all others but `other_key`, which may be NULL. */
bool zeno_options_read(const zeno_json *json, const cJSON *node, const zeno_option_table *table, const char *other_key,
                       void *object);

/* Changes what a `rules` object mentions. Checks each value, but not how they go together. */
bool zeno_rules_read(const zeno_json *json, const cJSON *node, zeno_rules *rules);

/* Fails for a name that is not among a list's kinds, suggesting one that is. */
bool zeno_kind_fail_unknown(const zeno_json *json, const cJSON *node, const zeno_kind_list *list,
                            const zeno_rules *rules, const char *name);

/* After zeno_step_bind has refused these rules: if the document gave the value at fault, adds its file and line to the
 * error. Returns false. */
bool zeno_rules_place_step_error(const zeno_json *json, const zeno_rules *rules);

#endif
