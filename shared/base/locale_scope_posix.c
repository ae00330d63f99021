#include "base/locale_scope.h"

#include <locale.h>
#include <stddef.h>

/* The program's locale while this thread runs Zeno's code, and otherwise NULL, which uselocale takes as no change. */
static _Thread_local locale_t host;

zeno_locale_scope zeno_locale_enter_c(void)
{
    locale_t created = newlocale(LC_ALL_MASK, "C", NULL);
    zeno_locale_scope scope = {.outer = uselocale(created), .outer_host = host, .created = created};
    if (host == NULL)
        host = scope.outer;
    return scope;
}

zeno_locale_scope zeno_locale_enter_host(void)
{
    zeno_locale_scope scope = {.outer = uselocale(host), .outer_host = host};
    host = NULL;
    return scope;
}

void zeno_locale_leave(const zeno_locale_scope *scope)
{
    uselocale(scope->outer);
    host = scope->outer_host;
    if (scope->created != NULL)
        freelocale(scope->created);
}
