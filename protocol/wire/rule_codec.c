/* The tick rate, each section, then each list as a count and its kinds. A section or a kind is a mask of the rows that
 * differ from their defaults, then those rows as floats. Both directions start from the defaults and fill them in.
 * If the game's step has parameters, their count and their values come last. */
#include "wire/rule_codec.h"

#include "rules/kinds.h"

#include <assert.h>
#include <string.h>

/* A name is its length and its letters, or this plus the index of a default kind. */
enum {
    DEFAULT_NAME = 0x80
};

typedef union float_bits {
    float value;
    uint32_t bits;
} float_bits;

static uint32_t bits_of(const zeno_option *row, const void *object)
{
    return (float_bits){zeno_option_get(row, object)}.bits;
}

static void code_changes(zeno_stream *stream, const zeno_option_table *table, const void *written, void *result)
{
    uint32_t mask = 0;
    for (size_t i = 0; i < table->count; i++)
        mask |= (uint32_t)(bits_of(&table->rows[i], written) != bits_of(&table->rows[i], result)) << i;
    mask = zeno_code_bits(stream, mask, (uint32_t)(table->count + 7) / 8 * 8);
    zeno_stream_require(stream, mask >> table->count == 0);
    for (const zeno_option *row = table->rows; mask != 0 && !stream->failed; row++, mask >>= 1) {
        if ((mask & 1) == 0)
            continue;
        float_bits number = {1.0f - zeno_option_get(row, result)};
        if (row->type != ZENO_OPTION_BOOL)
            number.bits = zeno_code_bits(stream, bits_of(row, written), 32);
        if (zeno_option_allows(row, number.value))
            zeno_option_set(row, result, number.value);
        else
            zeno_stream_require(stream, !zeno_stream_is_reading(stream));
    }
}

static void code_kind(zeno_stream *stream, const zeno_kind_list *list, const char *written, zeno_rules *result)
{
    char name[ZENO_RULE_NAME_CAPACITY];
    memcpy(name, written, sizeof name);
    uint32_t index = zeno_default_kind_find(list, name);
    uint32_t lead =
        zeno_code_bits(stream, index < list->default_count ? DEFAULT_NAME + index : (uint32_t)strlen(name), 8);
    if (lead < sizeof name) {
        zeno_code_bytes(stream, (uint8_t *)name, lead);
        name[lead] = '\0';
    } else {
        zeno_stream_require(stream, lead - DEFAULT_NAME < list->default_count);
        memcpy(name, zeno_default_kind(list, stream->failed ? 0 : lead - DEFAULT_NAME), sizeof name);
    }
    zeno_stream_require(stream, zeno_kind_name_is_valid(name));
    if (!stream->failed)
        code_changes(stream, &list->options, written, zeno_kind_append(list, result, name));
}

static void code_parameters(zeno_stream *stream, const zeno_rules *written, zeno_rules *result)
{
    bool has_any = zeno_stream_is_reading(stream) ? zeno_stream_size(stream) < stream->capacity_bytes
                                                  : written->parameter_count > 0;
    if (!has_any)
        return;
    result->parameter_count = zeno_code_bits(stream, written->parameter_count, 8);
    zeno_stream_require(stream, result->parameter_count > 0 && result->parameter_count <= ZENO_MOST_PARAMETERS);
    for (uint32_t i = 0; i < result->parameter_count && !stream->failed; i++)
        result->parameters[i] =
            (float_bits){.bits = zeno_code_bits(stream, (float_bits){written->parameters[i]}.bits, 32)}.value;
}

static zeno_rules code_all(zeno_stream *stream, const zeno_rules *written)
{
    zeno_rules result = zeno_rules_default();
    result.skill_count = result.arrow_kind_count = 0;
    result.tick_rate = zeno_code_bits(stream, written->tick_rate, 8);
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        code_changes(stream, &ZENO_RULE_SECTIONS[i], written, &result);
    for (const zeno_kind_list *list = ZENO_KIND_LISTS; list < ZENO_KIND_LISTS + ZENO_KIND_LIST_COUNT; list++) {
        uint32_t count = zeno_code_bits(stream, zeno_kind_count(list, written), 8);
        zeno_stream_require(stream, count <= list->capacity);
        for (uint32_t i = 0; i < count && !stream->failed; i++)
            code_kind(stream, list, zeno_kind_at(list, written, i), &result);
    }
    code_parameters(stream, written, &result);
    return result;
}

size_t zeno_rules_encode(const zeno_rules *rules, uint8_t bytes[ZENO_RULES_MOST_BYTES])
{
    zeno_stream stream = zeno_stream_writer(bytes, ZENO_RULES_MOST_BYTES);
    code_all(&stream, rules);
    assert(!stream.failed);
    return zeno_stream_size(&stream);
}

bool zeno_rules_decode(const uint8_t *bytes, size_t size, zeno_rules *rules)
{
    zeno_stream stream = zeno_stream_reader(bytes, size);
    zeno_rules result = code_all(&stream, &(zeno_rules){0});
    zeno_error ignored;
    if (!zeno_stream_finish(&stream) || !zeno_rules_check(&result, &ignored))
        return false;
    *rules = result;
    return true;
}

void zeno_code_rules(zeno_stream *stream, zeno_rules *rules)
{
    bool reading = zeno_stream_is_reading(stream);
    uint8_t bytes[ZENO_RULES_MOST_BYTES] = {0};
    size_t size = (size_t)zeno_code_number(stream, reading ? 0 : zeno_rules_encode(rules, bytes), sizeof bytes);
    zeno_code_bytes(stream, bytes, size);
    zeno_stream_require(stream, !reading || zeno_rules_decode(bytes, size, rules));
}
