/* Files in a temporary folder that is the working directory until the test ends. */
#ifndef ZENO_TESTS_FORMATS_SCRATCH_H
#define ZENO_TESTS_FORMATS_SCRATCH_H

#include "base/error.h"

#include <criterion/criterion.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define SCRATCH_SUITE(name) TestSuite(name, .init = scratch_enter, .fini = scratch_leave)

#define expect_message(error, words) \
    cr_expect(strstr((error).message, words), "expected \"%s\" in \"%s\"", words, (error).message)

typedef struct mistake {
    const char *json;
    const char *message;
} mistake;

void scratch_enter(void);
void scratch_leave(void);

/* Both return the name. */
const char *scratch_bytes(const char *name, const void *bytes, size_t size);

/* Writes ' as ", so that JSON reads well in C. */
const char *scratch_json(const char *name, const char *json);

/* The whole file, for the caller to free. */
char *read_text(const char *path);

#endif
