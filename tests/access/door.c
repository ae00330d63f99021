#include "access/door.h"

#include <sodium.h>

door the_door;
static char token_text[2 * ZENO_CREDENTIAL_CAPACITY];

void door_prepare(void)
{
    scratch_enter();
    the_door = (door){.settings = zeno_settings_default(), .now = DOOR_START_TIME, .address = "192.0.2.7"};
    cr_assert(zeno_keys_start(&the_door.why));
    zeno_key_pair_make(&the_door.backend);
    char key[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    zeno_public_key_write(&the_door.backend.public_key, key);
    scratch_write("keys", key);
}

void door_remove(void)
{
    zeno_access_close(the_door.access);
    scratch_remove();
}

void door_set(const char *key, const char *value)
{
    cr_assert(zeno_settings_set(&the_door.settings, key, value, &the_door.why), "%s", the_door.why.message);
}

static zeno_unix_seconds read_clock(void *context)
{
    (void)context;
    return the_door.now;
}

static void keep_line(void *context, zeno_log_level level, const char *line)
{
    (void)context;
    (void)level;
    snprintf(the_door.last_log_line, sizeof the_door.last_log_line, "%s", line);
}

bool door_try_to_open(void)
{
    zeno_access_close(the_door.access);
    zeno_access_options options = {.settings = &the_door.settings,
                                   .environment = the_door.environment,
                                   .logger = {.write = keep_line},
                                   .clock = read_clock};
    the_door.access = zeno_access_open(&options, &the_door.why);
    return the_door.access != NULL;
}

void door_open(void)
{
    cr_assert(door_try_to_open(), "%s", the_door.why.message);
}

zeno_public_key door_key(void)
{
    zeno_public_key key;
    const char *text = zeno_access_public_key(the_door.access);
    cr_assert(zeno_public_key_parse(text, strlen(text), &key));
    return key;
}

zeno_rejection door_enter(const char *credential)
{
    zeno_address_range address;
    cr_assert(zeno_address_range_parse(the_door.address, &address, &the_door.why));
    zeno_join_request applicant = {.host = address.host, .credential = credential};
    zeno_authorizer keeper = zeno_access_authorizer(the_door.access);
    the_door.pass = (zeno_pass){0};
    zeno_rejection rejection = keeper.inspect(keeper.context, &applicant, &the_door.pass, &the_door.why);
    return rejection != ZENO_REJECTION_NONE ? rejection : keeper.let_in(keeper.context, &applicant, &the_door.why);
}

zeno_rejection door_enter_with_password(const char *password)
{
    char proof[ZENO_PASSWORD_PROOF_CAPACITY];
    zeno_public_key key = door_key();
    zeno_password_prove(password, &key, proof);
    return door_enter(proof);
}

const char *door_mint(const char *identity, zeno_unix_seconds seconds)
{
    zeno_token token = {.server = door_key(), .expires_at = the_door.now + seconds};
    snprintf(token.pass.identity, sizeof token.pass.identity, "%s", identity);
    cr_assert(zeno_token_mint(&token, &the_door.backend, token_text, &the_door.why));
    return token_text;
}

static void append(const char *before, const void *bytes, size_t size)
{
    size_t length = strlen(token_text);
    length += (size_t)snprintf(token_text + length, sizeof token_text - length, "%s", before);
    sodium_bin2base64(token_text + length, sizeof token_text - length, bytes, size,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

const char *door_sign(const char *header, const char *claims)
{
    char filled[ZENO_CREDENTIAL_CAPACITY];
    int before = (int)strcspn(claims, "$");
    bool has_key = claims[before] != '\0';
    snprintf(filled, sizeof filled, "%.*s%s%s", before, claims, has_key ? zeno_access_public_key(the_door.access) : "",
             claims + before + has_key);
    token_text[0] = '\0';
    append("", header, strlen(header));
    append(".", filled, strlen(filled));
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (uint8_t *)token_text, strlen(token_text), the_door.backend.signing_key);
    append(".", signature, sizeof signature);
    return token_text;
}

uint32_t door_ban(zeno_ban_request request)
{
    const zeno_ban *ban = zeno_access_ban(the_door.access, &request, &the_door.why);
    return ban != NULL ? ban->id : 0;
}

size_t door_count_bans(void)
{
    size_t count;
    zeno_access_bans(the_door.access, &count);
    return count;
}
