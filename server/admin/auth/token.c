#include "admin/auth/token.h"

#include "access/state_dir.h"
#include "base/file.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VARIABLE "ZENO_ADMIN_TOKEN"
#define SPACES " \t\r\n"

static bool take_text(zeno_admin_token *token, const char *text, zeno_error *error)
{
    text += strspn(text, SPACES);
    size_t length = 0;
    while (text[length] > ' ' && text[length] <= '~')
        length++;
    if (length < ZENO_ADMIN_TOKEN_LEAST_LENGTH || length > ZENO_ADMIN_TOKEN_MOST_LENGTH ||
        text[length + strspn(text + length, SPACES)] != '\0')
        return zeno_fail(error, "%s: an admin token must be %d to %d characters of ASCII with no spaces", token->source,
                         ZENO_ADMIN_TOKEN_LEAST_LENGTH, ZENO_ADMIN_TOKEN_MOST_LENGTH);
    snprintf(token->text, sizeof token->text, "%.*s", (int)length, text);
    return true;
}

static bool read_file(zeno_admin_token *token, zeno_error *error)
{
    zeno_file file;
    if (!zeno_file_read(token->source, ZENO_CONFIG_MOST_BYTES, &file, error))
        return false;
    bool read = zeno_file_convert_to_utf8(&file, error) ? take_text(token, file.bytes, error)
                                                        : zeno_fail_at(error, "%s", token->source);
    free(file.bytes);
    return read;
}

static void print_token(FILE *stream, const void *text)
{
    fprintf(stream, "%s\n", (const char *)text);
}

static bool make_file(zeno_admin_token *token, zeno_error *error)
{
    uint8_t secret[24];
    if (sodium_init() < 0)
        return zeno_fail(error, "libsodium could not start");
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(token->text, sizeof token->text, secret, sizeof secret);
    return zeno_state_file_write(token->source, ZENO_STATE_FILE_REPLACES_OLD, print_token, token->text, error);
}

static bool find(const zeno_settings *settings, bool may_make, zeno_admin_token *token, zeno_error *error)
{
    if (settings->admin_token_file[0] != '\0') {
        snprintf(token->source, sizeof token->source, "%s", settings->admin_token_file);
        return read_file(token, error);
    }
    const char *variable = getenv(VARIABLE);
    if (variable != NULL && variable[0] != '\0') {
        snprintf(token->source, sizeof token->source, VARIABLE);
        return take_text(token, variable, error);
    }
    if (settings->state_dir[0] == '\0')
        return true;
    snprintf(token->source, sizeof token->source, "%s/admin-token", settings->state_dir);
    if (access(token->source, F_OK) == 0 || errno != ENOENT)
        return read_file(token, error);
    return !may_make || make_file(token, error);
}

bool zeno_admin_token_read(const zeno_settings *settings, bool may_make, zeno_admin_token *token, zeno_error *error)
{
    zeno_admin_token found = {0};
    if (!find(settings, may_make, &found, error))
        return false;
    *token = found;
    return true;
}

bool zeno_admin_token_matches(const zeno_admin_token *token, const char *offered)
{
    char padded[sizeof token->text] = {0};
    size_t length = strlen(offered);
    if (token->text[0] == '\0' || length >= sizeof padded)
        return false;
    memcpy(padded, offered, length + 1);
    return sodium_memcmp(padded, token->text, sizeof padded) == 0;
}
