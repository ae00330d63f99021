#include "base/random.h"
#include "base/text.h"
#include "formats/scratch.h"
#include "map/map_file.h"
#include "scenario/scenario.h"
#include "settings/settings.h"

#include <stdlib.h>
#include <unistd.h>

SCRATCH_SUITE(json);

static zeno_error error;

Test(json, files_as_people_save_them_read_like_clean_ones)
{
    static const char *const forms[] = {
        "\xEF\xBB\xBF{'name': 'a//b', 'port': 9}",
        "{\r\n\t'name': 'a//b', // why\r\n\t'port': 9\r\n}\r\n",
        "// old line ends\r{'name': 'a//b',\r'port': 9}",
        "/* one\n two */ {'name': 'a\\/\\u002fb', 'port': 9.0, /* last */ } // end",
        "{'$schema': 'schema.json', 'name': 'a//b', 'port': 0.9e1,}",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        zeno_settings settings = zeno_settings_default();
        cr_assert(zeno_settings_read_file(&settings, scratch_json("a.json", forms[i]), &error), "%s", error.message);
        cr_expect_str_eq(settings.name, "a//b");
        cr_expect_eq(settings.port, 9);
    }
}

Test(json, utf16_is_converted_in_either_order_with_or_without_a_mark)
{
    static const uint16_t text[] = u"\uFEFF{\"name\": \"caf\u00E9 \U0001F3F9\"}";
    for (size_t form = 0; form < 4; form++) {
        uint8_t bytes[sizeof text];
        size_t size = 0;
        for (const uint16_t *unit = text + form / 2; *unit; unit++, size += 2) {
            bytes[size + form % 2] = (uint8_t)*unit;
            bytes[size + 1 - form % 2] = (uint8_t)(*unit >> 8);
        }
        zeno_settings settings = zeno_settings_default();
        cr_assert(zeno_settings_read_file(&settings, scratch_bytes("a.json", bytes, size), &error));
        cr_expect_str_eq(settings.name, "caf\u00E9 \U0001F3F9");
    }
}

Test(json, utf16_with_half_a_character_is_refused)
{
    static const char unpaired[] = "\xFF\xFE{\0\x3C\xD8}\0";
    for (size_t size = 5; size < sizeof unpaired; size++) {
        zeno_settings settings = zeno_settings_default();
        cr_expect_not(zeno_settings_read_file(&settings, scratch_bytes("a.json", unpaired, size), &error));
        expect_message(error, "a.json:1: the file looks like UTF-16 but holds half a character");
    }
}

Test(json, a_mistake_is_named_with_its_line)
{
    static const mistake mistakes[] = {
        {"", "a.json:1: the text ends where a JSON value should be"},
        {"[]", "a.json:1: the file is a list of 0; it must be an object"},
        {"{'port': 1}\n{}", "a.json:2: found {"},
        {"{'port': 1,\r\n\r\n'port': 2}", "a.json:3: port is given twice"},
        {"{'port': 1\n'bots': 2}", "a.json:2: found \"bots\" where a comma or } should be"},
        {"{port: 1}", "found port where a key in double quotes should be"},
        {"{'port': 01}", "found 01 where a JSON value"},
        {"{,}", "where a key in double quotes"},
        {"{'port': 1e999}", "port is inf; it must be from 0 to 65535"},
        {"{'port': 1.5}", "port is 1.5; it must be a whole number from 0 to 65535"},
        {"{'port': '80'}", "port is the text \"80\"; it must be a whole number"},
        {"{'Port': 80}", "Port is not a known key; did you mean port?"},
        {"{'name': 'a\nb'}", "a.json:1: text in quotes is not closed"},
        {"{'name': 'a\\u0000b'}", "may not hold \\u0000"},
        {"{'name': 'a\\u12'}", "bad escape"},
        {"{'name': '\\ud800'}", "half of a surrogate pair"},
        {"{'name': 'caf\xE9'}", "name is the text \"caf?\"; it must be UTF-8 text"},
        {"{'\\u001b[2J': 1}", "a.json:1: ?[2J is not a known key"},
        {"{}\n/* open", "a.json:2: this comment is never closed"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested more than 32 deep"},
        {"{'name': 'x\\':{[', /* \n */ 'rules': {'time': {},\n'movement':\n{'max_slope': 80}}}",
         "a.json:4: rules.movement.max_slope is 80; it must be from 1 to 75"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        zeno_settings settings = zeno_settings_default();
        cr_expect_not(zeno_settings_read_file(&settings, scratch_json("a.json", mistakes[i].json), &error));
        expect_message(error, mistakes[i].message);
    }
}

Test(json, a_file_that_cannot_be_read_says_why)
{
    static const char *const cases[][2] = {
        {"absent.json", "absent.json: cannot open it: No such file"},
        {".", "Is a directory"},
        {"large.json", "large.json: the file is too large; the most is 1 MiB"},
        {"/dev/zero", "the file is too large"},
    };
    cr_assert_eq(truncate(scratch_json("large.json", "{}"), ZENO_CONFIG_MOST_BYTES + 1), 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        zeno_settings settings = zeno_settings_default();
        cr_expect_not(zeno_settings_read_file(&settings, cases[i][0], &error));
        expect_message(error, cases[i][1]);
    }
}

Test(json, every_truncation_of_a_map_is_refused)
{
    char *text = read_text(SCENARIO_FOLDER "/maps/yard.json");
    for (size_t size = 0; text + size <= strrchr(text, '}'); size++) {
        cr_assert_null(zeno_map_load(scratch_bytes("a.json", text, size), &error));
        expect_message(error, "a.json:");
    }
    free(text);
}

Test(json, a_corrupted_scenario_runs_or_is_refused_in_plain_words)
{
    static const char replacements[] = "0123456789-e.,:\"[]{}/*\\ \n\xFF";
    char *text = read_text(SCENARIO_FOLDER "/stairs.json");
    uint32_t size = (uint32_t)strlen(text);
    zeno_random random = {1};
    int refused = 0;
    const int rounds = 600;
    for (int round = 0; round < rounds; round++) {
        char *place = text + zeno_random_below(&random, size);
        char original = *place;
        *place = replacements[zeno_random_below(&random, sizeof replacements)];
        zeno_scenario *scenario = zeno_scenario_load(scratch_bytes("a.json", text, size), ZENO_SIMD_BEST, &error);
        *place = original;
        if (scenario) {
            cr_assert(zeno_scenario_step(scenario));
        } else {
            refused++;
            expect_message(error, "a.json:");
            cr_assert(zeno_text_is_plain(error.message, strlen(error.message)));
        }
        zeno_scenario_destroy(scenario);
    }
    cr_expect(refused > 0 && refused < rounds);
    free(text);
}
