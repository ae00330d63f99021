/* msvcrt has one locale for all threads, so there is none to switch to. But MinGW's printf and strtod, which are linked
 * in, ask only localeconv for the decimal point, and the linker gives them this one instead. */
#include "base/locale_scope.h"

#include <locale.h>

struct lconv *__wrap_localeconv(void); /* NOLINT(*-reserved-identifier,cert-dcl*): the linker's name */

struct lconv *__wrap_localeconv(void)
{
    static char point[] = ".";
    static char none[] = "";
    static struct lconv numbers = {.decimal_point = point, .thousands_sep = none, .grouping = none};
    return &numbers;
}

zeno_locale_scope zeno_locale_enter_c(void)
{
    return (zeno_locale_scope){0};
}

zeno_locale_scope zeno_locale_enter_host(void)
{
    return (zeno_locale_scope){0};
}

void zeno_locale_leave(const zeno_locale_scope *scope)
{
    (void)scope;
}
