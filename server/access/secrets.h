/* What a server checks a credential against. It keeps no password, only the proof that a client would send for it. */
#ifndef ZENO_ACCESS_SECRETS_H
#define ZENO_ACCESS_SECRETS_H

#include "access/keys.h"
#include "settings/settings.h"

/* What is not set is empty. */
typedef struct zeno_secrets {
    char joining_proof[ZENO_PASSWORD_PROOF_CAPACITY];
    char tuning_proof[ZENO_PASSWORD_PROOF_CAPACITY];
    zeno_token_keys token_keys;
} zeno_secrets;

/* A failure leaves `secrets` as they were. */
bool zeno_secrets_read(zeno_secrets *secrets, const zeno_settings *settings, char *const *environment,
                       const zeno_public_key *server, zeno_error *error);

/* Takes the same time wherever they differ. An empty proof matches nothing. */
bool zeno_proof_matches(const char proof[ZENO_PASSWORD_PROOF_CAPACITY], const char *credential);

#endif
