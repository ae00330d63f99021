#include "wire/credential.h"

#include <sodium.h>
#include <string.h>

#define PROOF_LABEL "zeno password "
#define SERVER_CLAIM "\"aud\""
#define JSON_BLANKS " \t\r\n"

bool zeno_public_key_parse(const char *text, size_t length, zeno_public_key *key)
{
    return length == 2 * sizeof key->bytes &&
           sodium_hex2bin(key->bytes, sizeof key->bytes, text, length, NULL, NULL, NULL) == 0;
}

void zeno_public_key_write(const zeno_public_key *key, char text[ZENO_PUBLIC_KEY_TEXT_CAPACITY])
{
    sodium_bin2hex(text, ZENO_PUBLIC_KEY_TEXT_CAPACITY, key->bytes, sizeof key->bytes);
}

void zeno_password_prove(const char *password, const zeno_public_key *server, char proof[ZENO_PASSWORD_PROOF_CAPACITY])
{
    uint8_t hash[ZENO_PASSWORD_PROOF_CAPACITY / 2];
    crypto_generichash_state state;
    crypto_generichash_init(&state, server->bytes, sizeof server->bytes, sizeof hash);
    crypto_generichash_update(&state, (const uint8_t *)PROOF_LABEL, strlen(PROOF_LABEL));
    crypto_generichash_update(&state, (const uint8_t *)password, strlen(password));
    crypto_generichash_final(&state, hash, sizeof hash);
    sodium_bin2hex(proof, ZENO_PASSWORD_PROOF_CAPACITY, hash, sizeof hash);
}

/* `text` follows a key. Its value is a string, or a list that starts with one. */
static bool read_value(const char *text, zeno_public_key *server)
{
    text += strspn(text, JSON_BLANKS);
    if (*text++ != ':')
        return false;
    text += strspn(text, JSON_BLANKS "[");
    return *text++ == '"' && zeno_public_key_parse(text, strcspn(text, "\""), server);
}

/* A client has no JSON parser, and needs none: a bare quote cannot stand inside a string. */
bool zeno_token_find_server(const char *token, zeno_public_key *server)
{
    const char *start = strchr(token, '.');
    const char *end = start != NULL ? strchr(++start, '.') : NULL;
    char claims[ZENO_CREDENTIAL_CAPACITY] = "";
    if (end == NULL || sodium_base642bin((uint8_t *)claims, sizeof claims - 1, start, (size_t)(end - start), NULL, NULL,
                                         NULL, sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0)
        return false;
    for (const char *key = strstr(claims, SERVER_CLAIM); key != NULL; key = strstr(key + 1, SERVER_CLAIM)) {
        if (read_value(key + strlen(SERVER_CLAIM), server))
            return true;
    }
    return false;
}
