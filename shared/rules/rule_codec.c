/* The rules' binary form: the tick rate, each section, then each list as a count and its kinds. A section or a kind is
 * a mask of the rows that differ from their defaults, then those rows as little-endian floats. */
#include "rules/kinds.h"

#include <assert.h>
#include <string.h>

/* A name is its length and its letters, or this plus the index of a default kind. */
enum {
    DEFAULT_NAME = 0x80
};

typedef union any_kind {
    zeno_skill_rules skill;
    zeno_arrow_rules arrow;
} any_kind;

typedef struct writer {
    uint8_t *bytes;
    size_t size;
} writer;

typedef struct reader {
    const uint8_t *bytes;
    size_t size, at;
    bool malformed;
} reader;

static void put(writer *out, uint32_t value, size_t size)
{
    assert(out->size + size <= ZENO_RULES_MOST_BYTES);
    uint8_t little_endian[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)};
    memcpy(out->bytes + out->size, little_endian, size);
    out->size += size;
}

static uint32_t take(reader *in, size_t size)
{
    uint32_t value = 0;
    in->malformed = in->malformed || size > in->size - in->at;
    for (size_t i = 0; i < size && !in->malformed; i++)
        value |= (uint32_t)in->bytes[in->at++] << (8 * i);
    return value;
}

static size_t mask_size(const zeno_option_table *table)
{
    return (table->count + 7) / 8;
}

static uint32_t bits_of(const zeno_option *option, const void *object)
{
    float value = zeno_option_get(option, object);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void put_changes(writer *out, const zeno_option_table *table, const void *object, const void *defaults)
{
    uint32_t mask = 0;
    for (size_t i = 0; i < table->count; i++)
        mask |= (uint32_t)(bits_of(&table->rows[i], object) != bits_of(&table->rows[i], defaults)) << i;
    put(out, mask, mask_size(table));
    for (size_t i = 0; i < table->count; i++)
        if ((mask >> i & 1) && table->rows[i].type != ZENO_OPTION_BOOL)
            put(out, bits_of(&table->rows[i], object), sizeof(float));
}

static void take_changes(reader *in, const zeno_option_table *table, void *object)
{
    uint32_t mask = take(in, mask_size(table));
    in->malformed = in->malformed || mask >> table->count != 0;
    for (size_t i = 0; i < table->count; i++) {
        const zeno_option *row = &table->rows[i];
        if (!(mask >> i & 1))
            continue;
        float value = 1.0f - zeno_option_get(row, object);
        if (row->type != ZENO_OPTION_BOOL) {
            uint32_t bits = take(in, sizeof bits);
            memcpy(&value, &bits, sizeof value);
        }
        if (zeno_option_allows(row, value))
            zeno_option_set(row, object, value);
        else
            in->malformed = true;
    }
}

static void put_kind(writer *out, const zeno_kind_list *list, const char *kind)
{
    uint32_t index = zeno_default_kind_find(list, kind);
    if (index < list->default_count) {
        put(out, DEFAULT_NAME + index, 1);
    } else {
        put(out, (uint32_t)strlen(kind), 1);
        for (size_t i = 0; i < strlen(kind); i++)
            put(out, ((const uint8_t *)kind)[i], 1);
    }
    any_kind defaults;
    zeno_kind_reset(list, &defaults, kind);
    put_changes(out, &list->options, kind, &defaults);
}

static void take_kind(reader *in, const zeno_kind_list *list, zeno_rules *rules)
{
    char name[ZENO_RULE_NAME_CAPACITY] = "";
    uint32_t lead = take(in, 1);
    if (lead >= DEFAULT_NAME && lead - DEFAULT_NAME < list->default_count) {
        memcpy(name, zeno_default_kind(list, lead - DEFAULT_NAME), sizeof name);
    } else if (lead < sizeof name && lead <= in->size - in->at) {
        memcpy(name, in->bytes + in->at, lead);
        in->at += lead;
    }

    if (zeno_kind_name_is_valid(name) && zeno_kind_count(list, rules) < list->capacity)
        take_changes(in, &list->options, zeno_kind_append(list, rules, name));
    else
        in->malformed = true;
}

size_t zeno_rules_encode(const zeno_rules *rules, uint8_t bytes[ZENO_RULES_MOST_BYTES])
{
    zeno_rules defaults = zeno_rules_default();
    bytes[0] = (uint8_t)rules->tick_rate;
    writer out = {bytes, 1};
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        put_changes(&out, &ZENO_RULE_SECTIONS[i], rules, &defaults);
    for (const zeno_kind_list *list = ZENO_KIND_LISTS; list < ZENO_KIND_LISTS + ZENO_KIND_LIST_COUNT; list++) {
        put(&out, zeno_kind_count(list, rules), 1);
        for (uint32_t i = 0; i < zeno_kind_count(list, rules); i++)
            put_kind(&out, list, zeno_kind_at(list, rules, i));
    }
    return out.size;
}

bool zeno_rules_decode(const uint8_t *bytes, size_t size, zeno_rules *rules, zeno_error *error)
{
    zeno_rules result = zeno_rules_default();
    reader in = {.bytes = bytes, .size = size};
    result.tick_rate = take(&in, 1);
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        take_changes(&in, &ZENO_RULE_SECTIONS[i], &result);
    for (const zeno_kind_list *list = ZENO_KIND_LISTS; list < ZENO_KIND_LISTS + ZENO_KIND_LIST_COUNT; list++) {
        while (zeno_kind_count(list, &result) > 0)
            zeno_kind_remove(list, &result, 0);
        for (uint32_t count = take(&in, 1); count > 0 && !in.malformed; count--)
            take_kind(&in, list, &result);
    }
    if (in.malformed || in.at != size)
        return zeno_fail(error, "the rules are malformed at byte %zu of %zu", in.at, size);
    if (!zeno_rules_check(&result, error))
        return false;
    *rules = result;
    return true;
}
