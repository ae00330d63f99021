#include "access/fixture.h"

static void open_access(void)
{
    fixture_prepare();
    fixture_set("state_dir", "state");
    fixture_open();
}

TestSuite(bans, .init = open_access, .fini = fixture_remove);

static zeno_rejection enter_from(const char *address)
{
    the_fixture.address = address;
    return fixture_enter("");
}

Test(bans, a_range_is_kept_out_to_its_edges_until_the_ban_is_lifted)
{
    uint32_t id = fixture_ban((zeno_ban_request){.address = "192.0.2.130/25", .reason = "flooding %s"});
    cr_assert_eq(enter_from("192.0.2.127"), ZENO_REJECTION_NONE);
    cr_assert_eq(enter_from("192.0.3.0"), ZENO_REJECTION_NONE);
    cr_assert_eq(enter_from("192.0.2.128"), ZENO_REJECTION_BANNED);
    cr_assert_eq(enter_from("192.0.2.255"), ZENO_REJECTION_BANNED);
    cr_assert_str_eq(the_fixture.why.message, "this address is banned: flooding %s");
    cr_assert_not(zeno_access_unban(the_fixture.access, id + 1));
    cr_assert(zeno_access_unban(the_fixture.access, id));
    cr_assert_eq(enter_from("192.0.2.255"), ZENO_REJECTION_NONE);
}

Test(bans, a_ban_expires_and_a_new_one_of_the_same_address_replaces_it)
{
    fixture_ban((zeno_ban_request){.address = "192.0.2.7"});
    uint32_t id = fixture_ban((zeno_ban_request){.address = "192.0.2.7/32", .seconds = 90});
    fixture_ban((zeno_ban_request){.address = "192.0.2.0/24", .seconds = 10});
    cr_assert_eq(fixture_count_bans(), 2);
    cr_assert_eq(fixture_enter(""), ZENO_REJECTION_BANNED);
    expect_text(the_fixture.why.message, "for another 2 min");
    the_fixture.now += 89;
    cr_assert_eq(fixture_enter(""), ZENO_REJECTION_BANNED);
    the_fixture.now += 1;
    cr_assert_eq(fixture_enter(""), ZENO_REJECTION_NONE);
    cr_assert_not(zeno_access_unban(the_fixture.access, id));
    cr_assert_eq(fixture_count_bans(), 0);
}

Test(bans, a_banned_player_is_kept_out_from_anywhere_and_keeps_their_token)
{
    fixture_set("token_keys_file", "keys");
    fixture_open();
    uint32_t id = fixture_ban((zeno_ban_request){.identity = "eve"});
    cr_assert_eq(fixture_enter(fixture_mint("eve2", 60)), ZENO_REJECTION_NONE);
    const char *token = fixture_mint("eve", 60);
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_BANNED);
    cr_assert(zeno_access_unban(the_fixture.access, id));
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_NONE);
}

Test(bans, a_bad_request_bans_nobody)
{
    char long_text[200] = "";
    memset(long_text, 'x', sizeof long_text - 1);
    const zeno_ban_request requests[] = {
        {.address = "", .identity = ""},
        {.address = "192.0.2.7", .identity = "eve"},
        {.address = "192.0.2"},
        {.address = "192.0.2.0/33"},
        {.identity = "eve\n"},
        {.identity = long_text},
        {.identity = "eve", .seconds = -1},
        {.identity = "eve", .seconds = INT64_MAX},
        {.identity = "eve", .reason = "\xFF"},
    };
    for (size_t i = 0; i < sizeof requests / sizeof requests[0]; i++)
        cr_expect_eq(fixture_ban(requests[i]), 0, "%zu", i);
    cr_assert_eq(fixture_count_bans(), 0);
}

Test(bans, the_most_bans_of_the_longest_kind_survive_a_restart_and_one_more_is_refused)
{
    char identity[ZENO_IDENTITY_CAPACITY];
    char reason[ZENO_BAN_REASON_CAPACITY] = "";
    memset(reason, '"', sizeof reason - 1);
    for (int i = 0; i < ZENO_MOST_BANS; i++) {
        snprintf(identity, sizeof identity, "%064d", i);
        cr_assert(fixture_ban((zeno_ban_request){.identity = identity, .reason = reason, .seconds = 1000 + i}));
    }
    fixture_open();
    size_t count;
    const zeno_ban *bans = zeno_access_bans(the_fixture.access, &count);
    cr_assert_eq(count, ZENO_MOST_BANS);
    cr_assert_str_eq(bans[count - 1].identity, identity);
    cr_assert_str_eq(bans[count - 1].reason, reason);
    cr_assert_eq(bans[count - 1].created_at, FIXTURE_START_TIME);
    cr_assert_eq(bans[count - 1].expires_at, FIXTURE_START_TIME + 999 + ZENO_MOST_BANS);

    cr_assert_eq(fixture_ban((zeno_ban_request){.identity = "eve"}), 0);
    expect_text(the_fixture.why.message, "4096 bans");
    cr_assert_eq(fixture_ban((zeno_ban_request){.identity = identity}), ZENO_MOST_BANS + 1);
}

Test(bans, the_file_can_be_written_by_hand_and_a_damaged_one_is_left_alone)
{
    scratch_write("state/bans.json",
                  "{\"bans\": [{\"address\": \"192.0.2.0/24\"}, {\"id\": 5, \"identity\": \"a\"},\r\n"
                  "{\"id\": 5, \"identity\": \"b\"}]}");
    fixture_open();
    cr_assert_eq(fixture_enter(""), ZENO_REJECTION_BANNED);
    cr_assert(zeno_access_unban(the_fixture.access, 5));
    fixture_open();
    cr_assert_eq(fixture_count_bans(), 2);

    static const char damaged[] = "{\"bans\": [\n{\"address\": \"192.0.2\"}]}";
    scratch_write("state/bans.json", damaged);
    cr_assert_not(fixture_try_to_open());
    expect_text(the_fixture.why.message, "state/bans.json:2: bans[0] is wrong");
    cr_assert_str_eq(scratch_read("state/bans.json"), damaged);
}

Test(bans, a_name_is_kept_as_text_beside_bans_that_have_none)
{
    scratch_write("state/bans.json",
                  "{\"last_id\": 1, \"bans\": [\n  {\"id\": 1, \"identity\": \"eve\", \"reason\": \"\", "
                  "\"created_at\": 1798216913, \"expires_at\": 0}\n]}\n");
    fixture_open();
    fixture_ban((zeno_ban_request){.address = "192.0.2.7", .name = "<b>\"Zoë\"\\"});
    zeno_ban_request with_escape = {.address = "192.0.2.8", .name = "\x1b[2J"};
    cr_assert_null(zeno_access_ban(the_fixture.access, &with_escape, &the_fixture.why));
    expect_text(the_fixture.why.message, "a ban's name must be");

    fixture_open();
    size_t count = 0;
    const zeno_ban *bans = zeno_access_bans(the_fixture.access, &count);
    cr_assert_eq(count, 2);
    cr_expect_str_eq(bans[0].identity, "eve");
    cr_expect_str_eq(bans[0].name, "");
    cr_expect_str_eq(bans[1].name, "<b>\"Zoë\"\\");
}
