#include "json/json_writer.h"

#include "base/text.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void begin_value(zeno_json_writer *writer, const char *key)
{
    if (writer->line_per_member && writer->depth == 1)
        fputs(writer->after_value ? ",\n  " : "\n  ", writer->stream);
    else if (writer->after_value)
        fputs(", ", writer->stream);
    if (key != NULL) {
        zeno_text_write_json(key, writer->stream);
        fputs(": ", writer->stream);
    }
    writer->after_value = true;
}

static void open_bracket(zeno_json_writer *writer, const char *key, char bracket)
{
    begin_value(writer, key);
    fputc(bracket, writer->stream);
    writer->depth++;
    writer->after_value = false;
}

static void close_bracket(zeno_json_writer *writer, char bracket)
{
    assert(writer->depth > 0);
    writer->depth--;
    writer->after_value = writer->depth > 0;
    if (writer->depth > 0)
        fputc(bracket, writer->stream);
    else
        fprintf(writer->stream, "%s%c\n", writer->line_per_member ? "\n" : "", bracket);
}

void zeno_write_object(zeno_json_writer *writer, const char *key)
{
    open_bracket(writer, key, '{');
}

void zeno_write_object_end(zeno_json_writer *writer)
{
    close_bracket(writer, '}');
}

void zeno_write_array(zeno_json_writer *writer, const char *key)
{
    open_bracket(writer, key, '[');
}

void zeno_write_array_end(zeno_json_writer *writer)
{
    close_bracket(writer, ']');
}

void zeno_write_bool(zeno_json_writer *writer, const char *key, bool value)
{
    begin_value(writer, key);
    fputs(value ? "true" : "false", writer->stream);
}

void zeno_write_integer(zeno_json_writer *writer, const char *key, int64_t value)
{
    begin_value(writer, key);
    fprintf(writer->stream, "%" PRId64, value);
}

void zeno_write_count(zeno_json_writer *writer, const char *key, uint64_t value)
{
    begin_value(writer, key);
    fprintf(writer->stream, "%" PRIu64, value);
}

void zeno_write_number(zeno_json_writer *writer, const char *key, double value)
{
    char digits[32] = "null";
    if (isfinite(value)) {
        snprintf(digits, sizeof digits, "%.15g", value);
        if (strtod(digits, NULL) != value)
            snprintf(digits, sizeof digits, "%.17g", value);
    }
    begin_value(writer, key);
    fputs(digits, writer->stream);
}

void zeno_write_rounded(zeno_json_writer *writer, const char *key, double value)
{
    zeno_write_number(writer, key, round(value * 1000.0) / 1000.0);
}

void zeno_write_text(zeno_json_writer *writer, const char *key, const char *text)
{
    begin_value(writer, key);
    zeno_text_write_json(text, writer->stream);
}
