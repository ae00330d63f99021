/* Game modes in shared libraries. */
#ifndef ZENO_MODE_LOADER_H
#define ZENO_MODE_LOADER_H

#include "base/shared_library.h"

#include <zeno/mode.h>

typedef struct zeno_mode_library {
    zeno_shared_library file;
    const zeno_mode *mode; /* points to `copy`, so an open library must not be moved */
    zeno_mode copy;        /* a hook that the mode's version lacked is NULL */
} zeno_mode_library;

/* The path is never searched for. Close the library whether or not this succeeds. */
bool zeno_mode_library_open(zeno_mode_library *library, const char *path, zeno_error *error);

/* The same for a mode that is linked into the program, and may have been built against an earlier header too. */
bool zeno_mode_library_adopt(zeno_mode_library *library, const zeno_mode *mode, zeno_error *error);
void zeno_mode_library_close(zeno_mode_library *library);

/* Accepts every version from 1 to ZENO_MODE_VERSION. Reads nothing of the mode but its version. */
bool zeno_mode_check_version(const zeno_mode *mode, zeno_error *error);

#endif
