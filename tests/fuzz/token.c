/* A credential as a stranger sends it; a header and claims, a line each, as a faulty backend signs them; and files of
 * keys. */
#include "access/token.h"
#include "access/access.h"
#include "fuzz/target.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define NOW 1800000000
#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING

static struct {
    zeno_key_pair backend;
    char backend_key[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    zeno_access *access;
    char genuine[ZENO_CREDENTIAL_CAPACITY];
} fixture;

static zeno_unix_seconds read_clock(void *context)
{
    (void)context;
    return NOW;
}

static void set_up(void)
{
    static char variable[128];
    static char *environment[] = {variable, NULL};
    if (fixture.access != NULL)
        return;
    fuzz_restart_randomness();
    zeno_key_pair_make(&fixture.backend);
    zeno_public_key_write(&fixture.backend.public_key, fixture.backend_key);
    snprintf(variable, sizeof variable, "ZENO_TOKEN_KEYS=%s", fixture.backend_key);
    zeno_settings settings = zeno_settings_default();
    zeno_error error;
    fixture.access = zeno_access_open(
        &(zeno_access_options){.settings = &settings, .environment = environment, .clock = read_clock}, &error);
    FUZZ_REQUIRE(fixture.access != NULL);

    zeno_token token = {.pass.identity = "ada", .expires_at = NOW + 60};
    FUZZ_REQUIRE(zeno_public_key_parse(zeno_access_public_key(fixture.access), 64, &token.server) &&
                 zeno_token_mint(&token, &fixture.backend, fixture.genuine, &error));
}

static bool is_admitted(const char *credential)
{
    zeno_authorizer door = zeno_access_authorizer(fixture.access);
    zeno_grant pass = {0};
    zeno_error why;
    if (door.inspect(door.context, &(zeno_join_request){.credential = credential}, &pass, &why) != ZENO_REJECTION_NONE)
        return false;
    FUZZ_REQUIRE(pass.identity[0] != '\0');
    fuzz_require_plain(pass.identity);
    fuzz_require_plain(pass.name);
    return true;
}

static void append(char *text, const void *bytes, size_t size, const char *ending)
{
    char *end = text + strlen(text);
    sodium_bin2base64(end, sodium_base64_encoded_len(size, BASE64), bytes, size, BASE64);
    memcpy(end + strlen(end), ending, strlen(ending) + 1);
}

static bool is_admitted_once_signed(const uint8_t *bytes, size_t size)
{
    const uint8_t *gap = size < ZENO_CREDENTIAL_CAPACITY ? memchr(bytes, '\n', size) : NULL;
    if (gap == NULL)
        return false;
    char text[2 * ZENO_CREDENTIAL_CAPACITY] = "";
    append(text, bytes, (size_t)(gap - bytes), ".");
    append(text, gap + 1, size - (size_t)(gap + 1 - bytes), ".");
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const uint8_t *)text, strlen(text) - 1, fixture.backend.signing_key);
    append(text, signature, sizeof signature, "");
    return is_admitted(text);
}

static bool holds_keys(const char *path)
{
    zeno_error error;
    zeno_secret_text text;
    zeno_token_keys keys;
    zeno_key_pair pair;
    bool holds = zeno_secret_text_open(&text, path, NULL, NULL, &error) && zeno_token_keys_parse(&text, &keys, &error);
    zeno_secret_text_close(&text);
    holds |= zeno_secret_text_open(&text, path, NULL, NULL, &error) && zeno_key_pair_parse(&text, &pair, &error);
    zeno_secret_text_close(&text);
    return holds;
}

static bool run(const uint8_t *bytes, size_t size)
{
    set_up();
    char *text = fuzz_text_of(bytes, size);
    bool is_genuine = strcmp(text, fixture.genuine) == 0;
    FUZZ_REQUIRE(is_admitted(text) == is_genuine);
    zeno_token token;
    zeno_error error;
    zeno_token_find_server(text, &token.server);
    zeno_token_read(text, &token, &error);
    free(text);
    return is_genuine || is_admitted_once_signed(bytes, size) || holds_keys(fuzz_file_of(bytes, size));
}

static void make_seeds(fuzz_seed_sink *sink)
{
    set_up();
    const char *server = zeno_access_public_key(fixture.access);
    char text[ZENO_CREDENTIAL_CAPACITY];
    sink(fixture.genuine, strlen(fixture.genuine));
    sink(text, (size_t)snprintf(text, sizeof text, "{\"alg\":\"EdDSA\"}\n{\"sub\":\"ada\",\"aud\":\"%s\",\"exp\":%d}",
                                server, NOW + 60));
    sink(text,
         (size_t)snprintf(text, sizeof text,
                          "{\"typ\": \"JWT\", \"alg\": \"Ed25519\"}\n{\"aud\": [\"%s\"], \"sub\": \"7\", \"exp\": "
                          "%d.5, \"nbf\": %d, \"name\": \"Zo\\u00eb\", \"may_tune\": true, \"x\": {\"y\": null}}",
                          server, NOW + 60, NOW));
    sink(text, (size_t)snprintf(text, sizeof text,
                                "# keys\r\n%s\r\n-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEAlLGDJFhYTPbhS/Ae995EFB3Fp"
                                "G3Xvt+CFfbRm/JHL7I=\n-----END PUBLIC KEY-----\n",
                                fixture.backend_key));
    sink(text, (size_t)snprintf(text, sizeof text, "-----BEGIN %s-----\nMC4CAQAwBQYDK2VwBCIEIA%042d\n-----END %s-----",
                                "PRIVATE KEY", 0, "PRIVATE KEY"));
}

const fuzz_target FUZZ_TOKEN = {run, make_seeds};
