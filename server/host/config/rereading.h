/* What a running server must know of a file before it reads it again. */
#ifndef ZENO_HOST_CONFIG_REREADING_H
#define ZENO_HOST_CONFIG_REREADING_H

#include "settings/settings.h"

enum {
    ZENO_FILE_DIGEST_BYTES = 32
};

typedef struct zeno_mode_digests {
    uint8_t library[ZENO_FILE_DIGEST_BYTES];
    uint8_t config[ZENO_FILE_DIGEST_BYTES];
} zeno_mode_digests;

/* Files are read again between two ticks, where waiting on a pipe would stop the match. NULL and absent ones pass. */
bool zeno_check_is_ordinary(const char *path, zeno_error *error);

/* Of the files `mode` and `mode_config`. A pipe is not read: its path stands for it. */
bool zeno_mode_digests_take(zeno_mode_digests *digests, const zeno_settings *settings, zeno_error *error);

#endif
