/* The fixtures of a release, and how today's JSON is compared with what the release printed. */
#ifndef ZENO_TESTS_RELEASE_H
#define ZENO_TESTS_RELEASE_H

#include "admin/host.h"

#include <cjson/cJSON.h>

#define PRINTED(name) scratch_read(RELEASE_FOLDER "/printed/" name)
#define OLD_PROGRAM(name) ("../suites/0.1/" name)
#define OLD_SERVER(name) OLD_PROGRAM(name), "--bind", "127.0.0.1", "--port", "0"

/* Enters a scratch folder that holds a copy of the release's files. Give it to a suite as its `init`. */
void release_enter(void);

/* Takes the next line off `text`, without its newline. Returns false at the end. */
bool next_line(const char **text, char *line, size_t capacity);

/* Today's objects may have more keys than the old ones. */
typedef enum likeness {
    SAME_VALUES, /* numbers agree to a thousandth */
    SAME_TYPES,  /* of a list, only the first item is compared */
} likeness;

/* Compares with the first JSON value in `today`. A failure names `place` and the keys below it. */
void expect_like(const cJSON *old, const char *today, likeness wanted, const char *place);
void expect_like_text(const char *old, const char *today, likeness wanted, const char *place);

#endif
