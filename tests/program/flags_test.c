#include "program/flags.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

typedef struct sample {
    bool quiet;
    const char *name;
    uint32_t count;
    double loss;
    uint32_t behavior;
    zeno_flag_list settings;
    const char *file;
} sample;

static const char *const BEHAVIORS[] = {"idle", "roam", "brawl", NULL};

static const zeno_flag FLAGS[] = {
    {"--quiet", NULL, ZENO_FLAG_SWITCH, offsetof(sample, quiet), .help = "Say less"},
    {"--name", "TEXT", ZENO_FLAG_TEXT, offsetof(sample, name), .help = "A name"},
    {"--count", "N", ZENO_FLAG_WHOLE, offsetof(sample, count), .least = 1, .most = 4000, .help = "How many"},
    {"--loss", "PERCENT", ZENO_FLAG_NUMBER, offsetof(sample, loss), .most = 100, .help = "How much is lost"},
    {"--behavior", "NAME", ZENO_FLAG_CHOICE, offsetof(sample, behavior), .choices = BEHAVIORS, .help = "What to do"},
    {"--set", "KEY=VALUE", ZENO_FLAG_LISTED, offsetof(sample, settings), .help = "Any setting"},
    {"--max-players", "N", ZENO_FLAG_LISTED, offsetof(sample, settings), .help = "One setting"},
};

static sample values;
static zeno_error error;
static zeno_command_line line = {
    .program = "sample",
    .summary = "Does nothing.",
    .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &values}},
    .operand = &values.file,
};

static zeno_flags_outcome parse(char *const *arguments)
{
    int count = 0;
    while (arguments[count] != NULL)
        count++;
    return zeno_flags_parse(&line, count, arguments, &error);
}

#define PARSE(...) parse((char *[]){__VA_ARGS__, NULL})

Test(flags, a_value_follows_a_space_or_an_equals_sign)
{
    cr_assert_eq(PARSE("--quiet", "--name=a=b", "--count", "4000", "--loss=2.5", "--behavior", "brawl"),
                 ZENO_FLAGS_READ);
    cr_assert(values.quiet);
    cr_assert_str_eq(values.name, "a=b");
    cr_assert_eq(values.count, 4000);
    cr_assert_eq(values.loss, 2.5);
    cr_assert_eq(values.behavior, 2);
}

Test(flags, the_last_of_a_repeated_flag_wins_and_the_rest_keep_their_defaults)
{
    values.loss = 7.0;
    cr_assert_eq(PARSE("--count", "3", "--count=5"), ZENO_FLAGS_READ);
    cr_assert_eq(values.count, 5);
    cr_assert_eq(values.loss, 7.0);
}

Test(flags, listed_flags_keep_their_order)
{
    cr_assert_eq(PARSE("--set", "a=1", "--max-players", "8", "--set=b=2"), ZENO_FLAGS_READ);
    cr_assert_eq(values.settings.count, 3);
    cr_assert_str_eq(values.settings.uses[1].flag->name, "--max-players");
    cr_assert_str_eq(values.settings.uses[2].value, "b=2");
}

Test(flags, a_full_list_is_refused)
{
    values.settings.count = ZENO_MOST_LISTED_FLAGS - 1;
    cr_assert_eq(PARSE("--set", "a=1"), ZENO_FLAGS_READ);
    cr_assert_eq(PARSE("--set", "a=1"), ZENO_FLAGS_BAD);
}

Test(flags, each_mistake_is_named_with_what_would_do)
{
    static const struct {
        char *arguments[3];
        const char *message;
    } cases[] = {
        {{"--count", "0"}, "--count is 0; it must be a whole number from 1 to 4000"},
        {{"--count", "4001"}, "--count is 4001; it must be a whole number from 1 to 4000"},
        {{"--count", "1.5"}, "--count is 1.5; it must be a whole number from 1 to 4000"},
        {{"--count", "0x10"}, "--count is 0x10; it must be a whole number from 1 to 4000"},
        {{"--loss", "-1"}, "--loss is -1; it must be a number from 0 to 100"},
        {{"--loss", "nan"}, "--loss is nan; it must be a number from 0 to 100"},
        {{"--loss", "1e999"}, "--loss is 1e999; it must be a number from 0 to 100"},
        {{"--loss", "5%"}, "--loss is 5%; it must be a number from 0 to 100"},
        {{"--behavior", "dance"}, "--behavior is dance; it must be idle, roam or brawl"},
        {{"--name"}, "--name needs a value: --name TEXT"},
        {{"--name="}, "--name needs a value: --name TEXT"},
        {{"--name", "--quiet"}, "--name needs a value: --name TEXT"},
        {{"--quiet=yes"}, "--quiet takes no value"},
        {{"--behaviour=idle"}, "unknown flag --behaviour; did you mean --behavior?"},
        {{"--cuont"}, "unknown flag --cuont; did you mean --count?"},
        {{"-count"}, "unknown flag -count; did you mean --count?"},
        {{"--players"}, "unknown flag --players; did you mean --max-players?"},
        {{"--xylophone"}, "unknown flag --xylophone"},
        {{"stray"}, "unexpected argument \"stray\""},
    };
    for (size_t i = 0; i < ZENO_ROWS(cases); i++) {
        cr_expect_eq(parse(cases[i].arguments), ZENO_FLAGS_BAD, "%s", cases[i].message);
        cr_expect_str_eq(error.message, cases[i].message);
    }
}

Test(flags, help_and_version_are_given_despite_other_mistakes)
{
    cr_assert_eq(PARSE("--nonsense", "--help"), ZENO_FLAGS_WANT_HELP);
    cr_assert_eq(PARSE("--count", "0", "--version"), ZENO_FLAGS_WANT_VERSION);
}

Test(flags, an_operand_is_required_once_and_may_look_like_a_flag_after_two_dashes)
{
    line.operand_name = "FILE";
    cr_assert_eq(PARSE("--quiet"), ZENO_FLAGS_BAD);
    cr_assert_str_eq(error.message, "FILE is missing");
    cr_assert_eq(PARSE("a", "b"), ZENO_FLAGS_BAD);
    cr_assert_eq(PARSE("--", "--help"), ZENO_FLAGS_READ);
    cr_assert_str_eq(values.file, "--help");
}

Test(flags, help_lists_every_flag)
{
    char text[2048] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    zeno_flags_print_help(&line, stream);
    fclose(stream);
    for (size_t i = 0; i < ZENO_ROWS(FLAGS); i++)
        cr_expect(strstr(text, FLAGS[i].name) != NULL && strstr(text, FLAGS[i].help) != NULL, "%s", FLAGS[i].name);
}
