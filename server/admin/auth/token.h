/* The admin API's bearer token, for the server and for `ctl` alike. It comes from `admin_token_file`, or else from
 * ZENO_ADMIN_TOKEN, or else from the file admin-token in `state_dir`. */
#ifndef ZENO_ADMIN_AUTH_TOKEN_H
#define ZENO_ADMIN_AUTH_TOKEN_H

#include "settings/settings.h"

#define ZENO_ADMIN_TOKEN_SOURCES "admin_token_file, ZENO_ADMIN_TOKEN or state_dir"

enum {
    ZENO_ADMIN_TOKEN_LEAST_LENGTH = 16,
    ZENO_ADMIN_TOKEN_MOST_LENGTH = 256,
};

typedef struct zeno_admin_token {
    char text[ZENO_ADMIN_TOKEN_MOST_LENGTH + 1]; /* empty if there is none */
    char source[ZENO_PATH_CAPACITY + 16];        /* a path, or the variable's name */
} zeno_admin_token;

/* With `may_make`, a `state_dir` that has no token is given a new one. A failure leaves the token as it was. */
bool zeno_admin_token_read(const zeno_settings *settings, bool may_make, zeno_admin_token *token, zeno_error *error);

/* Takes a time that tells nothing of how much was right. Nothing matches a token that is empty. */
bool zeno_admin_token_matches(const zeno_admin_token *token, const char *offered);

#endif
