#include "access/fixture.h"
#include "base/random.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void open_with_state(void)
{
    fixture_prepare();
    fixture_set("state_dir", "var/state");
    fixture_set("token_keys_file", "keys");
    fixture_open();
}

TestSuite(state, .init = open_with_state, .fini = fixture_remove);

Test(state, the_key_and_spent_tokens_survive_a_restart_and_are_private)
{
    zeno_public_key key = fixture_key();
    const char *token = fixture_mint("ada", 60);
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_NONE);
    fixture_open();
    cr_assert_arr_eq(fixture_key().bytes, key.bytes, sizeof key.bytes);
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_TOKEN);
    expect_text(the_fixture.why.message, "has been used");

    struct stat status;
    cr_assert(stat("var/state/server.key", &status) == 0 && (status.st_mode & 077) == 0);
}

Test(state, a_second_server_cannot_share_it)
{
    cr_assert_null(zeno_access_open(&(zeno_access_options){.settings = &the_fixture.settings}, &the_fixture.why));
    expect_text(the_fixture.why.message, "another server is using this state_dir");
}

Test(state, a_damaged_key_is_never_replaced_and_a_file_is_no_directory)
{
    scratch_write("var/state/server.key", "junk");
    cr_assert_not(fixture_try_to_open());
    expect_text(the_fixture.why.message, "var/state/server.key: it must hold an Ed25519 private key");
    cr_assert_str_eq(scratch_read("var/state/server.key"), "junk");
    fixture_set("state_dir", "keys");
    cr_assert_not(fixture_try_to_open());
    expect_text(the_fixture.why.message, "keys: cannot be made the state_dir: Not a directory");
}

Test(state, a_failure_to_write_is_told_and_mended_later)
{
    cr_assert_eq(mkdir("var/state/bans.json.part", 0700), 0);
    fixture_ban((zeno_ban_request){.address = the_fixture.address});
    cr_assert_not(zeno_access_await_saved(the_fixture.access, &the_fixture.why));
    expect_text(the_fixture.why.message, "bans.json: cannot be written");
    cr_assert_eq(fixture_enter(fixture_mint("ada", 60)), ZENO_REJECTION_BANNED);
    zeno_access_log_failures(the_fixture.access);
    expect_text(the_fixture.last_log_line, "bans.json: cannot be written");
    fixture_ban((zeno_ban_request){.identity = "eve"});

    cr_assert_eq(rmdir("var/state/bans.json.part"), 0);
    for (int i = 0; i < 6000 && !zeno_access_await_saved(the_fixture.access, &the_fixture.why); i++)
        usleep(10000);
    expect_text(scratch_read("var/state/bans.json"), "eve");
}

/* Opening a pipe that nobody reads waits for ever, like a disk that hangs. */
Test(state, bans_and_joins_go_on_while_the_disk_hangs)
{
    cr_assert_eq(mkfifo("var/state/bans.json.part", 0600), 0);
    for (int i = 0; i < 50; i++) {
        cr_assert(fixture_ban((zeno_ban_request){.identity = "eve", .seconds = 100 + i}));
        cr_assert_eq(fixture_enter(fixture_mint("ada", 60)), ZENO_REJECTION_NONE);
    }
    cr_assert_neq(access("var/state/bans.json", F_OK), 0);

    int reader = open("var/state/bans.json.part", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    zeno_access_await_saved(the_fixture.access, &the_fixture.why);
    fixture_open();
    close(reader);
    cr_assert_eq(fixture_count_bans(), 1);
}

typedef struct promise {
    size_t bans;
    char token[ZENO_CREDENTIAL_CAPACITY];
} promise;

/* Each promise is of what has been reported as saved. */
static _Noreturn void keep_changing(int promises)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!fixture_try_to_open())
        _exit(1);
    zeno_token token = {.pass.identity = "ada", .expires_at = the_fixture.now + 60};
    zeno_public_key_parse(zeno_access_public_key(the_fixture.access), 64, &token.server);
    zeno_authorizer keeper = zeno_access_authorizer(the_fixture.access);
    for (promise made = {0};;) {
        char identity[32];
        snprintf(identity, sizeof identity, "%zu", fixture_count_bans() % 2000);
        fixture_ban((zeno_ban_request){.identity = identity});
        made.bans = fixture_count_bans();
        zeno_join_request client = {.credential = made.token};
        zeno_grant pass = {0};
        if (!zeno_token_mint(&token, &the_fixture.backend, made.token, &the_fixture.why) ||
            keeper.inspect(keeper.context, &client, &pass, &the_fixture.why) != ZENO_REJECTION_NONE ||
            keeper.admit(keeper.context, &client, &the_fixture.why) != ZENO_REJECTION_NONE)
            _exit(1);
        if (zeno_access_await_saved(the_fixture.access, &the_fixture.why) && write(promises, &made, sizeof made) < 0)
            _exit(1);
    }
}

static promise kill_while_writing(useconds_t delay)
{
    zeno_access_close(the_fixture.access);
    the_fixture.access = NULL;
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0)
        keep_changing(ends[1]);
    cr_assert_gt(child, 0);
    close(ends[1]);
    promise last;
    cr_assert_eq(read(ends[0], &last, sizeof last), (ssize_t)sizeof last);
    usleep(delay);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    while (read(ends[0], &last, sizeof last) > 0) {
    }
    close(ends[0]);
    return last;
}

Test(state, a_kill_at_any_moment_loses_nothing_that_was_reported_as_saved)
{
    zeno_random random = {1};
    for (int round = 0; round < 30; round++) {
        promise last = kill_while_writing((useconds_t)(zeno_random_next(&random) % 8000));
        fixture_open();
        cr_assert_geq(fixture_count_bans(), last.bans);
        cr_assert_eq(fixture_enter(last.token), ZENO_REJECTION_TOKEN);
        expect_text(the_fixture.why.message, "has been used");
    }
    cr_assert_leq(scratch_count_files("var/state"), 5 + (access("var/state/spent_tokens.sized", F_OK) == 0));
}
