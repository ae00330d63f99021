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
    char folder[PATH_MAX]; /* ends with a slash; empty if the target was a file */
} zeno_recording_file;

/* Whether it is one, or ends with a slash. */
bool zeno_recording_target_is_folder(const char *target);

/* If `target` is a folder, the file is made in it and is named for the time. */
bool zeno_recording_file_create(zeno_recording_file *file, const char *target, time_t now, zeno_error *error);

#endif
