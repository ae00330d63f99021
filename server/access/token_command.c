#include "access/token_command.h"

#include "access/state_dir.h"
#include "access/token.h"
#include "base/text.h"
#include "program/console.h"
#include "program/flags.h"
#include "json/json_writer.h"

#include <sodium.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct request {
    const char *operand;
    const char *key_path;
    const char *keys_path;
    const char *server_key;
    const char *identity;
    const char *name;
    uint32_t seconds;
    uint32_t count; /* 0 for one token, with no number added to its id */
    bool may_tune;
} request;

#define AT(type, field) ZENO_FLAG_##type, offsetof(request, field)

static const zeno_flag MINT_FLAGS[] = {
    {"--key", "FILE", AT(TEXT, key_path), .help = "The private key to sign with (default: ZENO_TOKEN_SIGNING_KEY)"},
    {"--server-key", "HEX", AT(TEXT, server_key), .help = "The public key of the server to join; required"},
    {"--player", "ID", AT(TEXT, identity), .help = "The player's id; required"},
    {"--name", "TEXT", AT(TEXT, name), .help = "A name that replaces the one the player gives"},
    {"--seconds", "N", AT(WHOLE, seconds), .least = 1, .most = ZENO_TOKEN_MOST_SECONDS,
     .help = "How long the player has to join (default: 300)"},
    {"--count", "N", AT(WHOLE, count), .least = 1, .most = 20000, .help = "Mint a line each for ID-1 to ID-N"},
    {"--may-tune", NULL, AT(SWITCH, may_tune), .help = "Let the player change the rules"},
};

static const zeno_flag INSPECT_FLAGS[] = {
    {"--keys", "FILE", AT(TEXT, keys_path), .help = "Public keys to check the signature against"},
};

static bool print_key(const char *path, zeno_error *error)
{
    zeno_key_pair pair;
    bool is_new = false;
    bool kept = zeno_key_pair_keep(path, &pair, &is_new, error);
    if (kept && is_new)
        zeno_console_say("made a new private key in %s; keep it secret", path);
    char text[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    if (kept) {
        zeno_public_key_write(&pair.public_key, text);
        puts(text);
    }
    sodium_memzero(&pair, sizeof pair);
    return kept;
}

static zeno_exit_code finish(bool done, const zeno_error *error)
{
    return done ? zeno_console_finish_stdout() : zeno_console_fail(ZENO_EXIT_BAD_INPUT, error);
}

static zeno_exit_code key(const request *asked)
{
    zeno_error error;
    if (asked->operand[0] == '\0')
        return finish(zeno_fail(&error, "FILE is empty"), &error);
    return finish(print_key(asked->operand, &error), &error);
}

static zeno_exit_code server_key(const request *asked)
{
    zeno_error error;
    zeno_state_paths paths;
    if (asked->operand[0] == '\0')
        return finish(zeno_fail(&error, "STATE_DIR is empty"), &error);
    return finish(zeno_state_dir_make(asked->operand, &paths, &error) && print_key(paths.key, &error), &error);
}

static bool take_text(const char *flag, const char *text, uint32_t number, char *target, size_t capacity,
                      zeno_error *error)
{
    if (text == NULL)
        return true;
    int length =
        number > 0 ? snprintf(target, capacity, "%s-%u", text, number) : snprintf(target, capacity, "%s", text);
    if ((size_t)length >= capacity || !zeno_text_is_plain(target, (size_t)length))
        return zeno_fail(error, "%s must make at most %zu bytes of UTF-8, with no control characters", flag,
                         capacity - 1);
    return true;
}

static bool draft_token(const request *asked, uint32_t number, zeno_token *token, zeno_error *error)
{
    *token = (zeno_token){.pass.may_tune = asked->may_tune, .expires_at = time(NULL) + asked->seconds};
    if (asked->server_key == NULL ||
        !zeno_public_key_parse(asked->server_key, strlen(asked->server_key), &token->server))
        return zeno_fail(error, "--server-key must give the server's public key, as 64 hexadecimal digits; the server "
                                "logs it, and `zeno-server token server-key STATE_DIR` prints it");
    if (asked->identity == NULL)
        return zeno_fail(error, "--player must give the player's id");
    zeno_grant *pass = &token->pass;
    return take_text("--player", asked->identity, number, pass->identity, sizeof pass->identity, error) &&
           take_text("--name", asked->name, number, pass->name, sizeof pass->name, error);
}

static bool read_signer(const request *asked, zeno_key_pair *signer, zeno_error *error)
{
    zeno_secret_text text;
    bool read = zeno_secret_text_open(&text, asked->key_path, "ZENO_TOKEN_SIGNING_KEY", environ, error) &&
                (text.source != NULL ||
                 zeno_fail(error, "--key must name a private key's file; `zeno-server token key FILE` makes one")) &&
                zeno_key_pair_parse(&text, signer, error);
    zeno_secret_text_close(&text);
    return read;
}

static zeno_exit_code mint(const request *asked)
{
    zeno_error error;
    zeno_token token;
    zeno_key_pair signer;
    /* The last has the longest id, so if that is good then all are. */
    bool minted = draft_token(asked, asked->count, &token, &error) && read_signer(asked, &signer, &error);
    for (uint32_t number = asked->count > 0 ? 1 : 0; minted && number <= asked->count; number++) {
        char text[ZENO_CREDENTIAL_CAPACITY];
        minted = draft_token(asked, number, &token, &error) && zeno_token_mint(&token, &signer, text, &error);
        if (minted)
            puts(text);
    }
    sodium_memzero(&signer, sizeof signer);
    return finish(minted, &error);
}

static void print_claims(const zeno_token *token, const char *signature)
{
    char server[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    zeno_public_key_write(&token->server, server);
    zeno_json_writer writer = {.stream = stdout, .line_per_member = true};
    zeno_write_object(&writer, NULL);
    zeno_write_text(&writer, "player", token->pass.identity);
    zeno_write_text(&writer, "name", token->pass.name);
    zeno_write_bool(&writer, "may_tune", token->pass.may_tune);
    zeno_write_text(&writer, "server_key", server);
    zeno_write_integer(&writer, "expires_at", token->expires_at);
    zeno_write_text(&writer, "signature", signature);
    zeno_write_object_end(&writer);
}

static bool read_keys(const char *path, zeno_token_keys *keys, zeno_error *error)
{
    zeno_secret_text text;
    bool read = zeno_secret_text_open(&text, path, NULL, NULL, error) && zeno_token_keys_parse(&text, keys, error);
    zeno_secret_text_close(&text);
    return read;
}

static zeno_exit_code inspect(const request *asked)
{
    zeno_error error;
    zeno_token token;
    zeno_token_keys keys = {0};
    char given[ZENO_CREDENTIAL_CAPACITY];
    bool is_piped = strcmp(asked->operand, "-") == 0;
    const char *text = is_piped ? given : asked->operand;
    if ((is_piped && !zeno_secret_read("/dev/stdin", NULL, NULL, given, sizeof given, &error)) ||
        (asked->keys_path != NULL && !read_keys(asked->keys_path, &keys, &error)) ||
        !zeno_token_read(text, &token, &error))
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);

    bool is_signed = keys.count == 0 || zeno_token_is_signed(text, &keys, &error);
    print_claims(&token, keys.count == 0 ? "unchecked" : is_signed ? "good" : "bad");
    if (!is_signed || !zeno_token_is_current(&token, time(NULL), &error))
        return zeno_console_fail(ZENO_EXIT_FAILED, &error);
    return zeno_console_finish_stdout();
}

typedef struct action {
    const char *name;
    const char *operand_name;
    const char *summary;
    const zeno_flag *flags;
    size_t flag_count;
    zeno_exit_code (*run)(const request *asked);
} action;

static const action ACTIONS[] = {
    {"key", "FILE", "Prints the public key of a key for signing tokens, which is made if it is not there.", NULL, 0,
     key},
    {"server-key", "STATE_DIR", "Prints a server's public key, which is made if it has none yet.", NULL, 0, server_key},
    {"mint", NULL, "Prints a token that lets one player into one server, once.", MINT_FLAGS, ZENO_ROWS(MINT_FLAGS),
     mint},
    {"inspect", "TOKEN", "Prints what a token says; - reads it from stdin. Exits 1 if it is no longer good.",
     INSPECT_FLAGS, ZENO_ROWS(INSPECT_FLAGS), inspect},
};

static void print_actions(FILE *stream)
{
    fputs("\nActions, each with its own --help:\n", stream);
    for (size_t i = 0; i < ZENO_ROWS(ACTIONS); i++)
        fprintf(stream, "  %s %-*s %s\n", ACTIONS[i].name, 20 - (int)strlen(ACTIONS[i].name),
                ACTIONS[i].operand_name != NULL ? ACTIONS[i].operand_name : "FLAGS", ACTIONS[i].summary);
}

static zeno_exit_code run_action(const action *chosen, int count, char *const *arguments)
{
    request asked = {.seconds = 300};
    char subcommand[32];
    snprintf(subcommand, sizeof subcommand, "token %s", chosen->name);
    zeno_command_line line = {
        .program = "zeno-server",
        .subcommand = subcommand,
        .summary = chosen->summary,
        .groups = {{"Flags", chosen->flags, chosen->flag_count, &asked}},
        .operand_name = chosen->operand_name,
        .operand = &asked.operand,
    };
    zeno_exit_code exit_code;
    zeno_error error;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;
    return zeno_keys_start(&error) ? chosen->run(&asked) : zeno_console_fail(ZENO_EXIT_FAILED, &error);
}

zeno_exit_code zeno_token_command(int count, char *const *arguments)
{
    for (size_t i = 0; count > 0 && i < ZENO_ROWS(ACTIONS); i++) {
        if (strcmp(arguments[0], ACTIONS[i].name) == 0)
            return run_action(&ACTIONS[i], count - 1, arguments + 1);
    }
    const char *unknown = NULL;
    zeno_command_line line = {
        .program = "zeno-server",
        .subcommand = "token",
        .summary = "Makes keys, and mints and inspects connect tokens.",
        .operand_name = "ACTION",
        .operand = &unknown,
        .print_more_help = print_actions,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count > 0 ? 1 : 0, arguments, &exit_code))
        return exit_code;
    zeno_error error;
    return finish(zeno_fail(&error, "the action must be key, server-key, mint or inspect"), &error);
}
