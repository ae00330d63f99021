#include "access/ban_file.h"
#include "access/fixture.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SPENT "state/spent_tokens"

static void open_with_state(void)
{
    fixture_prepare();
    fixture_set("state_dir", "state");
    fixture_set("token_keys_file", "keys");
    fixture_open();
}

TestSuite(damaged_state, .init = open_with_state, .fini = fixture_remove);

static const char *spend_a_token(void)
{
    const char *token = fixture_mint("ada", 60);
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_NONE);
    cr_assert(zeno_access_await_saved(the_fixture.access, &the_fixture.why));
    return token;
}

Test(damaged_state, spent_tokens_cut_anywhere_are_refused_until_the_file_is_deleted)
{
    static const off_t sizes[] = {(2 << 20) - 1, (2 << 20) - 512, 1 << 20, 512, 100, 0};
    spend_a_token();
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        cr_assert_eq(truncate(SPENT, sizes[i]), 0);
        cr_assert_not(fixture_try_to_open());
        expect_text(the_fixture.why.message, SPENT ": the file is cut short");
    }
    unlink(SPENT);
    fixture_open();
    fixture_open();
    spend_a_token();
}

Test(damaged_state, spent_tokens_that_end_with_their_last_entry_as_in_release_0_1_open_whole)
{
    const char *token = spend_a_token();
    off_t size = (off_t)(zeno_token_fingerprint_of(token).words[0] % 4096 + 1) * 512;
    cr_assert(unlink(SPENT ".sized") == 0 && truncate(SPENT, size) == 0);
    fixture_open();
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_TOKEN);
    cr_assert_eq(truncate(SPENT, size - 1), 0);
    cr_assert_not(fixture_try_to_open());
}

Test(damaged_state, a_failure_to_save_a_token_is_logged_with_no_further_join)
{
    zeno_public_key key = fixture_key();
    zeno_access_close(the_fixture.access);
    the_fixture.access = NULL;
    char hex[ZENO_PUBLIC_KEY_TEXT_CAPACITY];
    zeno_public_key_write(&key, hex);
    scratch_write("keys", RUN(0, "zeno-server", "token", "key", "backend.key").data);
    scratch_write(
        "token",
        RUN(0, "zeno-server", "token", "mint", "--key", "backend.key", "--server-key", hex, "--player", "ada").data);

    process_conditions = (start_conditions){.most_file_bytes = 100000};
    process server = LISTENING(SERVER, "--set", "state_dir=state", "--set", "token_keys_file=keys");
    process_conditions = (start_conditions){0};
    RUN(0, CLIENT(server.address), "--token-file", "token", "--duration", "0.1");
    process_await(&server, SPENT ": cannot be written: File too large; until it can be");
    process_stop(&server);
}

Test(damaged_state, ban_ids_start_again_after_the_last_and_skip_those_in_use)
{
    static const char *const files[] = {
        "{\"last_id\": 2000000000, \"bans\": [{\"id\": 1, \"identity\": \"a\"}, {\"identity\": \"b\"}]}",
        "{\"last_id\": 2000000001, \"bans\": [{\"id\": 2000000001, \"identity\": \"a\"}, {\"id\": 2, \"identity\": "
        "\"b\"}]}",
    };
    static const uint32_t next_ids[] = {3, 1};
    for (size_t i = 0; i < 2; i++) {
        scratch_write("state/bans.json", files[i]);
        fixture_open();
        cr_assert_eq(fixture_ban((zeno_ban_request){.identity = "c"}), next_ids[i]);
        fixture_open();
        cr_assert_eq(fixture_count_bans(), 3);
    }
}

Test(damaged_state, the_largest_list_of_bans_reads_back)
{
    static zeno_ban_table table = {UINT32_MAX, ZENO_MOST_BANS, {{0}}};
    for (uint32_t i = 0; i < ZENO_MOST_BANS; i++) {
        table.bans[i] = (zeno_ban){UINT32_MAX - i, .created_at = 1000000000000000, .expires_at = 1000000000000000};
        memset(table.bans[i].identity, '"', ZENO_IDENTITY_CAPACITY - 1);
        memset(table.bans[i].reason, '\\', ZENO_BAN_REASON_CAPACITY - 1);
    }
    cr_assert(zeno_ban_file_write("bans.json", &table, &the_fixture.why));
    cr_assert(zeno_ban_file_read("bans.json", &table, &the_fixture.why), "%s", the_fixture.why.message);
    cr_assert(table.count == ZENO_MOST_BANS && table.bans[0].id == UINT32_MAX);
}

Test(damaged_state, a_ban_with_a_ten_digit_id_can_be_lifted)
{
    cr_assert_eq(mkdir("other", 0700), 0);
    scratch_write("other/bans.json", "{\"bans\": [{\"id\": 2000000000, \"identity\": \"a\"}]}");
    process server = LISTENING(SERVER, "--set", "state_dir=other", "--admin-port", "0");
    const char *address = process_await(&server, "http://127.0.0.1:") + strlen("http://127.0.0.1:");
    char port[8];
    snprintf(port, sizeof port, "%.*s", (int)strcspn(address, "/"), address);
    RUN(0, "zeno-server", "ctl", "--admin-port", port, "--state-dir", "other", "--timeout", "60", "unban",
        "2000000000");
    process_stop(&server);
    cr_expect_null(strstr(scratch_read("other/bans.json"), "identity"));
}
