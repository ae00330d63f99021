/* Passwords, keys and tokens as people keep them: in a file or a variable, a line each, with or without a byte order
 * mark, blank lines and blanks around a line. No message quotes the text. */
#ifndef ZENO_SETTINGS_SECRET_TEXT_H
#define ZENO_SETTINGS_SECRET_TEXT_H

#include "base/file.h"

typedef struct zeno_secret_text {
    const char *source; /* the path or the variable's name; NULL if neither was given */
    zeno_file file;
    size_t offset;
    size_t line_number; /* of the line last taken */
} zeno_secret_text;

/* Reads the file if `path` is neither NULL nor empty, or else the variable if it is set and not empty. `variable` and
 * `environment` may be NULL. Close the text whether or not this succeeds. */
bool zeno_secret_text_open(zeno_secret_text *text, const char *path, const char *variable, char *const *environment,
                           zeno_error *error);

/* The next line that is not blank, or NULL. It lives until the text is closed. */
const char *zeno_secret_text_next(zeno_secret_text *text);

/* Wipes it. */
void zeno_secret_text_close(zeno_secret_text *text);

/* For a secret of one line of plain text. It is left empty if there is no source; an empty file is an error. */
bool zeno_secret_read(const char *path, const char *variable, char *const *environment, char *secret, size_t capacity,
                      zeno_error *error);

#endif
