#include "rules/option.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

float zeno_option_get(const zeno_option *option, const void *object)
{
    const void *place = (const char *)object + option->offset;
    if (option->type == ZENO_OPTION_FLOAT)
        return *(const float *)place;
    if (option->type == ZENO_OPTION_BOOL)
        return *(const bool *)place ? 1.0f : 0.0f;
    return option->least < 0.0f ? (float)*(const int32_t *)place : (float)*(const uint32_t *)place;
}

void zeno_option_set(const zeno_option *option, void *object, float value)
{
    void *place = (char *)object + option->offset;
    if (option->type == ZENO_OPTION_FLOAT)
        *(float *)place = value + 0.0f; /* Turns -0 into 0, so that equal values have equal bits. */
    else if (option->type == ZENO_OPTION_BOOL)
        *(bool *)place = value != 0.0f;
    else
        *(uint32_t *)place = (uint32_t)(int64_t)value;
}

bool zeno_option_allows(const zeno_option *option, float value)
{
    if (option->type == ZENO_OPTION_BOOL)
        return value == 0.0f || value == 1.0f;
    return value >= option->least && value <= option->most &&
           (option->type == ZENO_OPTION_FLOAT || value == floorf(value));
}

static zeno_short_text list_choices(const zeno_option *option)
{
    zeno_short_text list = {""};
    size_t length = 0;
    size_t last = (size_t)option->most;
    for (size_t i = 0; i <= last && length < sizeof list.text; i++) {
        const char *separator = i == last ? " or " : ", ";
        length += (size_t)snprintf(list.text + length, sizeof list.text - length, "%s\"%s\"", i > 0 ? separator : "",
                                   option->choices[i]);
    }
    return list;
}

zeno_short_text zeno_option_range(const zeno_option *option)
{
    if (option->type == ZENO_OPTION_CHOICE)
        return list_choices(option);

    zeno_short_text range = {"true or false"};
    if (option->type == ZENO_OPTION_TEXT)
        snprintf(range.text, sizeof range.text, "text of at most %u bytes", (unsigned)option->most);
    else if (option->type != ZENO_OPTION_BOOL)
        snprintf(range.text, sizeof range.text, "from %.7g to %.7g", (double)option->least, (double)option->most);
    return range;
}

const zeno_option *zeno_option_find(const zeno_option_table *table, const char *key)
{
    for (const zeno_option *row = table->rows; row < table->rows + table->count; row++)
        if (strcmp(row->key, key) == 0)
            return row;
    return NULL;
}

void zeno_option_table_reset(const zeno_option_table *table, void *object)
{
    for (const zeno_option *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == ZENO_OPTION_TEXT)
            snprintf((char *)object + row->offset, (size_t)row->most + 1, "%s", row->initial_text);
        else
            zeno_option_set(row, object, row->initial);
    }
}

bool zeno_option_table_check(const zeno_option_table *table, const void *object, zeno_error *error)
{
    for (const zeno_option *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == ZENO_OPTION_TEXT)
            continue;
        float value = zeno_option_get(row, object);
        if (!zeno_option_allows(row, value))
            return zeno_fail(error, "%s is %s; it must be %s", row->key, zeno_float_text(value).text,
                             zeno_option_range(row).text);
    }
    return true;
}

zeno_short_text zeno_float_text(float value)
{
    zeno_short_text result;
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, (double)value);
        if ((float)strtod(result.text, NULL) == value)
            break;
    }
    return result;
}

void zeno_option_write(const zeno_option *option, const void *object, FILE *stream)
{
    if (option->type == ZENO_OPTION_TEXT)
        zeno_text_write_json((const char *)object + option->offset, stream);
    else if (option->type == ZENO_OPTION_CHOICE)
        zeno_text_write_json(option->choices[(size_t)zeno_option_get(option, object)], stream);
    else if (option->type == ZENO_OPTION_BOOL)
        fputs(zeno_option_get(option, object) != 0.0f ? "true" : "false", stream);
    else
        fputs(zeno_float_text(zeno_option_get(option, object)).text, stream);
}
