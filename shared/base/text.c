#include "base/text.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

static bool is_plain_character(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    bool layout = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !control && !layout && code <= 0x10FFFF;
}

/* The size in bytes of the plain character that the text starts with, or 0 if there is none. */
static size_t plain_character_size(const char *text, size_t length)
{
    if ((uint8_t)text[0] < 0x80)
        return is_plain_character((uint8_t)text[0]);
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)decoder == -1)
        return 0;
    char bytes[4];
    size_t size = length < sizeof bytes ? length : sizeof bytes;
    char *next = memcpy(bytes, text, size);
    wchar_t code = 0; /* There is room for one character. It stays 0, which is not plain, if the bytes are invalid. */
    iconv(decoder, &next, &size, &(char *){(char *)&code}, &(size_t){sizeof code});
    iconv_close(decoder);
    return is_plain_character((uint32_t)code) ? (size_t)(next - bytes) : 0;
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
