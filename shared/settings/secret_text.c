#include "settings/secret_text.h"

#include "base/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

enum {
    MOST_FILE_BYTES = 32 << 20 /* a token for each of the most bots */
};

static const char *find_variable(const char *name, char *const *environment)
{
    for (; name != NULL && environment != NULL && *environment != NULL; environment++) {
        size_t length = strlen(name);
        if (strncmp(*environment, name, length) == 0 && (*environment)[length] == '=')
            return *environment + length + 1;
    }
    return "";
}

static bool open_file(zeno_secret_text *text, const char *path, zeno_error *error)
{
    text->source = path;
    if (!zeno_file_read(path, MOST_FILE_BYTES, &text->file, error))
        return false;
    if (!zeno_file_convert_to_utf8(&text->file, error))
        return zeno_fail_at(error, "%s", path);
    return strlen(text->file.bytes) == text->file.size || zeno_fail(error, "%s: the file must be text", path);
}

bool zeno_secret_text_open(zeno_secret_text *text, const char *path, const char *variable, char *const *environment,
                           zeno_error *error)
{
    *text = (zeno_secret_text){0};
    if (path != NULL && path[0] != '\0')
        return open_file(text, path, error);
    const char *value = find_variable(variable, environment);
    if (value[0] == '\0')
        return true;
    text->source = variable;
    text->file.bytes = strdup(value);
    if (text->file.bytes == NULL)
        return zeno_fail(error, "out of memory");
    text->file.size = strlen(value);
    return true;
}

const char *zeno_secret_text_next(zeno_secret_text *text)
{
    while (text->offset < text->file.size) {
        char *line = text->file.bytes + text->offset;
        size_t length = strcspn(line, "\n");
        text->offset += length + 1;
        text->line_number++;
        while (length > 0 && strchr(BLANKS, line[length - 1]) != NULL)
            length--;
        line[length] = '\0';
        if (length > 0)
            return line + strspn(line, BLANKS);
    }
    return NULL;
}

void zeno_secret_text_close(zeno_secret_text *text)
{
    if (text->file.bytes != NULL)
        sodium_memzero(text->file.bytes, text->file.size);
    free(text->file.bytes);
    *text = (zeno_secret_text){0};
}

static bool take_only_line(zeno_secret_text *text, char *secret, size_t capacity, zeno_error *error)
{
    const char *line = zeno_secret_text_next(text);
    if (line == NULL)
        return zeno_fail(error, "%s: it is empty; it must hold the secret, on one line", text->source);
    size_t length = strlen(line);
    if (length >= capacity || !zeno_text_is_plain(line, length))
        return zeno_fail(error, "%s:%zu: the secret must be at most %zu bytes of UTF-8, with no control characters",
                         text->source, text->line_number, capacity - 1);
    if (zeno_secret_text_next(text) != NULL)
        return zeno_fail(error, "%s:%zu: there is a second line; it must hold only the secret", text->source,
                         text->line_number);
    memcpy(secret, line, length + 1);
    return true;
}

bool zeno_secret_read(const char *path, const char *variable, char *const *environment, char *secret, size_t capacity,
                      zeno_error *error)
{
    secret[0] = '\0';
    zeno_secret_text text;
    bool read = zeno_secret_text_open(&text, path, variable, environment, error) &&
                (text.source == NULL || take_only_line(&text, secret, capacity, error));
    zeno_secret_text_close(&text);
    return read;
}
