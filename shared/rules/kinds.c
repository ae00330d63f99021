#include "rules/kinds.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

bool zeno_kind_name_is_valid(const char *name)
{
    size_t length = strnlen(name, ZENO_RULE_NAME_CAPACITY);
    return length > 0 && length < ZENO_RULE_NAME_CAPACITY &&
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") == length;
}

uint32_t zeno_kind_count(const zeno_kind_list *list, const zeno_rules *rules)
{
    uint32_t count;
    memcpy(&count, (const char *)rules + list->count_offset, sizeof count);
    return count;
}

static void set_count(const zeno_kind_list *list, zeno_rules *rules, uint32_t count)
{
    memcpy((char *)rules + list->count_offset, &count, sizeof count);
}

const char *zeno_kind_at(const zeno_kind_list *list, const zeno_rules *rules, uint32_t index)
{
    return (const char *)rules + list->list_offset + index * list->kind_size;
}

static char *slot_at(const zeno_kind_list *list, zeno_rules *rules, uint32_t index)
{
    return (char *)rules + list->list_offset + index * list->kind_size;
}

int zeno_kind_find(const zeno_kind_list *list, const zeno_rules *rules, const char *name)
{
    for (uint32_t i = 0; i < zeno_kind_count(list, rules); i++)
        if (strncmp(zeno_kind_at(list, rules, i), name, ZENO_RULE_NAME_CAPACITY) == 0)
            return (int)i;
    return -1;
}

const char *zeno_default_kind(const zeno_kind_list *list, uint32_t index)
{
    return (const char *)list->defaults + index * list->kind_size;
}

uint32_t zeno_default_kind_find(const zeno_kind_list *list, const char *name)
{
    uint32_t index = 0;
    while (index < list->default_count && strcmp(zeno_default_kind(list, index), name) != 0)
        index++;
    return index;
}

static void fill_with_defaults(const zeno_kind_list *list, void *kind, const char *name)
{
    uint32_t index = zeno_default_kind_find(list, name);
    if (index < list->default_count) {
        memcpy(kind, zeno_default_kind(list, index), list->kind_size);
        return;
    }
    memset(kind, 0, list->kind_size);
    snprintf(kind, ZENO_RULE_NAME_CAPACITY, "%s", name);
    zeno_option_table_reset(&list->options, kind);
}

static void *insert(const zeno_kind_list *list, zeno_rules *rules, uint32_t index, const char *name)
{
    uint32_t count = zeno_kind_count(list, rules);
    assert(count < list->capacity);
    char *kind = slot_at(list, rules, index);
    memmove(kind + list->kind_size, kind, (count - index) * list->kind_size);
    fill_with_defaults(list, kind, name);
    set_count(list, rules, count + 1);
    return kind;
}

void *zeno_kind_append(const zeno_kind_list *list, zeno_rules *rules, const char *name)
{
    return insert(list, rules, zeno_kind_count(list, rules), name);
}

void *zeno_kind_obtain(const zeno_kind_list *list, zeno_rules *rules, const char *name)
{
    int found = zeno_kind_find(list, rules, name);
    if (found >= 0)
        return slot_at(list, rules, (uint32_t)found);
    uint32_t count = zeno_kind_count(list, rules);
    if (count == list->capacity)
        return NULL;

    uint32_t rank = zeno_default_kind_find(list, name);
    uint32_t index = 0;
    while (index < count && zeno_default_kind_find(list, zeno_kind_at(list, rules, index)) <= rank)
        index++;
    return insert(list, rules, index, name);
}

void zeno_kind_remove(const zeno_kind_list *list, zeno_rules *rules, uint32_t index)
{
    uint32_t remaining = zeno_kind_count(list, rules) - 1;
    char *kind = slot_at(list, rules, index);
    memmove(kind, kind + list->kind_size, (remaining - index) * list->kind_size);
    memset(slot_at(list, rules, remaining), 0, list->kind_size);
    set_count(list, rules, remaining);
}
