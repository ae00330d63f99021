/* The operating system's part of shared_library.h. */
#ifndef ZENO_BASE_LIBRARY_LOADER_H
#define ZENO_BASE_LIBRARY_LOADER_H

#include "base/shared_library.h"

typedef struct zeno_library_words {
    const char *noun, *name, *entry, *builder;
} zeno_library_words;

typedef void (*zeno_library_function)(void);

extern const char ZENO_LIBRARY_EXTENSION[];

/* `path` is absolute, and names a file of `size` bytes. After a failure there is nothing to unload. */
bool zeno_library_load(zeno_shared_library *library, const char *path, size_t size, const zeno_library_words *kind,
                       zeno_error *error);
zeno_library_function zeno_library_find(const zeno_shared_library *library, const char *name);
void zeno_library_unload(zeno_shared_library *library);

#endif
