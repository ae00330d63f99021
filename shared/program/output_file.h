/* Files that a program writes. A path is checked before the run, so that no result is lost to a typing mistake, and a
 * file that exists is kept until its replacement is complete. The path "-" means stdout. */
#ifndef ZENO_PROGRAM_OUTPUT_FILE_H
#define ZENO_PROGRAM_OUTPUT_FILE_H

#include "base/error.h"
#include "base/file_system.h"

#include <stddef.h>
#include <stdio.h>

typedef enum zeno_output_kind {
    ZENO_OUTPUT_WHOLE,   /* appears all at once, when it is closed */
    ZENO_OUTPUT_GROWING, /* can be read while it is written */
} zeno_output_kind;

typedef struct zeno_output {
    FILE *stream;
    const char *path;
    char target[ZENO_SYSTEM_PATH_CAPACITY];     /* where the path leads */
    char draft[ZENO_SYSTEM_PATH_CAPACITY + 16]; /* empty when the target is written directly */
} zeno_output;

/* Fails if the path cannot be written, or is one of the run's `others`, of which any may be NULL or empty. Changes
 * nothing on disk. A NULL path passes. */
bool zeno_output_check(const char *path, const char *const *others, size_t other_count, zeno_error *error);

/* `path` outlives the output. */
bool zeno_output_open(zeno_output *output, const char *path, zeno_output_kind kind, zeno_error *error);

/* Fails if anything was not written. */
bool zeno_output_close(zeno_output *output, zeno_error *error);

#endif
