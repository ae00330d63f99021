#include "access/fixture.h"

#include <sodium.h>

fixture the_fixture;
static char token_text[2 * ZENO_CREDENTIAL_CAPACITY];

void fixture_prepare(void)
{
    scratch_enter();
    the_fixture = (fixture){.settings = zeno_settings_default(), .now = FIXTURE_START_TIME, .address = "192.0.2.7"};
    cr_assert(zeno_keys_start(&the_fixture.why));
    zeno_key_pair_make(&the_fixture.backend);
    char key[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    zeno_public_key_write(&the_fixture.backend.public_key, key);
    scratch_write("keys", key);
}

void fixture_remove(void)
{
    zeno_access_close(the_fixture.access);
    scratch_remove();
}

void fixture_set(const char *key, const char *value)
{
    cr_assert(zeno_settings_set(&the_fixture.settings, key, value, &the_fixture.why), "%s", the_fixture.why.message);
}

static zeno_unix_seconds read_clock(void *context)
{
    (void)context;
    return the_fixture.now;
}

static void keep_line(void *context, zeno_log_level level, const char *line)
{
    (void)context;
    (void)level;
    snprintf(the_fixture.last_log_line, sizeof the_fixture.last_log_line, "%s", line);
}

bool fixture_try_to_open(void)
{
    zeno_access_close(the_fixture.access);
    zeno_access_options options = {.settings = &the_fixture.settings,
                                   .environment = the_fixture.environment,
                                   .logger = {.write = keep_line},
                                   .clock = read_clock};
    the_fixture.access = zeno_access_open(&options, &the_fixture.why);
    return the_fixture.access != NULL;
}

void fixture_open(void)
{
    cr_assert(fixture_try_to_open(), "%s", the_fixture.why.message);
}

zeno_public_key fixture_key(void)
{
    zeno_public_key key;
    const char *text = zeno_access_public_key(the_fixture.access);
    cr_assert(zeno_public_key_parse(text, strlen(text), &key));
    return key;
}

zeno_rejection fixture_enter(const char *credential)
{
    zeno_address_range address;
    cr_assert(zeno_address_range_parse(the_fixture.address, &address, &the_fixture.why));
    zeno_join_request client = {.host = address.host, .credential = credential};
    zeno_authorizer keeper = zeno_access_authorizer(the_fixture.access);
    the_fixture.pass = (zeno_grant){0};
    zeno_rejection rejection = keeper.inspect(keeper.context, &client, &the_fixture.pass, &the_fixture.why);
    return rejection != ZENO_REJECTION_NONE ? rejection : keeper.admit(keeper.context, &client, &the_fixture.why);
}

zeno_rejection fixture_enter_with_password(const char *password)
{
    char proof[ZENO_PASSWORD_PROOF_CAPACITY];
    zeno_public_key key = fixture_key();
    zeno_password_prove(password, &key, proof);
    return fixture_enter(proof);
}

const char *fixture_mint(const char *identity, zeno_unix_seconds seconds)
{
    zeno_token token = {.server = fixture_key(), .expires_at = the_fixture.now + seconds};
    snprintf(token.pass.identity, sizeof token.pass.identity, "%s", identity);
    cr_assert(zeno_token_mint(&token, &the_fixture.backend, token_text, &the_fixture.why));
    return token_text;
}

static void append(const char *before, const void *bytes, size_t size)
{
    size_t length = strlen(token_text);
    length += (size_t)snprintf(token_text + length, sizeof token_text - length, "%s", before);
    sodium_bin2base64(token_text + length, sizeof token_text - length, bytes, size,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

const char *fixture_sign(const char *header, const char *claims)
{
    char filled[ZENO_CREDENTIAL_CAPACITY];
    int before = (int)strcspn(claims, "$");
    bool has_key = claims[before] != '\0';
    snprintf(filled, sizeof filled, "%.*s%s%s", before, claims,
             has_key ? zeno_access_public_key(the_fixture.access) : "", claims + before + has_key);
    token_text[0] = '\0';
    append("", header, strlen(header));
    append(".", filled, strlen(filled));
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (uint8_t *)token_text, strlen(token_text), the_fixture.backend.signing_key);
    append(".", signature, sizeof signature);
    return token_text;
}

uint32_t fixture_ban(zeno_ban_request request)
{
    const zeno_ban *ban = zeno_access_ban(the_fixture.access, &request, &the_fixture.why);
    return ban != NULL ? ban->id : 0;
}

size_t fixture_count_bans(void)
{
    size_t count;
    zeno_access_bans(the_fixture.access, &count);
    return count;
}
