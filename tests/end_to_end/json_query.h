/* Reads what the programs write, with a parser that is not theirs. */
#ifndef ZENO_TESTS_JSON_QUERY_H
#define ZENO_TESTS_JSON_QUERY_H

#include <stddef.h>

/* The number or boolean at a path of keys and indices, such as "players.0.position.1", in the first JSON value of the
 * text. Fails the test if there is none. */
double json_number(const char *text, const char *path);

/* The same, in a file. */
double json_file_number(const char *file, const char *path);

size_t count_lines(const char *text);

/* The text from a line onwards, counting from 0. */
const char *skip_lines(const char *text, size_t count);

#endif
