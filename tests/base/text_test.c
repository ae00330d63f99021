#include "base/text.h"

#include <criterion/criterion.h>
#include <string.h>

static bool is_plain(const char *text)
{
    return zeno_text_is_plain(text, strlen(text));
}

Test(text, names_in_any_script_are_plain)
{
    cr_assert(is_plain("Zo\xC3\xAB \xE5\xBC\x93 \xF0\x9F\x8F\xB9 \"<b>%s\\"));
}

Test(text, controls_and_broken_utf8_are_not)
{
    const char *bad[] = {"a\nb",         "\x1B[2J",          "\x7F",     "\xC2\x9B", "\xC0\xAF",     "\xE0\x80\xAF",
                         "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE5\xBC", "\x80",     "\xE2\x80\xA8", "\xFF"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_assert_not(is_plain(bad[i]), "case %zu", i);
    cr_assert_not(zeno_text_is_plain("a\0b", 3));
}

Test(text, a_copy_never_ends_in_half_a_character)
{
    char copy[6];
    zeno_text_copy_plain(copy, sizeof copy, "a\n\xE5\xBC\x93\xE5\xBC\x93");
    cr_assert_str_eq(copy, "a?\xE5\xBC\x93");
    zeno_text_copy_plain(copy, sizeof copy, "abc\xE5\xBC\x93");
    cr_assert_str_eq(copy, "abc");
}
