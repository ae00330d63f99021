/* The directory that a server keeps between runs, and files in it that no crash leaves half written. */
#ifndef ZENO_ACCESS_STATE_DIR_H
#define ZENO_ACCESS_STATE_DIR_H

#include "base/error.h"
#include "settings/settings.h"

enum {
    ZENO_STATE_PATH_CAPACITY = ZENO_PATH_CAPACITY + 32
};

typedef struct zeno_state_paths {
    char key[ZENO_STATE_PATH_CAPACITY];
    char bans[ZENO_STATE_PATH_CAPACITY];
    char spent_tokens[ZENO_STATE_PATH_CAPACITY];
    char lock[ZENO_STATE_PATH_CAPACITY];
} zeno_state_paths;

typedef enum zeno_state_file_rule {
    ZENO_STATE_FILE_REPLACES_OLD, /* only for the holder of the lock */
    ZENO_STATE_FILE_KEEPS_OLD,    /* which is no failure */
} zeno_state_file_rule;

/* Makes the directory and its parents, if need be. */
bool zeno_state_dir_make(const char *directory, zeno_state_paths *paths, zeno_error *error);

/* Returns a descriptor that holds the lock until it is closed or the process ends, or else -1. */
int zeno_state_dir_lock(const zeno_state_paths *paths, zeno_error *error);

/* When this returns true, the file is on the disk itself. Only its owner may read it. */
bool zeno_state_file_write(const char *path, zeno_state_file_rule rule,
                           void (*print)(FILE *stream, const void *content), const void *content, zeno_error *error);

/* Makes the name of a new file outlast a power cut. Sets errno when it fails. */
bool zeno_state_file_settle(const char *path);

#endif
