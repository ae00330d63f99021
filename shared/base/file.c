#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool refuse_size(size_t most_bytes, zeno_error *error)
{
    return zeno_fail(error, "the file is too large; the most is %zu MiB", most_bytes >> 20);
}

static bool read_stream(FILE *stream, size_t most_bytes, zeno_file *file, zeno_error *error)
{
    struct stat status;
    size_t known_size = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (known_size > most_bytes)
        return refuse_size(most_bytes, error);

    for (size_t capacity = known_size + 4096; file->size <= most_bytes; capacity *= 2) {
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
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return zeno_fail(error, "%s: cannot open it: %s", path, strerror(errno));
    bool done = read_stream(stream, most_bytes, file, error);
    fclose(stream);
    if (done)
        return true;
    free(file->bytes);
    *file = (zeno_file){0};
    return zeno_fail_at(error, "%s", path);
}

static size_t put_utf8(char *target, uint32_t code)
{
    static const uint8_t lead[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t size = 1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        target[i] = (char)(0x80 | (code & 0x3F));
    target[0] = (char)(lead[size] | code);
    return size;
}

static uint32_t utf16_unit(const zeno_file *file, size_t at, bool big_endian)
{
    uint32_t first = (uint8_t)file->bytes[at];
    uint32_t second = (uint8_t)file->bytes[at + 1];
    return big_endian ? first << 8 | second : second << 8 | first;
}

static bool convert_utf16(zeno_file *file, bool big_endian, zeno_error *error)
{
    if (file->size % 2 != 0)
        return zeno_fail(error, "the file looks like UTF-16 but ends in half a character; save it as UTF-8");
    zeno_file converted = {calloc(file->size / 2 * 3 + 1, 1), 0};
    if (!converted.bytes)
        return zeno_fail(error, "out of memory");
    for (size_t at = 0; at < file->size; at += 2) {
        uint32_t code = utf16_unit(file, at, big_endian);
        uint32_t next = at + 2 < file->size ? utf16_unit(file, at + 2, big_endian) : 0;
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10) + (next & 0x3FF);
            at += 2;
        }
        converted.size += put_utf8(converted.bytes + converted.size, code);
    }
    free(file->bytes);
    *file = converted;
    return true;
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
    const char *slash = origin && path[0] != '/' && path[0] != '\0' ? strrchr(origin, '/') : NULL;
    int folder_length = slash ? (int)(slash - origin) + 1 : 0;
    return (size_t)snprintf(result, capacity, "%.*s%s", folder_length, slash ? origin : "", path) < capacity;
}

bool zeno_make_directories(const char *path, unsigned permissions)
{
    char partial[PATH_MAX];
    if ((size_t)snprintf(partial, sizeof partial, "%s/", path) >= sizeof partial) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = strchr(partial + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, permissions) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    /* The last slash makes this fail for anything but a directory. */
    struct stat status;
    return stat(path[0] != '\0' ? partial : path, &status) == 0;
}
