#include "map_tool/formats/fbx_properties.h"

#include "map_tool/formats/fbx_objects.h"
#include "program/flags.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

/* In text, a property is `P: "team", "KString", "", "U", "red"`. */
enum {
    KEY,
    TYPE,
    LABEL,
    FLAGS,
    VALUE
};

typedef struct named_extras {
    const char *name;
    cJSON *extras;
    bool is_ambiguous;
} named_extras;

typedef struct collector {
    zeno_model *model;
    const zeno_file *file;
    named_extras *items;
    size_t count;
} collector;

static void release(void *json)
{
    cJSON_Delete(json);
}

static char *copy_span(zeno_model *model, zeno_fbx_span span, zeno_error *error)
{
    char *text = zeno_model_allocate(model, span.size + 1, 1, error);
    return text ? memcpy(text, span.start, span.size) : NULL;
}

static void unescape(char *text)
{
    static const char *const escapes[][2] = {{"&quot;", "\""}, {"&cr;", "\r"}, {"&lf;", "\n"}};
    char *out = text;
    while (*text != '\0') {
        size_t i = 0;
        while (i < ZENO_ROWS(escapes) && strncmp(text, escapes[i][0], strlen(escapes[i][0])) != 0)
            i++;
        *out++ = *(i < ZENO_ROWS(escapes) ? escapes[i][1] : text);
        text += i < ZENO_ROWS(escapes) ? strlen(escapes[i][0]) : 1;
    }
    *out = '\0';
}

static char *trim(char *text)
{
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length > 0 && strchr(" \t", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* 3ds Max keeps them all in one text, as lines of `key = value`. */
static bool add_lines(cJSON *extras, char *text)
{
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        char *value = line;
        strsep(&value, "=");
        const char *key = trim(line);
        if (!value && key[0] == '\0')
            continue;
        const char *written = value ? trim(value) : "";
        cJSON *parsed = cJSON_ParseWithOpts(written, NULL, true);
        if (!cJSON_AddItemToObject(extras, key, parsed ? parsed : cJSON_CreateString(written)))
            return false;
    }
    return true;
}

static bool holds(zeno_fbx_span span, const char *text)
{
    return memmem(span.start, span.size, text, strlen(text)) != NULL;
}

/* What is neither text nor a number becomes null, which a marker refuses. A lone value may be followed by its range. */
static cJSON *value_of(const zeno_fbx_property *property, const char *text)
{
    zeno_fbx_span type = property->values[TYPE].text;
    const zeno_fbx_value *value = &property->values[VALUE];
    if (holds(type, "Vector") || holds(type, "Color")) {
        double numbers[ZENO_FBX_MOST_VALUES];
        for (size_t i = 0; i < property->count - VALUE; i++)
            numbers[i] = value[i].number;
        return cJSON_CreateDoubleArray(numbers, (int)(property->count - VALUE));
    }
    if (value->is_text)
        return cJSON_CreateString(text);
    if (isnan(value->number) || zeno_fbx_span_is(type, "Blob"))
        return cJSON_CreateNull();
    bool is_bool = zeno_fbx_span_is(type, "bool") || zeno_fbx_span_is(type, "Bool");
    return is_bool ? cJSON_CreateBool(value->number != 0.0) : cJSON_CreateNumber(value->number);
}

/* The flag U marks a user's property, and H one that a tool hides from the user. */
static bool add_property(void *context, const zeno_fbx_property *property, zeno_error *error)
{
    collector *state = context;
    const zeno_fbx_value *values = property->values;
    if (property->count <= VALUE || !holds(values[FLAGS].text, "U") || holds(values[FLAGS].text, "H"))
        return true;
    cJSON **extras = &state->items[state->count].extras;
    if (!*extras && !zeno_model_adopt(state->model, *extras = cJSON_CreateObject(), 0, release, error))
        return false;
    char *key = copy_span(state->model, values[KEY].text, error);
    char *text = copy_span(state->model, values[VALUE].text, error);
    if (!key || !text)
        return false;
    bool holds_nul = strlen(text) < values[VALUE].text.size;
    if (!zeno_fbx_is_binary(state->file))
        unescape(text);
    bool added = strcmp(key, "UDP3DSMAX") == 0
                     ? add_lines(*extras, text)
                     : cJSON_AddItemToObject(*extras, key, holds_nul ? cJSON_CreateNull() : value_of(property, text));
    return added || zeno_fail(error, "out of memory");
}

static bool collect(void *context, const zeno_fbx_object *object, zeno_error *error)
{
    collector *state = context;
    if (!zeno_fbx_span_is(object->type, "Model"))
        return true;
    state->items[state->count].name = copy_span(state->model, object->name, error);
    if (!state->items[state->count].name || !zeno_fbx_visit_properties(state->file, object, add_property, state, error))
        return false;
    state->count++;
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const named_extras *)a)->name, ((const named_extras *)b)->name);
}

/* Assimp tells its nodes apart only by name, so one entry stands for all the nodes that share one. */
static void merge_namesakes(collector *state)
{
    qsort(state->items, state->count, sizeof *state->items, compare_names);
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++) {
        named_extras item = state->items[i];
        if (kept == 0 || compare_names(&state->items[kept - 1], &item) != 0)
            state->items[kept++] = item;
        named_extras *first = &state->items[kept - 1];
        first->is_ambiguous |= first->extras != item.extras && !cJSON_Compare(first->extras, item.extras, true);
        if (!first->extras || cJSON_HasObjectItem(item.extras, "kind"))
            first->extras = item.extras;
    }
    state->count = kept;
}

static void attach(const collector *state, zeno_model_node *node)
{
    const named_extras *found =
        bsearch(&(named_extras){.name = node->name}, state->items, state->count, sizeof *found, compare_names);
    if (found && node->name[0] != '\0') {
        node->extras = found->extras;
        node->has_ambiguous_extras = found->is_ambiguous;
    }
    for (zeno_model_node *child = node->first_child; child; child = child->next_sibling)
        attach(state, child);
}

bool zeno_fbx_read_properties(zeno_model *model, const zeno_file *file, size_t object_count, zeno_error *error)
{
    collector state = {model, file, zeno_model_allocate(model, object_count, sizeof(named_extras), error), 0};
    if (!state.items || !zeno_fbx_visit_objects(file, collect, &state, error))
        return false;
    merge_namesakes(&state);
    attach(&state, model->root);
    return true;
}
