/* Connect tokens: JSON Web Tokens, signed with Ed25519. docs/admission.md gives the format. No message quotes one. */
#ifndef ZENO_ACCESS_TOKEN_H
#define ZENO_ACCESS_TOKEN_H

#include "access/ban.h"
#include "access/keys.h"

enum {
    /* A server remembers a spent token until it expires, so that must not be far off. */
    ZENO_TOKEN_MOST_SECONDS = 24 * 3600,
    /* By how much a backend's clock may run ahead of a server's. */
    ZENO_TOKEN_LEEWAY_SECONDS = 60,
};

typedef struct zeno_token {
    zeno_grant pass;
    zeno_public_key server;
    zeno_unix_seconds starts_at; /* 0 for at once */
    zeno_unix_seconds expires_at;
} zeno_token;

/* Of what was signed, so a token has one fingerprint however its signature is spelt. */
typedef struct zeno_token_fingerprint {
    uint64_t words[2];
} zeno_token_fingerprint;

/* No two results are the same. Leaves out `starts_at`. */
bool zeno_token_mint(const zeno_token *token, const zeno_key_pair *signer, char text[ZENO_CREDENTIAL_CAPACITY],
                     zeno_error *error);

bool zeno_token_is_signed(const char *text, const zeno_token_keys *keys, zeno_error *error);

/* Does not look at the signature. A server checks that first, so that no stranger reaches its JSON parser. */
bool zeno_token_read(const char *text, zeno_token *token, zeno_error *error);

bool zeno_token_is_current(const zeno_token *token, zeno_unix_seconds now, zeno_error *error);

zeno_token_fingerprint zeno_token_fingerprint_of(const char *text);

#endif
