/* Ed25519 keys in files, in the PEM forms that OpenSSL and JWT libraries use. A public key may also be a line of hex.
 */
#ifndef ZENO_ACCESS_KEYS_H
#define ZENO_ACCESS_KEYS_H

#include "settings/secret_text.h"
#include "wire/credential.h"

enum {
    /* A token that is not genuine costs the tick one signature check for each. */
    ZENO_MOST_TOKEN_KEYS = 4,
    ZENO_KEY_SEED_BYTES = 32,
};

typedef struct zeno_key_pair {
    uint8_t seed[ZENO_KEY_SEED_BYTES];
    uint8_t signing_key[64];
    zeno_public_key public_key;
} zeno_key_pair;

typedef struct zeno_token_keys {
    size_t count;
    zeno_public_key keys[ZENO_MOST_TOKEN_KEYS];
} zeno_token_keys;

/* Comes before any other use of libsodium here. */
bool zeno_keys_start(zeno_error *error);

void zeno_key_pair_make(zeno_key_pair *pair);
bool zeno_key_pair_parse(zeno_secret_text *text, zeno_key_pair *pair, zeno_error *error);

/* Reads the file, which it first makes if there is none: whole or not at all, and for its owner's eyes alone. */
bool zeno_key_pair_keep(const char *path, zeno_key_pair *pair, bool *is_new, zeno_error *error);

/* At least one key. Lines that start with '#' are comments. */
bool zeno_token_keys_parse(zeno_secret_text *text, zeno_token_keys *keys, zeno_error *error);

#endif
