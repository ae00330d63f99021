#include "json/json_text.h"

#include <ctype.h>
#include <string.h>

#define SPACES " \t\r\n"
#define DIGITS "0123456789"

/* cJSON reads no more of a number than this. */
enum {
    MOST_NUMBER_LENGTH = 63
};

typedef struct scanner {
    char *at; /* NUL-terminated */
    const char *end;
    size_t value_count;
    zeno_error *error;
} scanner;

static bool expected(scanner *in, const char *what)
{
    if (in->at == in->end)
        return zeno_fail(in->error, "the text ends where %s should be", what);
    if (*in->at == '\0')
        return zeno_fail(in->error, "found a zero byte; the file must be UTF-8 or UTF-16 text");
    size_t length = 1 + strcspn(in->at + 1, SPACES ",:]}");
    return zeno_fail(in->error, "found %.*s where %s should be", (int)(length < 24 ? length : 24), in->at, what);
}

static bool skip_space(scanner *in)
{
    for (in->at += strspn(in->at, SPACES); in->at[0] == '/'; in->at += strspn(in->at, SPACES)) {
        const char *end = NULL;
        if (in->at[1] == '/')
            end = in->at + strcspn(in->at, "\r\n");
        else if (in->at[1] != '*')
            break;
        else if ((end = strstr(in->at + 2, "*/")) != NULL)
            end += 2;
        else
            return zeno_fail(in->error, "this comment is never closed with */");
        for (; in->at < end; in->at++)
            if (*in->at != '\r' && *in->at != '\n')
                *in->at = ' ';
    }
    return true;
}

static bool is_escape(const char *text)
{
    if (text[0] != 'u')
        return text[0] != '\0' && strchr("\"\\/bfnrt", text[0]) != NULL;
    for (int i = 1; i <= 4; i++)
        if (!isxdigit((unsigned char)text[i]))
            return false;
    return true;
}

static bool scan_string(scanner *in)
{
    for (in->at++; *in->at != '"'; in->at++) {
        if (*in->at == '\0' || *in->at == '\r' || *in->at == '\n')
            return zeno_fail(in->error, "text in quotes is not closed on its line");
        if (*in->at == '\\' && strncmp(in->at + 1, "u0000", 5) == 0)
            return zeno_fail(in->error, "text in quotes may not hold \\u0000");
        if (*in->at == '\\' && !is_escape(++in->at))
            return zeno_fail(in->error, "text in quotes has a bad escape; a backslash itself is written \\\\");
    }
    in->at++;
    return true;
}

/* 0 unless the text starts with a number as JSON spells them. */
static size_t number_length(const char *text)
{
    const char *at = text + (*text == '-');
    size_t digits = strspn(at, DIGITS);
    if (digits == 0 || (digits > 1 && *at == '0'))
        return 0;
    at += digits;
    if (*at == '.' && isdigit((unsigned char)at[1]))
        at += 1 + strspn(at + 1, DIGITS);
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        if (isdigit((unsigned char)*exponent))
            at = exponent + strspn(exponent, DIGITS);
    }
    return (size_t)(at - text);
}

static bool scan_word(scanner *in)
{
    static const char *const words[] = {"true", "false", "null"};
    size_t length = number_length(in->at);
    for (size_t i = 0; i < sizeof words / sizeof words[0] && length == 0; i++)
        if (strncmp(in->at, words[i], strlen(words[i])) == 0)
            length = strlen(words[i]);
    if (length == 0 || isalnum((unsigned char)in->at[length]) || in->at[length] == '.')
        return expected(in, "a JSON value");
    if (length > MOST_NUMBER_LENGTH)
        return zeno_fail(in->error, "a number has %zu characters; the most is %d", length, MOST_NUMBER_LENGTH);
    in->at += length;
    return true;
}

static bool scan_key(scanner *in, size_t keys_before)
{
    if (*in->at != '"')
        return expected(in, "a key in double quotes");
    if (keys_before == ZENO_JSON_MOST_KEYS)
        return zeno_fail(in->error, "an object has more than %d keys", ZENO_JSON_MOST_KEYS);
    if (!scan_string(in) || !skip_space(in))
        return false;
    if (*in->at != ':')
        return expected(in, "a colon");
    in->at++;
    return true;
}

static bool scan_value(scanner *in, int depth);

static bool scan_members(scanner *in, char closer, int depth)
{
    if (depth == ZENO_JSON_MOST_DEPTH)
        return zeno_fail(in->error, "lists and objects are nested more than %d deep", ZENO_JSON_MOST_DEPTH);
    in->at++;
    if (!skip_space(in))
        return false;
    for (size_t count = 0; *in->at != closer; count++) {
        if ((closer == '}' && !scan_key(in, count)) || !scan_value(in, depth + 1))
            return false;
        if (*in->at == closer)
            break;
        if (*in->at != ',')
            return expected(in, closer == '}' ? "a comma or }" : "a comma or ]");
        char *comma = in->at++;
        if (!skip_space(in))
            return false;
        if (*in->at == closer)
            *comma = ' ';
    }
    in->at++;
    return true;
}

static bool scan_value(scanner *in, int depth)
{
    if (!skip_space(in))
        return false;
    if (++in->value_count > ZENO_JSON_MOST_VALUES)
        return zeno_fail(in->error, "the file holds more than %d values", ZENO_JSON_MOST_VALUES);
    if (*in->at == '{' || *in->at == '[')
        return scan_members(in, *in->at == '{' ? '}' : ']', depth) && skip_space(in);
    return (*in->at == '"' ? scan_string(in) : scan_word(in)) && skip_space(in);
}

bool zeno_json_text_clean(zeno_file *text, size_t *fault, zeno_error *error)
{
    scanner in = {.at = text->bytes, .end = text->bytes + text->size, .error = error};
    bool clean = scan_value(&in, 0) && (in.at == in.end || expected(&in, "the end of the text"));
    *fault = (size_t)(in.at - text->bytes);
    return clean;
}

static const char *token_end(const char *token)
{
    if (*token != '"')
        return token + (*token == '{' || *token == '[' ? 1 : strcspn(token, SPACES ",]}"));
    const char *at = token + 1;
    while (*at != '"')
        at += *at == '\\' ? 2 : 1;
    return at + 1;
}

size_t zeno_json_text_find(const zeno_file *text, size_t ordinal)
{
    const char *at = text->bytes;
    for (size_t passed = 0;; passed++) {
        at += strspn(at, SPACES ",]}");
        if (passed == ordinal || *at == '\0')
            return (size_t)(at - text->bytes);
        at = token_end(at);
        at += strspn(at, SPACES);
        if (*at == ':')
            at = token_end(at + 1 + strspn(at + 1, SPACES));
    }
}

size_t zeno_json_text_line(const zeno_file *text, size_t offset)
{
    size_t line = 1;
    for (const char *at = text->bytes; at < text->bytes + offset; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
}
