#include "base/text.h"

#include <stdint.h>
#include <string.h>

size_t zeno_text_decode(const char *text, size_t length, uint32_t *character)
{
    static const uint32_t LEAST_CODES[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || size > length)
        return 0;
    uint32_t code = bytes[0] & 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    *character = code;
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= LEAST_CODES[size] && code <= 0x10FFFF && !surrogate ? size : 0;
}

/* The size in bytes of the plain character that the text starts with, or 0 if there is none. */
static size_t plain_character_size(const char *text, size_t length)
{
    uint32_t code;
    size_t size = zeno_text_decode(text, length, &code);
    bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    bool layout = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return control || layout ? 0 : size;
}

bool zeno_text_matches_lower_case(const char *text, const char *lower)
{
    for (; *lower != '\0'; text++, lower++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower)
            return false;
    return *text == '\0';
}

bool zeno_text_is_plain(const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        size_t size = plain_character_size(text + at, length - at);
        if (size == 0)
            return false;
        at += size;
    }
    return true;
}

void zeno_text_copy_plain(char *target, size_t capacity, const char *text)
{
    size_t length = strlen(text);
    size_t at = 0;
    while (at < length) {
        size_t size = plain_character_size(text + at, length - at);
        size_t copied = size > 0 ? size : 1;
        if (at + copied >= capacity)
            break;
        memcpy(target + at, size > 0 ? text + at : "?", copied);
        at += copied;
    }
    target[at] = '\0';
}

void zeno_text_write_json(const char *text, FILE *stream)
{
    fputc('"', stream);
    for (const char *end = text + strlen(text); text < end;) {
        uint8_t first = (uint8_t)*text;
        size_t size = plain_character_size(text, (size_t)(end - text));
        if (first == '"' || first == '\\')
            fprintf(stream, "\\%c", first);
        else if (size > 0)
            fwrite(text, 1, size, stream);
        else
            fprintf(stream, "\\u%04x", first < 0x80 ? first : 0xFFFDU);
        text += size > 0 ? size : 1;
    }
    fputc('"', stream);
}
