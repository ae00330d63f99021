#include "base/file.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool refuse_size(size_t most_bytes, zeno_error *error)
{
    return zeno_fail(error, "the file is too large; the most is %zu MiB", most_bytes >> 20);
}

static bool read_stream(FILE *stream, uint64_t known_size, size_t most_bytes, zeno_file *file, zeno_error *error)
{
    if (known_size > most_bytes)
        return refuse_size(most_bytes, error);

    for (size_t capacity = (size_t)known_size + 4096; file->size <= most_bytes; capacity *= 2) {
        capacity = capacity > most_bytes ? most_bytes + 1 : capacity;
        char *grown = realloc(file->bytes, capacity + 1);
        if (!grown)
            return zeno_fail(error, "out of memory");
        file->bytes = grown;
        file->size += fread(grown + file->size, 1, capacity - file->size, stream);
        grown[file->size] = '\0';
        if (ferror(stream))
            return zeno_fail(error, "cannot read it: %s", strerror(errno));
        if (file->size < capacity)
            return true;
    }
    return refuse_size(most_bytes, error);
}

bool zeno_file_read(const char *path, size_t most_bytes, zeno_file *file, zeno_error *error)
{
    *file = (zeno_file){0};
    FILE *stream = zeno_file_open(path, 'r');
    if (!stream)
        return zeno_fail(error, "%s: cannot open it: %s", path, strerror(errno));
    zeno_path_status status;
    uint64_t known_size = zeno_path_get_status(path, &status) && status.is_file ? status.size : 0;
    bool done = read_stream(stream, known_size, most_bytes, file, error);
    fclose(stream);
    if (done)
        return true;
    free(file->bytes);
    *file = (zeno_file){0};
    return zeno_fail_at(error, "%s", path);
}

static uint32_t unit_at(const zeno_file *file, size_t at, bool big_endian)
{
    const uint8_t *bytes = (const uint8_t *)file->bytes + at;
    return at + 2 <= file->size ? (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian] : 0;
}

static char *put_utf8(char *end, uint32_t code)
{
    static const uint8_t MARKS[] = {0x00, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (char)(MARKS[following] | code >> 6 * following);
    while (following-- > 0)
        *end++ = (char)(0x80 | (code >> 6 * following & 0x3F));
    return end;
}

static bool convert_utf16(zeno_file *file, bool big_endian, zeno_error *error)
{
    char *converted = calloc(file->size / 2 * 3 + 1, 1);
    if (!converted)
        return zeno_fail(error, "out of memory");
    char *end = converted;
    size_t at = 0;
    for (; at + 2 <= file->size; at += 2) {
        uint32_t code = unit_at(file, at, big_endian);
        if ((code & 0xF800) == 0xD800) {
            uint32_t low = unit_at(file, at + 2, big_endian);
            if (code >= 0xDC00 || (low & 0xFC00) != 0xDC00)
                break;
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            at += 2;
        }
        end = put_utf8(end, code);
    }
    bool done = at == file->size;
    free(file->bytes);
    *file = (zeno_file){converted, (size_t)(end - converted)};
    return done || zeno_fail(error, "the file looks like UTF-16 but holds half a character; save it as UTF-8");
}

static bool starts_with(const zeno_file *file, const char *mark)
{
    return strncmp(file->bytes, mark, strlen(mark)) == 0;
}

bool zeno_file_convert_to_utf8(zeno_file *file, zeno_error *error)
{
    /* JSON starts with ASCII, so without a mark the place of the zero byte gives the order. */
    bool unmarked = file->size >= 2 && (file->bytes[0] == '\0') != (file->bytes[1] == '\0');
    bool big_endian = starts_with(file, "\xFE\xFF") || (unmarked && file->bytes[0] == '\0');
    if ((big_endian || unmarked || starts_with(file, "\xFF\xFE")) && !convert_utf16(file, big_endian, error))
        return false;
    if (starts_with(file, "\xEF\xBB\xBF")) {
        file->size -= 3;
        memmove(file->bytes, file->bytes + 3, file->size + 1);
    }
    return true;
}

bool zeno_file_resolve(const char *origin, const char *path, char *result, size_t capacity)
{
    bool is_relative = origin && path[0] != '\0' && !zeno_path_is_absolute(path);
    int folder_length = is_relative ? (int)zeno_path_folder_length(origin) : 0;
    return (size_t)snprintf(result, capacity, "%.*s%s", folder_length, is_relative ? origin : "", path) < capacity;
}
