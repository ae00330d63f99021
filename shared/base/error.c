#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool zeno_fail(zeno_error *error, const char *format, ...)
{
    zeno_error result; /* An argument may be the old message. */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.message, sizeof result.message, format, arguments);
    va_end(arguments);
    *error = result;
    return false;
}

bool zeno_fail_at(zeno_error *error, const char *format, ...)
{
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return zeno_fail(error, "%s: %s", place, error->message);
}
