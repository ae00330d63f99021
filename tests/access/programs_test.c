#include "base/file.h"
#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

#include <spawn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define BRIEFLY "--duration", "0.2"
#define TOKEN(exit_code, ...) RUN(exit_code, "zeno-server", "token", __VA_ARGS__)
#define TOKEN_SERVER SERVER, "--set", "state_dir=state", "--set", "token_keys_file=keys"

TestSuite(programs, .init = scratch_enter, .fini = scratch_remove);

static char server_key[65];

static void make_keys(void)
{
    scratch_write("keys", TOKEN(0, "key", "backend.key").data);
    snprintf(server_key, sizeof server_key, "%s", TOKEN(0, "server-key", "state").data);
}

static const char *mint(const char *path, const char *count)
{
    const char *tokens =
        TOKEN(0, "mint", "--key", "backend.key", "--server-key", server_key, "--player", "p", "--count", count).data;
    scratch_write(path, tokens);
    return tokens;
}

static void run_shell(const char *script)
{
    pid_t shell;
    int status = -1;
    cr_assert_eq(posix_spawnp(&shell, "sh", NULL, NULL, (char *[]){"sh", "-ec", (char *)script, NULL}, environ), 0);
    waitpid(shell, &status, 0);
    cr_assert_eq(status, 0, "%s", script);
}

/* At any bit, since a recording is packed. */
static bool file_holds(const char *path, const char *text)
{
    zeno_file file;
    zeno_error error;
    cr_assert(zeno_file_read(path, 64 << 20, &file, &error), "%s", error.message);
    uint8_t *bytes = (uint8_t *)file.bytes;
    bool holds = false;
    for (int shift = 0; shift < 8; shift++) {
        holds |= memmem(bytes, file.size, text, strlen(text)) != NULL;
        for (size_t i = 0; i < file.size; i++)
            bytes[i] = (uint8_t)(bytes[i] >> 1 | bytes[i + 1] << 7);
    }
    free(file.bytes);
    return holds;
}

Test(programs, a_token_minted_by_the_documented_lines_with_openssls_own_key_gets_in)
{
    run_shell("openssl genpkey -algorithm ed25519 -out backend.key; openssl pkey -in backend.key -pubout -out keys");
    process server = LISTENING(TOKEN_SERVER);
    snprintf(server_key, sizeof server_key, "%s", process_await(&server, "server key: ") + strlen("server key: "));
    setenv("SERVER_KEY", server_key, 1);
    setenv("PAGE", ZENO_DOCS_FOLDER "/admission.md", 1);
    run_shell("sed -n '/^```sh$/,/^```$/p' \"$PAGE\" | grep -v '^```' > mint.sh; sh -e mint.sh > token");

    RUN(0, CLIENT(server.address), BRIEFLY, "--name", "Eve", "--token-file", "token");
    expect_text(process_stop(&server).messages, "\"Ada\" (player 0) joined");
    run_shell("openssl pkey -in state/server.key -noout");
}

Test(programs, bots_get_in_with_a_token_each_and_none_works_again_after_a_restart)
{
    make_keys();
    const char *tokens = mint("tokens", "5");
    process server = LISTENING(TOKEN_SERVER, "--verbose", "--record", "match.zrec");
    expect_text(RUN(2, BOTS(server.address), "--count", "6", "--token-file", "tokens").messages, "5 of the 6 tokens");
    outcome bots =
        RUN(0, BOTS(server.address), "--count", "5", "--duration", "2", "--token-file", "tokens", "--report", "-");
    cr_assert_eq(json_number(bots.data, "connected"), 5);
    expect_text(RUN(1, CLIENT(server.address), BRIEFLY).messages, "needs a connect token");
    expect_text(RUN(1, CLIENT(server.address), BRIEFLY, "--token", "a.b.c").messages, "what was given is not one");
    outcome served = process_stop(&server);

    char signature[33];
    snprintf(signature, sizeof signature, "%s", strrchr(tokens, '.') + 1);
    cr_assert_null(strstr(served.messages, signature));
    cr_assert_not(file_holds("match.zrec", signature));
    cr_assert(file_holds("match.zrec", "bot-1"));
    server = LISTENING(TOKEN_SERVER);
    expect_text(RUN(1, CLIENT(server.address), BRIEFLY, "--token-file", "tokens").messages, "has been used");
    char variable[1100];
    snprintf(variable, sizeof variable, "ZENO_TOKEN=%s", mint("fresh", "1"));
    RUN(0, variable, CLIENT(server.address), BRIEFLY, "--server-key", server_key);
    process_stop(&server);
}

Test(programs, a_second_token_for_one_player_takes_their_place_even_in_a_full_server)
{
    make_keys();
    mint("first", "1");
    mint("second", "1");
    process server = LISTENING(TOKEN_SERVER, "--max-players", "1");
    process first = START(CLIENT(server.address), "--token-file", "first");
    process_await(&first, "joined");
    RUN(0, CLIENT(server.address), BRIEFLY, "--token-file", "second");
    expect_text(process_finish(&first, 1).messages, "has joined from elsewhere");
    process_stop(&server);
}

Test(programs, neither_a_token_nor_a_pinned_client_greets_another_server)
{
    make_keys();
    mint("token", "1");
    process other = LISTENING(SERVER);
    expect_text(RUN(1, CLIENT(other.address), BRIEFLY, "--token-file", "token").messages, "is for another server");
    expect_text(RUN(1, BOTS(other.address), BRIEFLY, "--server-key", server_key).messages, "does not have the key");
    expect_text(RUN(2, CLIENT(other.address), "--server-key", "abc").messages, "64 hexadecimal digits");
    expect_text(process_stop(&other).messages, "most players at once: 0");
}

Test(programs, a_password_comes_from_a_file_or_the_environment_and_is_never_written)
{
    scratch_write("password", "\xEF\xBB\xBFopen sesame\r\n");
    process server = LISTENING("ZENO_PASSWORD=open sesame", SERVER, "--verbose", "--report", "-");
    RUN(0, CLIENT(server.address), BRIEFLY, "--password-file", "password");
    RUN(0, "ZENO_PASSWORD=open sesame", BOTS(server.address), BRIEFLY, "--count", "2");
    expect_text(RUN(1, BOTS(server.address), BRIEFLY).messages, "needs a password");
    expect_text(RUN(1, "ZENO_PASSWORD=sesame", CLIENT(server.address), BRIEFLY).messages, "the password is wrong");
    RUN(2, CLIENT(server.address), "--password-file", "missing");
    RUN(2, CLIENT(server.address), "--password-file", "password", "--token", "x");
    RUN(2, BOTS(server.address), "--password-file", "password", "--report", "password");

    outcome served = process_stop(&server);
    expect_text(served.messages, "admission: password");
    cr_assert_null(strstr(served.messages, "sesame"));
    cr_assert_null(strstr(served.data, "sesame"));
}

Test(programs, a_limited_bot_says_which_setting_to_change)
{
    process server = LISTENING(SERVER, "--set", "exempt_addresses=", "--set", "connections_per_address=2");
    process bots = START(BOTS(server.address), "--count", "4");
    process_await(&bots, "raise connections_per_address or add the address to exempt_addresses");
    process_stop(&bots);
    process_stop(&server);
}

Test(programs, the_token_command_inspects_and_refuses_bad_usage)
{
    make_keys();
    cr_assert_str_eq(TOKEN(0, "key", "backend.key").data, scratch_read("keys"));
    char token[1024];
    snprintf(
        token, sizeof token, "%s",
        TOKEN(0, "mint", "--key", "backend.key", "--server-key", server_key, "--player", "a\"b", "--may-tune").data);
    token[strcspn(token, "\n")] = '\0';
    const char *claims = TOKEN(0, "inspect", token, "--keys", "keys").data;
    cr_assert_eq(json_number(claims, "may_tune"), 1);
    expect_text(claims, "\"a\\\"b\"");
    expect_text(claims, server_key);
    scratch_write("other", server_key);
    expect_text(TOKEN(1, "inspect", token, "--keys", "other").data, "\"bad\"");

    TOKEN(2, "inspect", "junk");
    TOKEN(2, "make");
    TOKEN(2, "key", "keys");
    expect_text(TOKEN(2, "mint", "--key", "backend.key", "--player", "a").messages, "--server-key");
    expect_text(TOKEN(2, "mint", "--server-key", server_key, "--player", "a").messages, "--key");
    expect_text(TOKEN(2, "mint", "--key", "backend.key", "--server-key", server_key, "--player", "a\n").messages,
                "--player");
    expect_text(RUN(2, SERVER, "--set", "token_keys_file=backend.key").messages,
                "backend.key:1: this is a private key");
}
