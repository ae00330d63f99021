#include "access/token.h"

#include "base/text.h"
#include "json/json.h"
#include "json/json_writer.h"

#include <endian.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING
#define HEADER "{\"alg\":\"EdDSA\",\"typ\":\"JWT\"}"
#define LATEST_TIME 1e15

typedef struct part {
    const char *text;
    size_t length;
} part;

typedef struct parts {
    part header, claims, signature;
    size_t signed_length;
} parts;

static bool split(const char *text, parts *found, zeno_error *error)
{
    *found = (parts){0};
    const char *first = strchr(text, '.');
    const char *second = first != NULL ? strchr(first + 1, '.') : NULL;
    if (second == NULL || strchr(second + 1, '.') != NULL || strlen(text) >= ZENO_CREDENTIAL_CAPACITY)
        return zeno_fail(error, "a connect token must be three parts with dots between them, at most %d bytes in all",
                         ZENO_CREDENTIAL_CAPACITY - 1);
    found->header = (part){text, (size_t)(first - text)};
    found->claims = (part){first + 1, (size_t)(second - first - 1)};
    found->signature = (part){second + 1, strlen(second + 1)};
    found->signed_length = (size_t)(second - text);
    return true;
}

/* libsodium 1.0.18 reads any byte above 127 as an underscore. */
static bool decode(part encoded, void *bytes, size_t capacity, size_t *size)
{
    for (size_t i = 0; i < encoded.length; i++) {
        if ((uint8_t)encoded.text[i] > 127)
            return false;
    }
    return sodium_base642bin(bytes, capacity, encoded.text, encoded.length, NULL, size, NULL, BASE64) == 0;
}

bool zeno_token_is_signed(const char *text, const zeno_token_keys *keys, zeno_error *error)
{
    parts found;
    if (!split(text, &found, error))
        return false;
    uint8_t signature[crypto_sign_BYTES];
    size_t size = 0;
    if (!decode(found.signature, signature, sizeof signature, &size) || size != sizeof signature)
        return zeno_fail(error, "the connect token's signature must be 64 bytes of Ed25519, in unpadded base64url");
    for (size_t i = 0; i < keys->count; i++) {
        if (crypto_sign_verify_detached(signature, (const uint8_t *)text, found.signed_length, keys->keys[i].bytes) ==
            0)
            return true;
    }
    return zeno_fail(error, "the connect token is not signed by a key that is trusted here");
}

/* Close the document whether or not this succeeds. */
static bool open_part(part encoded, zeno_json *json, zeno_error *error)
{
    *json = (zeno_json){.text.bytes = calloc(encoded.length + 1, 1)};
    if (json->text.bytes == NULL)
        return zeno_fail(error, "out of memory");
    size_t size = 0;
    if (!decode(encoded, json->text.bytes, encoded.length, &size))
        return zeno_fail(error, "it must be unpadded base64url");
    return zeno_json_parse(json, NULL, (zeno_file){json->text.bytes, size}, error) &&
           (cJSON_IsObject(json->root) || zeno_fail(error, "it must be a JSON object"));
}

static const char *text_of(const zeno_json *json, const char *key)
{
    const char *text = cJSON_GetStringValue(zeno_json_member(json->root, key));
    return text != NULL ? text : "";
}

static bool check_header(const zeno_json *json)
{
    const char *algorithm = text_of(json, "alg");
    if (strcmp(algorithm, "EdDSA") != 0 && strcmp(algorithm, "Ed25519") != 0)
        return zeno_fail(json->error, "alg must be \"EdDSA\"");
    return zeno_json_member(json->root, "crit") == NULL || zeno_fail(json->error, "crit is not supported");
}

static bool read_time(const zeno_json *json, const char *key, zeno_unix_seconds *moment)
{
    double seconds = 0.0;
    bool read = zeno_json_number(json, zeno_json_member(json->root, key), 0.0, LATEST_TIME, &seconds);
    *moment = (zeno_unix_seconds)seconds;
    return read;
}

/* The client has found the server without parsing, and shown the token to nobody else. The two readings must agree. */
static bool read_server(const zeno_json *json, const char *text, zeno_public_key *server)
{
    const cJSON *claim = zeno_json_member(json->root, "aud");
    if (cJSON_IsArray(claim) && cJSON_GetArraySize(claim) == 1)
        claim = cJSON_GetArrayItem(claim, 0);
    const char *digits = cJSON_GetStringValue(claim);
    zeno_public_key found;
    if (digits != NULL && zeno_public_key_parse(digits, strlen(digits), server) &&
        zeno_token_find_server(text, &found) && memcmp(found.bytes, server->bytes, sizeof found.bytes) == 0)
        return true;
    return zeno_fail(json->error, "aud must be one server's public key, as 64 hexadecimal digits");
}

static bool read_claims(const zeno_json *json, const char *text, zeno_token *token)
{
    zeno_grant *pass = &token->pass;
    zeno_text_copy_plain(pass->name, sizeof pass->name, text_of(json, "name"));
    if (!zeno_json_string(json, zeno_json_member(json->root, "sub"), pass->identity, sizeof pass->identity) ||
        !zeno_json_bool(json, zeno_json_member(json->root, "may_tune"), &pass->may_tune) ||
        !read_time(json, "nbf", &token->starts_at) || !read_time(json, "exp", &token->expires_at))
        return false;
    if (pass->identity[0] == '\0')
        return zeno_fail(json->error, "sub must give the player's id");
    if (token->expires_at == 0)
        return zeno_fail(json->error, "exp must give the time when it expires");
    return read_server(json, text, &token->server);
}

bool zeno_token_read(const char *text, zeno_token *token, zeno_error *error)
{
    *token = (zeno_token){0};
    parts found;
    if (!split(text, &found, error))
        return false;
    zeno_json json;
    bool read = open_part(found.header, &json, error) && check_header(&json);
    zeno_json_close(&json);
    if (!read)
        return zeno_fail_at(error, "the connect token's header");
    read = open_part(found.claims, &json, error) && read_claims(&json, text, token);
    zeno_json_close(&json);
    return read || zeno_fail_at(error, "the connect token's claims");
}

bool zeno_token_is_current(const zeno_token *token, zeno_unix_seconds now, zeno_error *error)
{
    if (now >= token->expires_at)
        return zeno_fail(error, "the connect token expired %" PRId64 " s ago; get a new one", now - token->expires_at);
    if (token->expires_at - now > ZENO_TOKEN_MOST_SECONDS + ZENO_TOKEN_LEEWAY_SECONDS)
        return zeno_fail(error, "the connect token's exp must be at most %d hours away, in seconds since 1970",
                         ZENO_TOKEN_MOST_SECONDS / 3600);
    if (token->starts_at - now > ZENO_TOKEN_LEEWAY_SECONDS)
        return zeno_fail(error, "the connect token is not good until %" PRId64 " s from now", token->starts_at - now);
    return true;
}

zeno_token_fingerprint zeno_token_fingerprint_of(const char *text)
{
    const char *last_dot = strrchr(text, '.');
    uint64_t words[2];
    crypto_generichash((uint8_t *)words, sizeof words, (const uint8_t *)text,
                       last_dot != NULL ? (size_t)(last_dot - text) : strlen(text), NULL, 0);
    return (zeno_token_fingerprint){{le64toh(words[0]), le64toh(words[1])}};
}

static void write_claims(const zeno_token *token, FILE *stream)
{
    char server[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    zeno_public_key_write(&token->server, server);
    uint8_t random[12];
    char serial[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);

    zeno_json_writer writer = {.stream = stream};
    zeno_write_object(&writer, NULL);
    zeno_write_text(&writer, "sub", token->pass.identity);
    zeno_write_text(&writer, "aud", server);
    zeno_write_integer(&writer, "exp", token->expires_at);
    zeno_write_text(&writer, "jti", sodium_bin2hex(serial, sizeof serial, random, sizeof random));
    if (token->pass.name[0] != '\0')
        zeno_write_text(&writer, "name", token->pass.name);
    if (token->pass.may_tune)
        zeno_write_bool(&writer, "may_tune", true);
    zeno_write_object_end(&writer);
}

static void append_part(char text[ZENO_CREDENTIAL_CAPACITY], const void *bytes, size_t size)
{
    size_t length = strlen(text);
    if (length > 0)
        text[length++] = '.';
    sodium_bin2base64(text + length, ZENO_CREDENTIAL_CAPACITY - length, bytes, size, BASE64);
}

bool zeno_token_mint(const zeno_token *token, const zeno_key_pair *signer, char text[ZENO_CREDENTIAL_CAPACITY],
                     zeno_error *error)
{
    /* Enough for an id and a name of nothing but quotes, and little enough to fit a credential once it is encoded. */
    char claims[ZENO_CREDENTIAL_CAPACITY / 2] = "";
    FILE *stream = fmemopen(claims, sizeof claims - 1, "w");
    if (stream == NULL)
        return zeno_fail(error, "out of memory");
    write_claims(token, stream);
    fclose(stream);

    text[0] = '\0';
    append_part(text, HEADER, strlen(HEADER));
    append_part(text, claims, strcspn(claims, "\n"));
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const uint8_t *)text, strlen(text), signer->signing_key);
    append_part(text, signature, sizeof signature);
    return true;
}
