/* The one error convention: a function that can fail returns false or NULL and fills in a zeno_error, whose message
 * says where, what, and what would do. */
#ifndef ZENO_BASE_ERROR_H
#define ZENO_BASE_ERROR_H

#include "base/printf_format.h"

#include <stdbool.h>

typedef struct zeno_error {
    char message[512];
} zeno_error;

/* Sets the message and returns false, so that a caller can `return zeno_fail(...)`. */
ZENO_PRINTF(2, 3) bool zeno_fail(zeno_error *error, const char *format, ...);

/* Puts a place, such as a file's name, and ": " before the message. Returns false. */
ZENO_PRINTF(2, 3) bool zeno_fail_at(zeno_error *error, const char *format, ...);

#endif
