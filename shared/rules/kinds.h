/* Finding, adding and removing the skills and arrow kinds in a zeno_rules. A pointer to a kind is also a pointer to its
 * name. */
#ifndef ZENO_RULES_KINDS_H
#define ZENO_RULES_KINDS_H

#include "rules/rule_table.h"

#define ZENO_KIND_NAME_RULE "1 to 15 of a-z, 0-9, _ and -"

bool zeno_kind_name_is_valid(const char *name);

uint32_t zeno_kind_count(const zeno_kind_list *list, const zeno_rules *rules);
const char *zeno_kind_at(const zeno_kind_list *list, const zeno_rules *rules, uint32_t index);

/* The kind's index, or -1. */
int zeno_kind_find(const zeno_kind_list *list, const zeno_rules *rules, const char *name);

const char *zeno_default_kind(const zeno_kind_list *list, uint32_t index);

/* The index among the default kinds, or their count for any other name. */
uint32_t zeno_default_kind_find(const zeno_kind_list *list, const char *name);

/* Adds a kind at the end of a list that has room. */
void *zeno_kind_append(const zeno_kind_list *list, zeno_rules *rules, const char *name);

/* The kind with a valid name, added if need be; NULL when the list is full. Default kinds keep their order, ahead of
 * the others, so that a printed config gives each kind the index that it had. */
void *zeno_kind_obtain(const zeno_kind_list *list, zeno_rules *rules, const char *name);

void zeno_kind_remove(const zeno_kind_list *list, zeno_rules *rules, uint32_t index);

#endif
