/* Game modes in shared libraries. Loading one runs its code, so it deserves the trust that the server itself does. */
#ifndef ZENO_MODE_LOADER_H
#define ZENO_MODE_LOADER_H

#include "base/error.h"

#include <zeno/mode.h>

typedef struct zeno_mode_library {
    void *handle;
    const zeno_mode *mode;
} zeno_mode_library;

/* The path is never searched for. Close the library whether or not this succeeds. */
bool zeno_mode_library_open(zeno_mode_library *library, const char *path, zeno_error *error);
void zeno_mode_library_close(zeno_mode_library *library);

/* Reads nothing of the mode but its version. */
bool zeno_mode_check_version(const zeno_mode *mode, zeno_error *error);

#endif
