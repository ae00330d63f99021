#include "map/property_json.h"

#include "base/text.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct reading {
    zeno_marker_list *list;
    const zeno_json *json;
    const zeno_property_skipper *skipper;
    uint32_t skipped_count;
    bool is_full;
    bool is_out_of_memory;
} reading;

static bool read_value(const zeno_json *json, const cJSON *node, char text[ZENO_PROPERTY_TEXT_CAPACITY], double *number)
{
    if (cJSON_IsString(node))
        return zeno_json_string(json, node, text, ZENO_PROPERTY_TEXT_CAPACITY);
    if (cJSON_IsBool(node)) {
        *number = cJSON_IsTrue(node);
        snprintf(text, ZENO_PROPERTY_TEXT_CAPACITY, "%s", cJSON_IsTrue(node) ? "true" : "false");
        return true;
    }
    if (!cJSON_IsNumber(node))
        return zeno_json_refuse(json, node, "text, a number, true or false");
    if (!zeno_json_number(json, node, -DBL_MAX, DBL_MAX, number))
        return false;
    for (int digits = DBL_DIG; digits == DBL_DIG || strtod(text, NULL) != *number; digits++)
        snprintf(text, ZENO_PROPERTY_TEXT_CAPACITY, "%.*g", digits, *number);
    return true;
}

static bool check_room(const zeno_marker_list *list, const zeno_json *json, const cJSON *node)
{
    uint32_t count = list->property_count;
    if (count == ZENO_MAP_MOST_PROPERTIES)
        return zeno_json_fail(json, node, "does not fit: a map holds at most %d properties", ZENO_MAP_MOST_PROPERTIES);
    return count < ZENO_MARKER_MOST_PROPERTIES ||
           list->properties[count - ZENO_MARKER_MOST_PROPERTIES].marker != list->count - 1 ||
           zeno_json_fail(json, node, "does not fit: a marker or an entity holds at most %d properties",
                          ZENO_MARKER_MOST_PROPERTIES);
}

/* A marker's properties are kept in the order of their keys, so that a file's order does not change the hash. */
static bool add_property(reading *state, const cJSON *node, const char *key)
{
    zeno_marker_list *list = state->list;
    const zeno_json *json = state->json;
    zeno_property property = {.marker = list->count - 1, .is_number = !cJSON_IsString(node)};
    char text[ZENO_PROPERTY_TEXT_CAPACITY];
    if (!read_value(json, node, text, &property.number))
        return false;
    state->is_full = !check_room(list, json, node);
    if (state->is_full)
        return false;
    zeno_property *end = &list->properties[list->property_count];
    zeno_property *place = end;
    for (; place > list->properties && place[-1].marker == property.marker && strcmp(place[-1].key, key) >= 0; place--)
        if (strcmp(place[-1].key, key) == 0)
            return zeno_json_fail(json, node, "gives the key \"%s\" a second value; remove one of them", key);

    size_t key_size = strlen(key) + 1;
    size_t text_size = strlen(text) + 1;
    char *both = malloc(key_size + text_size);
    state->is_out_of_memory = !both;
    if (!both)
        return zeno_fail(json->error, "out of memory");
    property.key = memcpy(both, key, key_size);
    property.text = memcpy(both + key_size, text, text_size);
    memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
    *place = property;
    list->texts[list->property_count++] = both;
    return true;
}

/* Returns whether to read on. Finding a value's place for its message is slow, so the skips are limited too. */
static bool skip(reading *state)
{
    if (!state->skipper || state->is_out_of_memory)
        return false;
    bool with_the_rest = state->is_full || ++state->skipped_count == ZENO_MARKER_MOST_PROPERTIES;
    state->skipper->skip(state->skipper->context, state->json->error, with_the_rest);
    return !with_the_rest;
}

static bool add_properties_under(reading *state, const cJSON *node, const char *prefix)
{
    size_t index = 0;
    for (const cJSON *child = node->child; child; child = child->next) {
        char number[24];
        char key[ZENO_PROPERTY_KEY_CAPACITY];
        snprintf(number, sizeof number, "%zu", index++);
        const char *name = cJSON_IsObject(node) ? child->string : number;
        size_t length = (size_t)snprintf(key, sizeof key, "%s%s%s", prefix, prefix[0] != '\0' ? "." : "", name);
        bool has_key =
            (name[0] != '\0' && length < sizeof key && zeno_text_is_plain(key, length)) ||
            zeno_json_fail(state->json, child, "has a bad key; with its dots it must be 1 to %d bytes of plain text",
                           ZENO_PROPERTY_KEY_CAPACITY - 1);
        bool is_nested = has_key && (cJSON_IsObject(child) || cJSON_IsArray(child));
        bool goes_on = is_nested ? add_properties_under(state, child, key)
                                 : (has_key && add_property(state, child, key)) || skip(state);
        if (!goes_on)
            return false;
    }
    return true;
}

bool zeno_properties_read(zeno_marker_list *list, const zeno_json *json, const cJSON *node,
                          const zeno_property_skipper *skipper)
{
    reading state = {.list = list, .json = json, .skipper = skipper};
    return !node || add_properties_under(&state, node, "") || (skipper && !state.is_out_of_memory);
}
