#include "base/file.h"

#include <errno.h>
#include <iconv.h>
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

static bool convert_utf16(zeno_file *file, bool big_endian, zeno_error *error)
{
    iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1)
        return zeno_fail(error, "cannot read UTF-16: %s; save the file as UTF-8", strerror(errno));
    size_t room = file->size / 2 * 3;
    char *converted = calloc(room + 1, 1);
    char *end = converted;
    zeno_file rest = *file;
    bool done = converted && iconv(converter, &rest.bytes, &rest.size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    if (!converted)
        return zeno_fail(error, "out of memory");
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
