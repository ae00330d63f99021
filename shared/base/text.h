/* Text that came from a person or a peer. Plain text is valid UTF-8 with no character that controls a terminal, breaks
 * a line or changes the direction of what follows it. */
#ifndef ZENO_BASE_TEXT_H
#define ZENO_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Reads the first character of UTF-8 text that is not empty. Returns its size in bytes, or 0 if it is not valid. */
size_t zeno_text_decode(const char *text, size_t length, uint32_t *character);

bool zeno_text_is_plain(const char *text, size_t length);

/* Whether `text` is `lower` but for the case of ASCII's letters. */
bool zeno_text_matches_lower_case(const char *text, const char *lower);

/* Copies as many whole characters as fit, with '?' for each byte that is not plain text, and ends with a NUL. */
void zeno_text_copy_plain(char *target, size_t capacity, const char *text);

/* Writes a JSON string with its quotes. Control characters of ASCII are escaped, and other bytes that are not plain
 * text become U+FFFD. */
void zeno_text_write_json(const char *text, FILE *stream);

#endif
