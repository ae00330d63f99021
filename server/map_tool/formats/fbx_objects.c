#include "map_tool/formats/fbx_objects.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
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
    zeno_fbx_property_visitor *property_visitor;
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

static zeno_fbx_value take_binary_value(char **at, char *end)
{
    static const char types[] = "CYILFD";
    static const size_t sizes[] = {1, 2, 4, 8, 4, 8};
    char *start = *at;
    zeno_fbx_value value = {.text = take_binary_string(at, end), .number = (double)NAN};
    value.is_text = *at != start;
    if (value.is_text)
        return value;
    const char *type = memchr(types, *start, sizeof types - 1);
    *at = end;
    if (!type || sizes[type - types] >= (size_t)(end - start))
        return value;
    union {
        int64_t l;
        int32_t i;
        int16_t y;
        int8_t c;
        float f;
        double d;
    } bits = {0};
    memcpy(&bits, start + 1, sizes[type - types]);
    value.number = (double[]){bits.c, bits.y, bits.i, (double)bits.l, (double)bits.f, bits.d}[type - types];
    *at = start + 1 + sizes[type - types];
    return value;
}

static bool visit_binary_property(const scanner *state, char *at, char *end)
{
    zeno_fbx_property property = {0};
    while (at < end && property.count < ZENO_FBX_MOST_VALUES)
        property.values[property.count++] = take_binary_value(&at, end);
    return state->property_visitor(state->context, &property, state->error);
}

typedef enum place {
    IN_FILE,
    IN_OBJECTS,
    AT_OBJECT,
    IN_OBJECT,
    IN_PROPERTIES
} place;

/* A record is where it ends, the number and size of its values, its name, its values, and the records in it. */
static bool scan_records(const scanner *state, size_t at, size_t end, place where)
{
    char *bytes = state->file->bytes;
    size_t word = number_at(bytes + VERSION_OFFSET, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    bool going = true;
    while (going && at + 3 * word < end && number_at(bytes + at, word) != 0) {
        size_t next = number_at(bytes + at, word);
        zeno_fbx_span name = {bytes + at + 3 * word + 1, number_at(bytes + at + 3 * word, 1)};
        size_t values = at + 3 * word + 1 + name.size;
        size_t values_size = number_at(bytes + at + 2 * word, word);
        if (next < values || next > end || values_size > next - values)
            return zeno_fail(state->error, CUT_SHORT "the record at byte %zu does not fit", at);
        size_t inner = values + values_size;
        if (where == IN_OBJECTS)
            going = visit_record(state, name, (zeno_fbx_span){bytes + at, next - at});
        else if (where == IN_PROPERTIES)
            going = visit_binary_property(state, bytes + values, bytes + inner);
        else if (where == AT_OBJECT || zeno_fbx_span_is(name, where == IN_FILE ? "Objects" : "Properties70"))
            going = scan_records(state, inner, next, where + 1);
        at = next;
    }
    return going;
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
    scanner state = {file, visitor, NULL, context, error};
    if (!zeno_fbx_is_binary(file))
        return scan_text(&state);
    return file->size < HEADER_SIZE ? zeno_fail(error, CUT_SHORT "it ends in its header")
                                    : scan_records(&state, HEADER_SIZE, file->size, IN_FILE);
}

static zeno_fbx_value text_value(zeno_fbx_span token)
{
    if (*token.start == '"' && token.size >= 2)
        return (zeno_fbx_value){true, {token.start + 1, token.size - 2}, (double)NAN};
    char *end;
    double number = strtod(token.start, &end);
    return (zeno_fbx_value){false, {token.start, 0}, end == token.start + token.size ? number : (double)NAN};
}

static bool scan_text_properties(const scanner *state, zeno_fbx_span whole)
{
    size_t line = 0;
    bool is_open = false;
    zeno_fbx_property property = {0};
    for (char *at = whole.start; at < whole.start + whole.size;) {
        zeno_fbx_span token = take_token(&at, &line);
        if (token.size == 0)
            break;
        if (*token.start == '"' || !strchr(":{}", token.start[token.size - 1])) {
            if (property.count < ZENO_FBX_MOST_VALUES)
                property.values[property.count++] = text_value(token);
            continue;
        }
        if (is_open && !state->property_visitor(state->context, &property, state->error))
            return false;
        is_open = zeno_fbx_span_is(token, "P:");
        property.count = 0;
    }
    return true;
}

bool zeno_fbx_visit_properties(const zeno_file *file, const zeno_fbx_object *object, zeno_fbx_property_visitor *visitor,
                               void *context, zeno_error *error)
{
    scanner state = {file, NULL, visitor, context, error};
    size_t start = (size_t)(object->whole.start - file->bytes);
    return zeno_fbx_is_binary(file) ? scan_records(&state, start, start + object->whole.size, AT_OBJECT)
                                    : scan_text_properties(&state, object->whole);
}
