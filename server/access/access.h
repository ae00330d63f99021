/* Who may join a server, and what it remembers between runs: its key, its bans and the connect tokens that are spent.
 * Use it from one thread. Only opening, reloading and closing wait for the disk; a thread of its own does the rest. */
#ifndef ZENO_ACCESS_ACCESS_H
#define ZENO_ACCESS_ACCESS_H

#include "access/ban.h"
#include "base/log.h"
#include "match/slots/authorizer.h"
#include "settings/settings.h"

typedef struct zeno_access zeno_access;

typedef enum zeno_admission {
    ZENO_ADMISSION_OPEN,
    ZENO_ADMISSION_PASSWORD,
    ZENO_ADMISSION_TOKEN,
} zeno_admission;

typedef struct zeno_access_options {
    const zeno_settings *settings;
    char *const *environment; /* optional, for ZENO_PASSWORD, ZENO_TUNING_PASSWORD and ZENO_TOKEN_KEYS; outlives it */
    zeno_logger logger;       /* optional; only called from the caller's thread */

    /* Optional: stands in for the time of day. */
    zeno_unix_seconds (*clock)(void *context);
    void *context;
} zeno_access_options;

/* Reads the secrets, and takes `state_dir` for this process alone. Without one, the key is new and nothing is kept.
 * A failure is the fault of the settings or of a file that they name. */
zeno_access *zeno_access_open(const zeno_access_options *options, zeno_error *error);

/* Finishes writing. Takes NULL too. */
void zeno_access_close(zeno_access *access);

/* Whether the secrets can be read and go together. Leaves `state_dir` alone. */
bool zeno_access_check(const zeno_settings *settings, char *const *environment, zeno_error *error);

/* The first reads the passwords and the token keys again, and changes nothing. The second puts what was last read into
 * effect, for those who join from now on. */
bool zeno_access_read_secrets(zeno_access *access, const zeno_settings *settings, zeno_error *error);
void zeno_access_use_secrets(zeno_access *access);

/* Logs a failure to save, once for each spell of them. Cheap enough to call on every tick. */
void zeno_access_log_failures(zeno_access *access);

zeno_authorizer zeno_access_authorizer(zeno_access *access);
zeno_admission zeno_access_admission(const zeno_access *access);

/* "open", "password" or "token". */
const char *zeno_admission_name(zeno_admission admission);

/* For the `secret_key` of zeno_udp_listen_options. */
const uint8_t *zeno_access_secret_key(const zeno_access *access);

/* In hex: what a client pins, and what a token names. */
const char *zeno_access_public_key(const zeno_access *access);

/* Replaces any ban of the same address or identity. Kicking those who are already in is left to the caller: see
 * zeno_ban_covers. The ban that is returned lives until the next change. */
const zeno_ban *zeno_access_ban(zeno_access *access, const zeno_ban_request *request, zeno_error *error);

/* False if no ban in force has this id. */
bool zeno_access_unban(zeno_access *access, uint32_t id);

/* Those in force, oldest first. They live until the next call to this or to the two above. */
const zeno_ban *zeno_access_bans(zeno_access *access, size_t *count);

/* Waits up to 5 s until every change so far is on disk, and says why if one is not. This alone may be called from any
 * thread, such as one that is about to tell an operator that a ban holds. */
bool zeno_access_await_saved(zeno_access *access, zeno_error *error);

#endif
