/* Makes the file for a new recording. It never opens a file that exists. */
#ifndef ZENO_REPLAY_RECORDING_FILE_H
#define ZENO_REPLAY_RECORDING_FILE_H

#include "base/error.h"

#include <limits.h>
#include <time.h>

typedef struct zeno_recording_file {
    int descriptor;
    bool disk_is_full; /* if that is why it could not be made */
    char path[PATH_MAX];
} zeno_recording_file;

/* If `target` is a folder, or ends with a slash, the file is made in it and is named for the time. */
bool zeno_recording_file_create(zeno_recording_file *file, const char *target, time_t now, zeno_error *error);

#endif
