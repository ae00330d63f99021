#include "access/fixture.h"

TestSuite(passwords, .init = fixture_prepare, .fini = fixture_remove);

/* The figure is from Python's hashlib, by the recipe in docs/protocol.md. */
Test(passwords, a_proof_is_as_documented)
{
    zeno_public_key key;
    for (size_t i = 0; i < sizeof key.bytes; i++)
        key.bytes[i] = (uint8_t)i;
    char proof[ZENO_PASSWORD_PROOF_CAPACITY];
    zeno_password_prove("sesame", &key, proof);
    cr_assert_str_eq(proof, "9ac1d4a0cfca10bb291722f152b04f19e1380c86543cf7291addaa2d2d55656a");
}

Test(passwords, an_open_server_lets_anybody_in_and_nobody_tune)
{
    the_fixture.environment[0] = "ZENO_PASSWORD=";
    fixture_open();
    cr_assert_eq(zeno_access_admission(the_fixture.access), ZENO_ADMISSION_OPEN);
    cr_assert_eq(fixture_enter(""), ZENO_REJECTION_NONE);
    cr_assert_not(the_fixture.pass.may_tune);
    cr_assert_eq(fixture_enter_with_password(""), ZENO_REJECTION_NONE);
    cr_assert_not(the_fixture.pass.may_tune);
}

Test(passwords, only_the_proof_for_this_server_gets_in)
{
    the_fixture.environment[0] = "ZENO_PASSWORD=sesame\n";
    fixture_open();
    cr_assert_eq(fixture_enter_with_password("sesame"), ZENO_REJECTION_NONE);
    cr_assert_not(the_fixture.pass.may_tune);
    cr_assert_eq(fixture_enter(""), ZENO_REJECTION_PASSWORD);
    expect_text(the_fixture.why.message, "needs a password");
    cr_assert_eq(fixture_enter_with_password("sesam"), ZENO_REJECTION_PASSWORD);
    expect_text(the_fixture.why.message, "is wrong");
    cr_assert_eq(fixture_enter("sesame"), ZENO_REJECTION_PASSWORD);

    char shown_elsewhere[ZENO_PASSWORD_PROOF_CAPACITY];
    zeno_password_prove("sesame", &the_fixture.backend.public_key, shown_elsewhere);
    cr_assert_eq(fixture_enter(shown_elsewhere), ZENO_REJECTION_PASSWORD);
}

Test(passwords, the_tuning_password_gets_into_every_kind_of_server)
{
    scratch_write("tuning", "wrench");
    fixture_set("tuning_password_file", "tuning");
    char keys[128];
    snprintf(keys, sizeof keys, "ZENO_TOKEN_KEYS=%s", scratch_read("keys"));
    char *const kinds[] = {NULL, "ZENO_PASSWORD=sesame", keys};
    for (size_t i = 0; i < 3; i++) {
        the_fixture.environment[0] = kinds[i];
        fixture_open();
        cr_assert_eq(zeno_access_admission(the_fixture.access), i);
        cr_assert_eq(fixture_enter_with_password("wrench"), ZENO_REJECTION_NONE);
        cr_assert(the_fixture.pass.may_tune);
        cr_assert_eq(fixture_enter_with_password("wrenc") == ZENO_REJECTION_NONE, i == ZENO_ADMISSION_OPEN);
        cr_assert_not(the_fixture.pass.may_tune);
    }
}

Test(passwords, a_file_reads_the_same_however_it_was_saved_and_wins_over_the_variable)
{
    static const char *const files[] = {"open sesame", "open sesame\n", "\xEF\xBB\xBFopen sesame \r\n\r\n",
                                        "\n  open sesame"};
    the_fixture.environment[0] = "ZENO_PASSWORD=other";
    fixture_set("password_file", "password");
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        scratch_write("password", files[i]);
        fixture_open();
        cr_assert_eq(fixture_enter_with_password("open sesame"), ZENO_REJECTION_NONE, "%zu", i);
        cr_assert_eq(fixture_enter_with_password("other"), ZENO_REJECTION_PASSWORD);
    }
}

Test(passwords, a_bad_file_stops_the_start_and_is_not_quoted)
{
    static const char *const cases[][2] = {
        {"", "password: it is empty"},
        {" \r\n", "password: it is empty"},
        {"sesame\n\nsesame", "password:3: there is a second line"},
        {"sesame\x01", "password:1: the secret must be"},
    };
    fixture_set("password_file", "password");
    cr_assert_not(fixture_try_to_open());
    expect_text(the_fixture.why.message, "password: cannot open it");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scratch_write("password", cases[i][0]);
        cr_assert_not(fixture_try_to_open());
        expect_text(the_fixture.why.message, cases[i][1]);
        cr_assert_null(strstr(the_fixture.why.message, "sesame"));
    }
}

Test(passwords, secrets_that_do_not_go_together_are_refused)
{
    the_fixture.environment[0] = "ZENO_PASSWORD=sesame";
    the_fixture.environment[1] = "ZENO_TUNING_PASSWORD=sesame";
    cr_assert_not(zeno_access_check(&the_fixture.settings, the_fixture.environment, &the_fixture.why));
    expect_text(the_fixture.why.message, "make them differ");
    the_fixture.environment[1] = NULL;
    fixture_set("token_keys_file", "keys");
    cr_assert_not(fixture_try_to_open());
    expect_text(the_fixture.why.message, "choose one");
}

Test(passwords, a_reload_takes_a_new_one_and_a_failed_reload_keeps_the_old_one)
{
    scratch_write("password", "first");
    fixture_set("password_file", "password");
    fixture_open();
    scratch_write("password", "second");
    cr_assert(zeno_access_read_secrets(the_fixture.access, &the_fixture.settings, &the_fixture.why));
    zeno_access_use_secrets(the_fixture.access);
    scratch_write("password", "");
    cr_assert_not(zeno_access_read_secrets(the_fixture.access, &the_fixture.settings, &the_fixture.why));
    cr_assert_eq(fixture_enter_with_password("first"), ZENO_REJECTION_PASSWORD);
    cr_assert_eq(fixture_enter(""), ZENO_REJECTION_PASSWORD);
    cr_assert_eq(fixture_enter_with_password("second"), ZENO_REJECTION_NONE);
}
