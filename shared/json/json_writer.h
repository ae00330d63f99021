/* Writes JSON to a stream as it goes. Numbers read back exactly, and any text comes out as a valid string. The
 * outermost value ends with a newline. Whoever closes the stream checks it for errors. */
#ifndef ZENO_JSON_JSON_WRITER_H
#define ZENO_JSON_JSON_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Set the first two fields and leave the rest zeroed. */
typedef struct zeno_json_writer {
    FILE *stream;
    bool line_per_member; /* of the outermost value; otherwise everything is on one line */
    uint32_t depth;
    bool after_value;
} zeno_json_writer;

/* `key` is NULL inside an array and for the outermost value. */
void zeno_write_object(zeno_json_writer *writer, const char *key);
void zeno_write_object_end(zeno_json_writer *writer);
void zeno_write_array(zeno_json_writer *writer, const char *key);
void zeno_write_array_end(zeno_json_writer *writer);
void zeno_write_bool(zeno_json_writer *writer, const char *key, bool value);
void zeno_write_integer(zeno_json_writer *writer, const char *key, int64_t value);
void zeno_write_count(zeno_json_writer *writer, const char *key, uint64_t value);

/* What is not finite is written as null. */
void zeno_write_number(zeno_json_writer *writer, const char *key, double value);

/* To three decimal places, for a measurement whose other digits are noise. */
void zeno_write_rounded(zeno_json_writer *writer, const char *key, double value);

/* Control characters of ASCII are escaped, and other bytes that are not plain text become U+FFFD. */
void zeno_write_text(zeno_json_writer *writer, const char *key, const char *text);

#endif
