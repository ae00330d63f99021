#include "access/secrets.h"

#include <sodium.h>
#include <string.h>

static bool read_password(const char *path, const char *variable, char *const *environment,
                          const zeno_public_key *server, char proof[ZENO_PASSWORD_PROOF_CAPACITY], zeno_error *error)
{
    char password[ZENO_CREDENTIAL_CAPACITY];
    bool read = zeno_secret_read(path, variable, environment, password, sizeof password, error);
    if (read && password[0] != '\0')
        zeno_password_prove(password, server, proof);
    sodium_memzero(password, sizeof password);
    return read;
}

static bool read_token_keys(const char *path, char *const *environment, zeno_token_keys *keys, zeno_error *error)
{
    zeno_secret_text text;
    bool read = zeno_secret_text_open(&text, path, "ZENO_TOKEN_KEYS", environment, error) &&
                (text.source == NULL || zeno_token_keys_parse(&text, keys, error));
    zeno_secret_text_close(&text);
    return read;
}

bool zeno_secrets_read(zeno_secrets *secrets, const zeno_settings *settings, char *const *environment,
                       const zeno_public_key *server, zeno_error *error)
{
    zeno_secrets fresh = {0};
    if (!read_password(settings->password_file, "ZENO_PASSWORD", environment, server, fresh.joining_proof, error) ||
        !read_password(settings->tuning_password_file, "ZENO_TUNING_PASSWORD", environment, server, fresh.tuning_proof,
                       error) ||
        !read_token_keys(settings->token_keys_file, environment, &fresh.token_keys, error))
        return false;
    if (fresh.joining_proof[0] != '\0' && fresh.token_keys.count > 0)
        return zeno_fail(error, "the server has both a password (password_file or ZENO_PASSWORD) and token keys "
                                "(token_keys_file or ZENO_TOKEN_KEYS); choose one");
    if (zeno_proof_matches(fresh.joining_proof, fresh.tuning_proof))
        return zeno_fail(error, "the tuning password is the password for joining, so every player could change the "
                                "rules; make them differ");
    *secrets = fresh;
    return true;
}

bool zeno_proof_matches(const char proof[ZENO_PASSWORD_PROOF_CAPACITY], const char *credential)
{
    const size_t length = ZENO_PASSWORD_PROOF_CAPACITY - 1;
    return proof[0] != '\0' && strlen(credential) == length && sodium_memcmp(proof, credential, length) == 0;
}
