/* What zeno-client and zeno-bots show a server to get in: from the flags, or else from ZENO_TOKEN or ZENO_PASSWORD. */
#ifndef ZENO_PLAYER_CREDENTIALS_H
#define ZENO_PLAYER_CREDENTIALS_H

#include "player/run_flags.h"
#include "settings/secret_text.h"

enum {
    ZENO_PASSWORD_CAPACITY = 1024
};

typedef struct zeno_credentials {
    const char *server_key;
    char password[ZENO_PASSWORD_CAPACITY];
    const char **tokens; /* one for each player, or NULL */
    zeno_secret_text token_text;
} zeno_credentials;

/* Free them whether or not this succeeds. Zeroed credentials may be freed too. */
bool zeno_credentials_read(zeno_credentials *credentials, const zeno_run_options *run, uint32_t players,
                           zeno_error *error);

/* The credentials must last until the client has been made. */
void zeno_credentials_apply(const zeno_credentials *credentials, uint32_t player, zeno_client_options *options);

void zeno_credentials_free(zeno_credentials *credentials);

#endif
