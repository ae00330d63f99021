#include "access/fixture.h"
#include "access/spent_tokens.h"
#include "base/random.h"

#define HEADER "{\"alg\":\"EdDSA\"}"
#define CLAIMS(rest) "{\"aud\":\"$\"," rest "}"
#define GOOD "\"sub\":\"ada\",\"exp\":1800000060"

static void open_for_tokens(void)
{
    fixture_prepare();
    fixture_set("token_keys_file", "keys");
    fixture_open();
}

TestSuite(tokens, .init = open_for_tokens, .fini = fixture_remove);

static void expect_refused(const char *token, const char *reason)
{
    cr_expect_eq(fixture_enter(token), ZENO_REJECTION_TOKEN, "%s", reason);
    expect_text(the_fixture.why.message, reason);
}

Test(tokens, a_token_gets_in_once)
{
    const char *token = fixture_mint("ada", 60);
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_NONE);
    cr_assert_str_eq(the_fixture.pass.identity, "ada");
    cr_assert_not(the_fixture.pass.may_tune);
    expect_refused(token, "has been used");
    cr_assert_eq(fixture_enter(fixture_mint("ada", 60)), ZENO_REJECTION_NONE);
    expect_refused("", "needs a connect token");
}

Test(tokens, one_that_found_no_room_is_not_spent_and_one_that_resumes_needs_none)
{
    zeno_authorizer keeper = zeno_access_authorizer(the_fixture.access);
    zeno_join_request client = {.credential = fixture_mint("ada", 60)};
    cr_assert_eq(keeper.inspect(keeper.context, &client, &the_fixture.pass, &the_fixture.why), ZENO_REJECTION_NONE);
    cr_assert_eq(fixture_enter(client.credential), ZENO_REJECTION_NONE);

    the_fixture.now += 3600;
    client.is_resuming = true;
    cr_assert_eq(keeper.inspect(keeper.context, &client, &the_fixture.pass, &the_fixture.why), ZENO_REJECTION_NONE);
    cr_assert(fixture_ban((zeno_ban_request){.identity = "ada"}));
    cr_assert_eq(keeper.inspect(keeper.context, &client, &the_fixture.pass, &the_fixture.why), ZENO_REJECTION_BANNED);
}

Test(tokens, it_is_good_until_the_second_that_it_expires)
{
    const char *token = fixture_mint("ada", 60);
    the_fixture.now += 60;
    expect_refused(token, "expired 0 s ago");
    the_fixture.now -= 1;
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_NONE);
    cr_assert_eq(fixture_enter(fixture_mint("ada", 24 * 3600)), ZENO_REJECTION_NONE);
    expect_refused(fixture_mint("ada", 25 * 3600), "at most 24 hours");
}

Test(tokens, it_is_bound_to_its_server_and_its_signer)
{
    const char *token = fixture_mint("ada", 60);
    fixture_open();
    expect_refused(token, "for another server");
    zeno_key_pair_make(&the_fixture.backend);
    expect_refused(fixture_mint("ada", 60), "not signed by a key that is trusted");
}

Test(tokens, no_change_of_one_bit_and_no_cut_gets_in)
{
    char token[ZENO_CREDENTIAL_CAPACITY];
    do {
        snprintf(token, sizeof token, "%s", fixture_mint("ada", 60));
    } while (strchr(strrchr(token, '.'), '_') == NULL); /* the letter that has had other spellings */
    for (size_t at = 0; token[at] != '\0'; at++) {
        char kept = token[at];
        for (int bit = 0; bit <= 8; bit++) {
            token[at] = (char)(bit < 8 ? kept ^ 1 << bit : 0);
            cr_assert_eq(fixture_enter(token), ZENO_REJECTION_TOKEN, "byte %zu, bit %d", at, bit);
        }
        token[at] = kept;
    }
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_NONE);
}

Test(tokens, claims_are_read_as_any_library_writes_them)
{
    const char *token =
        fixture_sign("{\"kid\": \"1\", \"typ\": \"JWT\", \"alg\": \"EdDSA\"}",
                     "{\"name\": \"Zo\\u00eb \\\"aud\\\": \\n and a name that is too long\", \"iss\": \"aud\","
                     "\n \"aud\" : [ \"$\" ], \"exp\": 1.80000006e9, \"nbf\": 1800000060,"
                     " \"sub\": \"a\\/b\", \"may_tune\": true, \"more\": {\"level\": 3}}");
    cr_assert_eq(fixture_enter(token), ZENO_REJECTION_NONE, "%s", the_fixture.why.message);
    cr_assert_str_eq(the_fixture.pass.identity, "a/b");
    cr_assert_str_eq(the_fixture.pass.name, "Zo\xC3\xAB \"aud\": ? and a name that i");
    cr_assert(the_fixture.pass.may_tune);
}

Test(tokens, a_backends_mistake_is_named)
{
    static const char *const cases[][3] = {
        {"{\"alg\":\"none\"}", CLAIMS(GOOD), "header: alg must be"},
        {"{\"alg\":\"EdDSA\",\"crit\":[\"b64\"]}", CLAIMS(GOOD), "crit"},
        {HEADER, "[]", "claims: it must be a JSON object"},
        {HEADER, CLAIMS("\"exp\":1800000060"), "sub must give"},
        {HEADER, CLAIMS("\"sub\":17,\"exp\":1800000060"), "sub is 17; it must be text"},
        {HEADER, CLAIMS("\"sub\":\"a\\nb\",\"exp\":1800000060"), "no control characters"},
        {HEADER, CLAIMS("\"sub\":\"ada\\u0000x\",\"exp\":1800000060"), "claims"},
        {HEADER, CLAIMS("\"sub\":\"ada\""), "exp must give"},
        {HEADER, CLAIMS("\"sub\":\"ada\",\"exp\":1800000060000"), "in seconds since 1970"},
        {HEADER, CLAIMS(GOOD ",\"nbf\":1800000061"), "not good until"},
        {HEADER, CLAIMS(GOOD ",\"may_tune\":\"no\""), "true or false"},
        {HEADER, CLAIMS(GOOD ",\"sub\":\"eve\""), "given twice"},
        {HEADER, "{" GOOD "}", "aud must be"},
        {HEADER, "{\"aud\":[\"$\",\"other\"]," GOOD "}", "aud must be"},
        {HEADER, "{\"\\u0061ud\":\"$\"," GOOD "}", "aud must be"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        expect_refused(fixture_sign(cases[i][0], cases[i][1]), cases[i][2]);
    cr_assert_eq(fixture_enter(fixture_sign(HEADER, CLAIMS(GOOD))), ZENO_REJECTION_NONE);
}

Test(tokens, the_longest_that_can_be_minted_fits_a_hello)
{
    zeno_token token = {.pass.may_tune = true, .server = fixture_key(), .expires_at = the_fixture.now + 60};
    memset(token.pass.identity, '"', sizeof token.pass.identity - 1);
    memset(token.pass.name, '\\', sizeof token.pass.name - 1);
    zeno_session_message hello = {.hello = {ZENO_PROTOCOL_VERSION, ZENO_SIMULATION_VERSION}};
    cr_assert(zeno_token_mint(&token, &the_fixture.backend, hello.hello.credential, &the_fixture.why));
    cr_assert_eq(fixture_enter(hello.hello.credential), ZENO_REJECTION_NONE, "%s", the_fixture.why.message);
    cr_assert_str_eq(the_fixture.pass.identity, token.pass.identity);

    memset(hello.hello.credential, 'x', sizeof hello.hello.credential - 1);
    memset(hello.hello.name, 'x', sizeof hello.hello.name - 1);
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_session_message_write(&hello, bytes, sizeof bytes);
    cr_assert(zeno_session_message_read(&hello, bytes, size));
}

Test(tokens, a_list_of_keys_takes_both_forms_and_names_the_line_of_a_fault)
{
#define PEM(kind)                                                                                                    \
    "-----BEGIN " kind " KEY-----\r\nMCowBQYDK2VwAyEAlLGDJFhYTPbhS/Ae995EFB3FpG3Xvt+CFfbRm/JHL7I=\r\n-----END " kind \
    " KEY-----\r\n"
    char text[512];
    snprintf(text, sizeof text, "# old\r\n" PEM("PUBLIC") "\r\n%s\r\n", scratch_read("keys"));
    scratch_write("keys", text);
    fixture_open();
    cr_assert_eq(fixture_enter(fixture_mint("ada", 60)), ZENO_REJECTION_NONE);

    static const char *const cases[][2] = {
        {"# none", "keys: it holds no key"},
        {"\nabcd", "keys:2: a key must be 64"},
        {"0000000000000000000000000000000000000000000000000000000000000000", "keys:1: these digits are no"},
        {PEM("PRIVATE"), "keys:1: this is a private key"},
        {PEM("PUBLIC") PEM("PUBLIC") PEM("PUBLIC") PEM("PUBLIC") PEM("PUBLIC"), "keys:13: there may be at most 4"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scratch_write("keys", cases[i][0]);
        cr_assert_not(fixture_try_to_open());
        expect_text(the_fixture.why.message, cases[i][1]);
    }
}

static zeno_token_fingerprint draw(zeno_random *random)
{
    uint64_t first = zeno_random_next(random);
    return (zeno_token_fingerprint){{first, zeno_random_next(random)}};
}

Test(tokens, a_full_table_refuses_rather_than_forget_and_has_room_again_once_they_expire)
{
    zeno_spent_tokens *table = zeno_spent_tokens_open(NULL, &the_fixture.why);
    zeno_random random = {1};
    size_t count = 0;
    zeno_token_fingerprint last = draw(&random);
    for (; zeno_spent_tokens_add(table, last, FIXTURE_START_TIME + 60, FIXTURE_START_TIME); last = draw(&random))
        count++;
    cr_assert_gt(count, 50000);
    cr_assert_not(zeno_spent_tokens_hold(table, last));

    random = (zeno_random){1};
    size_t held = 0;
    for (size_t i = 0; i < count; i++)
        held += zeno_spent_tokens_hold(table, draw(&random));
    cr_assert_eq(held, count);
    cr_assert_not(zeno_spent_tokens_add(table, last, FIXTURE_START_TIME + 999, FIXTURE_START_TIME + 60));
    cr_assert(zeno_spent_tokens_add(table, last, FIXTURE_START_TIME + 999, FIXTURE_START_TIME + 660));
    zeno_spent_tokens_close(table);
}
