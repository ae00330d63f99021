#include "end_to_end/process.h"
#include "step/step_loader.h"

#include <math.h>
#include <zeno/client.h>
#include <zeno/mode.h>

static void stand(zeno_step_player *player)
{
    (void)player;
}

static zeno_step good_step(void)
{
    return (zeno_step){ZENO_STEP_VERSION,
                       "a name of exactly 31 bytes, yes",
                       "hash",
                       stand,
                       .shown_vars = 0x8007,
                       .parameters = {{"fuel", 1, 0, 2}, {"a_name_of_23_letters_09", 5, 5, 5}}};
}

#define EXPECT_REFUSED(change, words)                           \
    do {                                                        \
        zeno_step step = good_step();                           \
        zeno_error error = {""};                                \
        step.change;                                            \
        cr_expect_not(zeno_step_check(&step, &error), #change); \
        expect_text(error.message, words);                      \
    } while (false)

Test(step_check, a_step_at_every_limit_passes)
{
    zeno_step step = good_step();
    zeno_error error;
    cr_expect(zeno_step_check(&step, &error), "%s", error.message);
}

Test(step_check, each_fault_is_named)
{
    EXPECT_REFUSED(version = 0, "set it to ZENO_STEP_VERSION");
    EXPECT_REFUSED(version++, "use a newer Zeno");
    EXPECT_REFUSED(name = NULL, "`name` is empty");
    EXPECT_REFUSED(name = "a name of exactly 32 bytes, yes!", "`name` is too long");
    EXPECT_REFUSED(name = "two\nlines", "`name` is not plain");
    EXPECT_REFUSED(source_hash = "", "`source_hash` is empty");
    EXPECT_REFUSED(source_hash = "\xff", "`source_hash` is not plain");
    EXPECT_REFUSED(step = NULL, "function `step` is NULL");
    EXPECT_REFUSED(parameters[1].name = "Fuel", "`parameters[1]` has a bad name");
    EXPECT_REFUSED(parameters[1].name = "a_name_of_24_letters_090", "`parameters[1]` has a bad name");
    EXPECT_REFUSED(parameters[1].name = "fuel", "two parameters named fuel");
    EXPECT_REFUSED(parameters[3].name = "late", "`parameters[2]` has no name");
    EXPECT_REFUSED(parameters[0].least = 3, "fuel ranges from 3 to 2");
    EXPECT_REFUSED(parameters[0].most = INFINITY, "fuel ranges from 0 to inf");
    EXPECT_REFUSED(parameters[0].initial = NAN, "fuel starts at nan");
    EXPECT_REFUSED(shown_vars = 0x1f, "shows 5 vars");
    EXPECT_REFUSED(shown_vars = 1 << 16, "beyond its 16 vars");
    EXPECT_REFUSED(button_names[2] = "\x1b[2J", "`button_names[2]` is not plain");
}

Test(step_check, a_linked_step_is_checked_by_the_client_and_by_the_server)
{
    zeno_step step = good_step();
    step.step = NULL;
    zeno_client_options options = zeno_client_default_options();
    options.server = silent_address();
    zeno_client *client = zeno_client_connect_with_step(&options, &step);
    zeno_client_status status = zeno_client_get_status(client);
    cr_expect_eq(status.end, ZENO_CLIENT_END_BAD_OPTIONS);
    expect_text(status.reason, "function `step` is NULL");
    zeno_client_destroy(client);

    cr_expect_eq(zeno_server_main_with_step(2, (char *[]){"server", "schema", NULL}, NULL, &step), 2);
}

Test(step_check, a_client_loads_a_step_or_says_why_not)
{
    char message[256];
    const zeno_step *step = zeno_step_load(GAME_FOLDER "/step.so", message, sizeof message);
    cr_assert_not_null(step, "%s", message);
    cr_expect_str_eq(step->name, "dash");
    cr_expect_eq(strlen(step->source_hash), 16);
    cr_expect_null(zeno_step_load(GAME_FOLDER "/mode_1.so", message, sizeof message));
    expect_text(message, "mode_1.so: it is a game mode, not a step");
    cr_expect_null(zeno_step_load(NULL, NULL, 0));
}
