#include "access/keys.h"

#include "access/state_dir.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#define PRIVATE_BEGIN "-----BEGIN PRIVATE KEY-----"
#define PRIVATE_END "-----END PRIVATE KEY-----"

enum {
    MOST_DER_BYTES = 48
};

/* RFC 8410: an Ed25519 key in DER is a fixed prefix and then its 32 bytes, which is one line of base64. */
typedef struct pem_form {
    const char *begin;
    const char *end;
    const char *prefix;
    size_t prefix_size;
} pem_form;

static const pem_form PRIVATE_FORM = {PRIVATE_BEGIN, PRIVATE_END,
                                      "\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20", 16};
static const pem_form PUBLIC_FORM = {"-----BEGIN PUBLIC KEY-----", "-----END PUBLIC KEY-----",
                                     "\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00", 12};

static bool is_line(const char *line, const char *wanted)
{
    return line != NULL && strcmp(line, wanted) == 0;
}

/* `first_line` has been taken from the text already. */
static bool read_pem(zeno_secret_text *text, const char *first_line, const pem_form *form, uint8_t key[32])
{
    const char *line = is_line(first_line, form->begin) ? zeno_secret_text_next(text) : NULL;
    uint8_t der[MOST_DER_BYTES];
    size_t size = 0;
    bool read = line != NULL &&
                sodium_base642bin(der, sizeof der, line, strlen(line), NULL, &size, NULL,
                                  sodium_base64_VARIANT_ORIGINAL) == 0 &&
                size == form->prefix_size + 32 && memcmp(der, form->prefix, form->prefix_size) == 0 &&
                is_line(zeno_secret_text_next(text), form->end);
    if (read)
        memcpy(key, der + form->prefix_size, 32);
    sodium_memzero(der, sizeof der);
    return read;
}

bool zeno_keys_start(zeno_error *error)
{
    return sodium_init() >= 0 || zeno_fail(error, "libsodium cannot start");
}

void zeno_key_pair_make(zeno_key_pair *pair)
{
    randombytes_buf(pair->seed, sizeof pair->seed);
    crypto_sign_seed_keypair(pair->public_key.bytes, pair->signing_key, pair->seed);
}

bool zeno_key_pair_parse(zeno_secret_text *text, zeno_key_pair *pair, zeno_error *error)
{
    if (!read_pem(text, zeno_secret_text_next(text), &PRIVATE_FORM, pair->seed))
        return zeno_fail(error,
                         "%s: it must hold an Ed25519 private key in PEM, with no passphrase, as `zeno-server token "
                         "key` and `openssl genpkey -algorithm ed25519` write it",
                         text->source);
    crypto_sign_seed_keypair(pair->public_key.bytes, pair->signing_key, pair->seed);
    return true;
}

static void write_private_key(FILE *stream, const void *pair)
{
    uint8_t der[MOST_DER_BYTES];
    char line[sodium_base64_ENCODED_LEN(sizeof der, sodium_base64_VARIANT_ORIGINAL)];
    memcpy(der, PRIVATE_FORM.prefix, PRIVATE_FORM.prefix_size);
    memcpy(der + PRIVATE_FORM.prefix_size, ((const zeno_key_pair *)pair)->seed, ZENO_KEY_SEED_BYTES);
    sodium_bin2base64(line, sizeof line, der, sizeof der, sodium_base64_VARIANT_ORIGINAL);
    fprintf(stream, PRIVATE_BEGIN "\n%s\n" PRIVATE_END "\n", line);
    sodium_memzero(der, sizeof der);
    sodium_memzero(line, sizeof line);
}

bool zeno_key_pair_keep(const char *path, zeno_key_pair *pair, bool *is_new, zeno_error *error)
{
    *is_new = access(path, F_OK) != 0 && errno == ENOENT;
    if (*is_new) {
        zeno_key_pair_make(pair);
        if (!zeno_state_file_write(path, ZENO_STATE_FILE_KEEPS_OLD, write_private_key, pair, error))
            return false;
    }
    /* Even a new key is read back, since another process may have made its own first. */
    zeno_secret_text text;
    bool read = zeno_secret_text_open(&text, path, NULL, NULL, error) && zeno_key_pair_parse(&text, pair, error);
    zeno_secret_text_close(&text);
    return read;
}

static const char *read_public_key(zeno_secret_text *text, const char *line, zeno_public_key *key)
{
    if (strstr(line, "PRIVATE KEY") != NULL)
        return "this is a private key, which a server must not hold; `zeno-server token key FILE` prints its public "
               "key";
    if (!zeno_public_key_parse(line, strlen(line), key) && !read_pem(text, line, &PUBLIC_FORM, key->bytes))
        return "a key must be 64 hexadecimal digits, or an Ed25519 public key in PEM";
    uint8_t unused[crypto_scalarmult_curve25519_BYTES];
    if (crypto_sign_ed25519_pk_to_curve25519(unused, key->bytes) != 0)
        return "these digits are no Ed25519 public key; copy it again";
    return NULL;
}

bool zeno_token_keys_parse(zeno_secret_text *text, zeno_token_keys *keys, zeno_error *error)
{
    keys->count = 0;
    for (const char *line = zeno_secret_text_next(text); line != NULL; line = zeno_secret_text_next(text)) {
        if (line[0] == '#')
            continue;
        if (keys->count == ZENO_MOST_TOKEN_KEYS)
            return zeno_fail(error, "%s:%zu: there may be at most %d keys", text->source, text->line_number,
                             ZENO_MOST_TOKEN_KEYS);
        const char *fault = read_public_key(text, line, &keys->keys[keys->count++]);
        if (fault != NULL)
            return zeno_fail(error, "%s:%zu: %s", text->source, text->line_number, fault);
    }
    return keys->count > 0 ||
           zeno_fail(error, "%s: it holds no key; `zeno-server token key FILE` prints one", text->source);
}
