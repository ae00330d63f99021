/* Opens the shared library of a game mode or a step. Loading one runs its code, so it deserves the trust that the
 * program itself does. On Linux, what runs is a copy in memory, so the file may be overwritten meanwhile, and opened
 * again. Windows keeps the file from being overwritten. */
#ifndef ZENO_BASE_SHARED_LIBRARY_H
#define ZENO_BASE_SHARED_LIBRARY_H

#include "base/error.h"

enum {
    ZENO_SHARED_LIBRARY_MOST_BYTES = 1 << 30
};

typedef enum zeno_library_kind {
    ZENO_LIBRARY_MODE,
    ZENO_LIBRARY_STEP,
} zeno_library_kind;

typedef struct zeno_shared_library {
    void *handle;
    int copy;            /* on Linux, a descriptor, open while there is a handle */
    void (*entry)(void); /* zeno_mode_entry or zeno_step_entry, to be cast to its type */
} zeno_shared_library;

/* The path is never searched for, and the message leaves it out. Close the library whether or not this succeeds. */
bool zeno_shared_library_open(zeno_shared_library *library, const char *path, zeno_library_kind kind,
                              zeno_error *error);
void zeno_shared_library_close(zeno_shared_library *library);

#endif
