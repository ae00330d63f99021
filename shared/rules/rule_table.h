/* The rules' names, defaults and ranges. */
#ifndef ZENO_RULES_RULE_TABLE_H
#define ZENO_RULES_RULE_TABLE_H

#include "base/error.h"
#include "rules/option.h"
#include "sim/rules.h"

#include <stddef.h>

enum {
    ZENO_DEFAULT_TICK_RATE = 60,
    ZENO_RULE_SECTION_COUNT = 3,
    ZENO_KIND_LIST_COUNT = 2,
};

/* One of the two lists in a zeno_rules whose members have names: the skills and the arrows. A kind starts with its
 * name. */
typedef struct zeno_kind_list {
    zeno_option_table options; /* offsets are within one kind */
    size_t count_offset, list_offset, kind_size;
    uint32_t capacity;
    const void *defaults;
    uint32_t default_count;
} zeno_kind_list;

/* Movement, time and match. Offsets are within a zeno_rules. */
extern const zeno_option_table ZENO_RULE_SECTIONS[ZENO_RULE_SECTION_COUNT];

extern const zeno_kind_list ZENO_KIND_LISTS[ZENO_KIND_LIST_COUNT];
#define ZENO_SKILL_LIST (&ZENO_KIND_LISTS[0])
#define ZENO_ARROW_LIST (&ZENO_KIND_LISTS[1])

/* The skills are freeze, stop and slow, and the arrows lob, homing and direct, in those orders. */
zeno_rules zeno_rules_default(void);

/* Finds the row for a key in one of the sections, such as "rules.movement.speed", or for a parameter of the step. */
bool zeno_rule_find(const zeno_rules *rules, const char *key, zeno_option *row);

bool zeno_rules_check(const zeno_rules *rules, zeno_error *error);

#endif
