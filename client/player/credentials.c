#include "player/credentials.h"

#include "program/output_file.h"
#include "program/process.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static bool take_tokens(zeno_credentials *credentials, const char *typed, uint32_t players, zeno_error *error)
{
    credentials->tokens = calloc(players, sizeof *credentials->tokens);
    if (credentials->tokens == NULL)
        return zeno_fail(error, "out of memory");
    uint32_t count = 0;
    if (typed != NULL)
        credentials->tokens[count++] = typed;
    while (count < players && (credentials->tokens[count] = zeno_secret_text_next(&credentials->token_text)) != NULL)
        count++;
    if (count == players)
        return true;
    return zeno_fail(error,
                     "%s gives %u of the %u tokens needed; each lets in one player, so give --token-file a line for "
                     "each, as `zeno-server token mint --count %u` prints them",
                     typed != NULL ? "--token" : credentials->token_text.source, count, players, players);
}

static bool check_flags(const zeno_run_options *run, zeno_error *error)
{
    if ((run->token != NULL) + (run->token_path != NULL) + (run->password_path != NULL) > 1)
        return zeno_fail(error, "give only one of --token, --token-file and --password-file");
    const char *inputs[] = {run->token_path, run->password_path};
    return zeno_output_check(run->report_path, inputs, ZENO_ROWS(inputs), error);
}

bool zeno_credentials_read(zeno_credentials *credentials, const zeno_run_options *run, uint32_t players,
                           zeno_error *error)
{
    *credentials = (zeno_credentials){.server_key = run->server_key};
    if (!check_flags(run, error))
        return false;
    if (run->token == NULL && run->password_path == NULL &&
        !zeno_secret_text_open(&credentials->token_text, run->token_path, "ZENO_TOKEN", zeno_program_environment(),
                               error))
        return false;
    if (run->token != NULL || credentials->token_text.source != NULL)
        return take_tokens(credentials, run->token, players, error);
    return zeno_secret_read(run->password_path, "ZENO_PASSWORD", zeno_program_environment(), credentials->password,
                            sizeof credentials->password, error);
}

void zeno_credentials_apply(const zeno_credentials *credentials, uint32_t player, zeno_client_options *options)
{
    options->server_key = credentials->server_key;
    options->password = credentials->password;
    options->token = credentials->tokens != NULL ? credentials->tokens[player] : NULL;
}

void zeno_credentials_free(zeno_credentials *credentials)
{
    free(credentials->tokens);
    zeno_secret_text_close(&credentials->token_text);
    sodium_memzero(credentials, sizeof *credentials);
}
