#include "program/scratch_folder.h"
#include "settings/mode_config.h"

#include <criterion/criterion.h>
#include <stdio.h>

static zeno_mode_config *config;
static zeno_error error;

static void close_config(void)
{
    zeno_mode_config_destroy(config);
    scratch_remove();
}

TestSuite(config, .init = scratch_enter, .fini = close_config);

static bool load(const char *text)
{
    zeno_mode_config_destroy(config);
    scratch_write("mode.json", text);
    config = zeno_mode_config_load("mode.json", &error);
    return config != NULL;
}

Test(config, keys_reach_into_objects_and_lists_in_a_file_as_windows_saves_it)
{
    cr_assert(load("\xEF\xBB\xBF{\"$schema\": \"x\", \"size\": 2.5, \"sizes\": [],\r\n"
                   " \"teams\": [{\"name\": \"r\xC3\xB8\x64\"}, {\"open\": true}]}\r\n"));
    cr_assert_eq(zeno_mode_config_number(config, "size", 1, 0, 10), 2.5);
    cr_assert_str_eq(zeno_mode_config_text(config, "teams.0.name", ""), "r\xC3\xB8\x64");
    cr_assert(zeno_mode_config_flag(config, "teams.1.open", false));
    cr_assert_eq(zeno_mode_config_number(config, "siz", 1, 0, 10), 1);
    cr_assert_null(zeno_mode_config_text(config, "teams.2.name", NULL));
    cr_assert(zeno_mode_config_flag(config, "size.x", true));
    cr_assert(zeno_mode_config_check_all_read(config, &error), "%s", error.message);
}

Test(config, the_first_bad_value_is_named_with_its_line_and_gives_the_fallback)
{
    cr_assert(load("{\n\"size\": 11,\n\"open\": \"yes\",\n\"name\": 3}"));
    cr_assert_eq(zeno_mode_config_number(config, "size", 1, 0, 10), 1);
    cr_assert_not(zeno_mode_config_flag(config, "open", false));
    cr_assert_not(zeno_mode_config_check(config, &error));
    cr_assert_str_eq(error.message, "mode.json:2: size is 11; it must be from 0 to 10");

    cr_assert_str_eq(zeno_mode_config_text(config, "name", "none"), "none");
    cr_assert_not(zeno_mode_config_check(config, &error));
    cr_assert_str_eq(error.message, "mode.json:4: name is 3; it must be text, in quotes");
    cr_assert(zeno_mode_config_check(config, &error));
}

Test(config, a_value_that_is_not_read_is_taken_for_a_misspelling)
{
    cr_assert(load("{\"hill\": {\n\"radios\": 3}}"));
    zeno_mode_config_number(config, "hill.radius", 1, 0, 10);
    cr_assert_not(zeno_mode_config_check_all_read(config, &error));
    cr_assert_str_eq(error.message,
                     "mode.json:2: hill.radios is not a key that the game mode reads; did you mean hill.radius?");
}

Test(config, it_must_be_a_json_object)
{
    cr_assert_not(load("[1]"));
    cr_assert_str_eq(error.message, "mode.json:1: the file is a list of 1; it must be an object, in { }");
    cr_assert_not(load(""));
    cr_assert_not(load("{\"a\": 1, \"a\": 2}"));
}

Test(config, a_mode_may_read_1024_keys)
{
    cr_assert(load("{}"));
    for (int count = 1; count <= 1025; count++) {
        char key[16];
        snprintf(key, sizeof key, "key%d", count);
        zeno_mode_config_flag(config, key, false);
        cr_assert_eq(zeno_mode_config_check(config, &error), count <= 1024);
    }
}
