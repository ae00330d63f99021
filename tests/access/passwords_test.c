#include "access/door.h"

TestSuite(passwords, .init = door_prepare, .fini = door_remove);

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
    the_door.environment[0] = "ZENO_PASSWORD=";
    door_open();
    cr_assert_eq(zeno_access_admission(the_door.access), ZENO_ADMISSION_OPEN);
    cr_assert_eq(door_enter(""), ZENO_REJECTION_NONE);
    cr_assert_not(the_door.pass.may_tune);
    cr_assert_eq(door_enter_with_password(""), ZENO_REJECTION_NONE);
    cr_assert_not(the_door.pass.may_tune);
}

Test(passwords, only_the_proof_for_this_server_gets_in)
{
    the_door.environment[0] = "ZENO_PASSWORD=sesame\n";
    door_open();
    cr_assert_eq(door_enter_with_password("sesame"), ZENO_REJECTION_NONE);
    cr_assert_not(the_door.pass.may_tune);
    cr_assert_eq(door_enter(""), ZENO_REJECTION_PASSWORD);
    expect_text(the_door.why.message, "needs a password");
    cr_assert_eq(door_enter_with_password("sesam"), ZENO_REJECTION_PASSWORD);
    expect_text(the_door.why.message, "is wrong");
    cr_assert_eq(door_enter("sesame"), ZENO_REJECTION_PASSWORD);

    char shown_elsewhere[ZENO_PASSWORD_PROOF_CAPACITY];
    zeno_password_prove("sesame", &the_door.backend.public_key, shown_elsewhere);
    cr_assert_eq(door_enter(shown_elsewhere), ZENO_REJECTION_PASSWORD);
}

Test(passwords, the_tuning_password_gets_into_every_kind_of_server)
{
    scratch_write("tuning", "wrench");
    door_set("tuning_password_file", "tuning");
    char keys[128];
    snprintf(keys, sizeof keys, "ZENO_TOKEN_KEYS=%s", scratch_read("keys"));
    char *const kinds[] = {NULL, "ZENO_PASSWORD=sesame", keys};
    for (size_t i = 0; i < 3; i++) {
        the_door.environment[0] = kinds[i];
        door_open();
        cr_assert_eq(zeno_access_admission(the_door.access), i);
        cr_assert_eq(door_enter_with_password("wrench"), ZENO_REJECTION_NONE);
        cr_assert(the_door.pass.may_tune);
        cr_assert_eq(door_enter_with_password("wrenc") == ZENO_REJECTION_NONE, i == ZENO_ADMISSION_OPEN);
        cr_assert_not(the_door.pass.may_tune);
    }
}

Test(passwords, a_file_reads_the_same_however_it_was_saved_and_wins_over_the_variable)
{
    static const char *const files[] = {"open sesame", "open sesame\n", "\xEF\xBB\xBFopen sesame \r\n\r\n",
                                        "\n  open sesame"};
    the_door.environment[0] = "ZENO_PASSWORD=other";
    door_set("password_file", "password");
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        scratch_write("password", files[i]);
        door_open();
        cr_assert_eq(door_enter_with_password("open sesame"), ZENO_REJECTION_NONE, "%zu", i);
        cr_assert_eq(door_enter_with_password("other"), ZENO_REJECTION_PASSWORD);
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
    door_set("password_file", "password");
    cr_assert_not(door_try_to_open());
    expect_text(the_door.why.message, "password: cannot open it");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scratch_write("password", cases[i][0]);
        cr_assert_not(door_try_to_open());
        expect_text(the_door.why.message, cases[i][1]);
        cr_assert_null(strstr(the_door.why.message, "sesame"));
    }
}

Test(passwords, secrets_that_do_not_go_together_are_refused)
{
    the_door.environment[0] = "ZENO_PASSWORD=sesame";
    the_door.environment[1] = "ZENO_TUNING_PASSWORD=sesame";
    cr_assert_not(zeno_access_check(&the_door.settings, the_door.environment, &the_door.why));
    expect_text(the_door.why.message, "make them differ");
    the_door.environment[1] = NULL;
    door_set("token_keys_file", "keys");
    cr_assert_not(door_try_to_open());
    expect_text(the_door.why.message, "choose one");
}

Test(passwords, a_reload_takes_a_new_one_and_a_failed_reload_leaves_the_door_shut)
{
    scratch_write("password", "first");
    door_set("password_file", "password");
    door_open();
    scratch_write("password", "second");
    cr_assert(zeno_access_reload(the_door.access, &the_door.settings, &the_door.why));
    scratch_write("password", "");
    cr_assert_not(zeno_access_reload(the_door.access, &the_door.settings, &the_door.why));
    cr_assert_eq(door_enter_with_password("first"), ZENO_REJECTION_PASSWORD);
    cr_assert_eq(door_enter(""), ZENO_REJECTION_PASSWORD);
    cr_assert_eq(door_enter_with_password("second"), ZENO_REJECTION_NONE);
}
