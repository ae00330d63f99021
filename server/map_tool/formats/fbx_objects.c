#include "map_tool/formats/fbx_objects.h"

#include <stdint.h>
#include <string.h>

enum {
    VERSION_OFFSET = 23,
    HEADER_SIZE = 27,
    FIRST_WIDE_VERSION = 7500,
};

#define CUT_SHORT "the model is corrupt or cut short: "

typedef struct scanner {
    const zeno_file *file;
    zeno_fbx_visitor *visitor;
    void *context;
    zeno_error *error;
} scanner;

bool zeno_fbx_is_binary(const zeno_file *file)
{
    return strncmp(file->bytes, "Kaydara FBX Binary", 18) == 0;
}

bool zeno_fbx_span_is(zeno_fbx_span span, const char *text)
{
    return span.size == strlen(text) && (span.size == 0 || memcmp(span.start, text, span.size) == 0);
}

static size_t number_at(const char *bytes, size_t size)
{
    uint64_t number = 0;
    memcpy(&number, bytes, size);
    return number;
}

/* Leaves the span empty if no string is there. */
static zeno_fbx_span take_binary_string(char **at, const char *end)
{
    if (end - *at < 5 || **at != 'S' || number_at(*at + 1, 4) > (size_t)(end - *at - 5))
        return (zeno_fbx_span){*at, 0};
    zeno_fbx_span text = {*at + 5, number_at(*at + 1, 4)};
    *at = text.start + text.size;
    return text;
}

static bool visit_record(const scanner *state, zeno_fbx_span type, zeno_fbx_span whole)
{
    char *at = type.start + type.size;
    const char *end = whole.start + whole.size;
    if (end - at >= 9 && *at == 'L')
        at += 9;
    zeno_fbx_object object = {.type = type, .name = take_binary_string(&at, end), .whole = whole};
    object.name.size = strnlen(object.name.start, object.name.size); /* The type follows a NUL. */
    object.class = take_binary_string(&at, end);
    return state->visitor(state->context, &object, state->error);
}

/* A record is where it ends, the number and size of its values, its name, its values, and the records in it. */
static bool scan_records(const scanner *state, size_t at, size_t end, bool in_objects)
{
    char *bytes = state->file->bytes;
    size_t word = number_at(bytes + VERSION_OFFSET, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    while (at + 3 * word < end && number_at(bytes + at, word) != 0) {
        size_t next = number_at(bytes + at, word);
        zeno_fbx_span name = {bytes + at + 3 * word + 1, number_at(bytes + at + 3 * word, 1)};
        size_t values = at + 3 * word + 1 + name.size;
        if (next < values || next > end)
            return zeno_fail(state->error, CUT_SHORT "the record at byte %zu does not fit", at);
        if (in_objects ? !visit_record(state, name, (zeno_fbx_span){bytes + at, next - at})
                       : zeno_fbx_span_is(name, "Objects") && !scan_records(state, values, next, true))
            return false;
        at = next;
    }
    return true;
}

/* Takes a brace, a string with its quotes, or a word, which keeps its colon if it is a key. Empty at the end. */
static zeno_fbx_span take_token(char **at, size_t *line)
{
    for (; **at != '\0' && strchr(" \t\r\n,;", **at); *at += **at == ';' ? strcspn(*at, "\r\n") : 1)
        *line += **at == '\n';
    char *start = *at;
    size_t size = *start == '"' ? 1 + strcspn(start + 1, "\"") : strcspn(start, " \t\r\n,;:{}\"");
    size += start[size] != '\0' && (size == 0 || *start == '"' || start[size] == ':');
    *at += size;
    return (zeno_fbx_span){start, size};
}

static zeno_fbx_span without_type(zeno_fbx_span name)
{
    char *colons = memmem(name.start, name.size, "::", 2);
    return colons ? (zeno_fbx_span){colons + 2, name.size - (size_t)(colons + 2 - name.start)} : name;
}

static bool scan_text(const scanner *state)
{
    char *at = state->file->bytes;
    size_t line = 1;
    long depth = 0;
    bool in_objects = false;
    zeno_fbx_object object = {0};
    for (zeno_fbx_span token = take_token(&at, &line); token.size > 0; token = take_token(&at, &line)) {
        bool is_key = *token.start != '"' && token.start[token.size - 1] == ':';
        depth += (*token.start == '{') - (*token.start == '}');
        if (object.line > 0 && (depth == 0 || (depth == 1 && is_key))) {
            object.whole = (zeno_fbx_span){object.type.start, (size_t)(token.start - object.type.start)};
            if (!state->visitor(state->context, &object, state->error))
                return false;
            object.line = 0;
        }
        zeno_fbx_span none = {token.start, 0};
        if (depth == 0 && is_key) {
            in_objects = zeno_fbx_span_is(token, "Objects:");
        } else if (depth == 1 && is_key && in_objects) {
            object = (zeno_fbx_object){{token.start, token.size - 1}, none, none, .line = line};
        } else if (depth == 1 && object.line > 0 && *token.start == '"' && token.size >= 2) {
            zeno_fbx_span text = {token.start + 1, token.size - 2};
            if (object.name.start == object.type.start)
                object.name = without_type(text);
            else
                object.class = text;
        }
    }
    return depth <= 0 || zeno_fail(state->error, CUT_SHORT "it ends at line %zu, before a closing brace", line);
}

bool zeno_fbx_visit_objects(const zeno_file *file, zeno_fbx_visitor *visitor, void *context, zeno_error *error)
{
    scanner state = {file, visitor, context, error};
    if (!zeno_fbx_is_binary(file))
        return scan_text(&state);
    return file->size < HEADER_SIZE ? zeno_fail(error, CUT_SHORT "it ends in its header")
                                    : scan_records(&state, HEADER_SIZE, file->size, false);
}
