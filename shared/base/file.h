/* Whole files, read up to a limit, and the paths that they name. */
#ifndef ZENO_BASE_FILE_H
#define ZENO_BASE_FILE_H

#include "base/error.h"
#include "base/file_system.h"

#include <stddef.h>

enum {
    ZENO_PATH_CAPACITY = 1024,
    ZENO_CONFIG_MOST_BYTES = 1 << 20,
};

/* The bytes are followed by a NUL, and are the holder's to free. */
typedef struct zeno_file {
    char *bytes;
    size_t size;
} zeno_file;

/* Also reads pipes, and stops at the limit if one never ends. */
bool zeno_file_read(const char *path, size_t most_bytes, zeno_file *file, zeno_error *error);

/* Turns UTF-16 into UTF-8 and drops a byte order mark. */
bool zeno_file_convert_to_utf8(zeno_file *file, zeno_error *error);

/* Where `path` leads when the file `origin` names it; a NULL origin leaves it alone. False if it does not fit. */
bool zeno_file_resolve(const char *origin, const char *path, char *result, size_t capacity);

#endif
