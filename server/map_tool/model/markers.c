#include "map_tool/model/markers.h"

#include "map/mover_json.h"
#include "map/property_json.h"
#include "map_tool/model/entity_shape.h"
#include "program/console.h"

#include <stdio.h>
#include <string.h>

#define AMBIGUOUS "another node has the same name and other properties; rename one of them"

static const char *const ENTITY_KEYS[] = {"name", "shape", ZENO_ENTITY_KEYS, NULL};
static const char *const MOVER_KEYS[] = {"name", ZENO_MOVER_KEYS, NULL};

static void warn_of_property(const void *node, const zeno_error *cause, bool with_the_rest)
{
    char name[2 * ZENO_MARKER_NAME_CAPACITY];
    zeno_node_copy_name(node, name, sizeof name);
    zeno_console_say("warning: node \"%s\": left out %s: %s", name,
                     with_the_rest ? "the rest of its properties" : "a property", cause->message);
}

/* Modelling tools attach data of their own, so what a map cannot hold is no reason to refuse the model. */
static bool add_marker(zeno_marker_list *list, const zeno_model_node *node, zeno_marker marker,
                       const zeno_json *properties)
{
    list->markers[list->count++] = marker;
    if (node->has_ambiguous_extras)
        zeno_fail(properties->error, AMBIGUOUS);
    else if (properties->root && !cJSON_IsObject(properties->root))
        zeno_fail(properties->error, "its extras must be an object, in { }");
    else
        return zeno_properties_read(list, properties, properties->root,
                                    &(zeno_property_skipper){warn_of_property, node});
    warn_of_property(node, properties->error, true);
    return true;
}

static bool copy_name(const zeno_model_node *node, zeno_marker *marker, size_t capacity)
{
    char name[2 * ZENO_MARKER_NAME_CAPACITY];
    zeno_node_copy_name(node, name, sizeof name);
    return (size_t)snprintf(marker->name, capacity, "%s", name) < capacity;
}

bool zeno_node_add_marker(zeno_marker_list *list, const zeno_model_node *node, zeno_marker pose, zeno_error *error)
{
    if (!copy_name(node, &pose, ZENO_MARKER_NAME_CAPACITY))
        return zeno_fail(error, "a marker's name holds at most %d bytes; rename or --exclude it",
                         ZENO_MARKER_NAME_CAPACITY - 1);
    if (list->count - list->entity_count == ZENO_MAP_MOST_MARKERS)
        return zeno_fail(error, "a map holds at most %d markers; see --exclude", ZENO_MAP_MOST_MARKERS);
    return add_marker(list, node, pose, &(zeno_json){.root = node->extras, .error = error});
}

/* A colour picker gives linear red, green and blue, and perhaps an alpha. */
static cJSON *color_as_text(const cJSON *list)
{
    int count = cJSON_GetArraySize(list);
    unsigned color = 0;
    for (int i = 0; i < 3; i++) {
        double linear = cJSON_GetNumberValue(cJSON_GetArrayItem(list, i));
        if (count > 4 || !(linear >= 0.0 && linear <= 1.0))
            return NULL;
        double shown = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1.0 / 2.4) - 0.055;
        color = color << 8 | (unsigned)lround(255.0 * shown);
    }
    char text[16];
    snprintf(text, sizeof text, "#%06x", color);
    return cJSON_CreateString(text);
}

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys != NULL;
}

/* What a JSON map would have where a modelling tool wrote `value`, or NULL to leave it as it is. */
static cJSON *respell(const cJSON *value)
{
    static const char *const lists[] = {"vector", "fields", "open_to_teams", "path", NULL};
    static const char *const switches[] = {"predicted", "seen_by_all", "disabled", "solid", "repeat", NULL};
    const char *key = value->string;
    if (strcmp(key, "color") == 0)
        return cJSON_IsArray(value) ? color_as_text(value) : NULL;
    if (is_among(key, lists))
        return cJSON_IsString(value) ? cJSON_ParseWithOpts(value->valuestring, NULL, true) : NULL;
    double number = cJSON_GetNumberValue(value);
    return is_among(key, switches) && (number == 0.0 || number == 1.0) ? cJSON_CreateBool(number == 1.0) : NULL;
}

static bool move_keys(const char *const *keys, cJSON *properties, cJSON *entity)
{
    for (const char *const *key = keys; *key; key++) {
        cJSON *value = cJSON_DetachItemFromObjectCaseSensitive(properties, *key);
        if (!value)
            continue;
        cJSON *respelled = respell(value);
        if (respelled)
            cJSON_Delete(value);
        if (!cJSON_AddItemToObjectCS(entity, *key, respelled ? respelled : value))
            return false;
    }
    return true;
}

static bool read_shape(const zeno_json *entity, zeno_entity_shape *shape)
{
    const cJSON *node = zeno_json_member(entity->root, "shape");
    const char *text = node ? cJSON_GetStringValue(node) : "box";
    *shape = text && strcmp(text, "box") == 0 ? ZENO_SHAPE_BOX : ZENO_SHAPE_SPHERE;
    return *shape == ZENO_SHAPE_BOX || (text && strcmp(text, "sphere") == 0) ||
           zeno_json_refuse(entity, node, "box or sphere");
}

static bool read_name(const zeno_json *entity, const zeno_model_node *node, zeno_marker *marker)
{
    const cJSON *name = zeno_json_member(entity->root, "name");
    if (name)
        return zeno_json_string(entity, name, marker->name, ZENO_ENTITY_TEXT_CAPACITY) &&
               (marker->name[0] != '\0' || zeno_json_fail(entity, name, "is empty"));
    return copy_name(node, marker, ZENO_ENTITY_TEXT_CAPACITY) ||
           zeno_fail(entity->error, "an entity's name holds at most %d bytes; rename it, or give it a \"name\"",
                     ZENO_ENTITY_TEXT_CAPACITY - 1);
}

/* Parts a node's extras into the keys of an entity and its properties. Close both whether or not this succeeds. */
static bool split_extras(const zeno_marker_list *list, const zeno_model_node *node, const char *const *keys,
                         zeno_json *entity, zeno_json *properties)
{
    if (list->entity_count == ZENO_MAP_MOST_ENTITIES)
        return zeno_fail(entity->error, "a map holds at most %d entities and movers; see --exclude",
                         ZENO_MAP_MOST_ENTITIES);
    if (node->has_ambiguous_extras)
        return zeno_fail(entity->error, AMBIGUOUS);
    properties->root = node->extras ? cJSON_Duplicate(node->extras, true) : cJSON_CreateObject();
    entity->root = cJSON_CreateObject();
    return (properties->root && entity->root && move_keys(keys, properties->root, entity->root)) ||
           zeno_fail(entity->error, "out of memory");
}

bool zeno_node_add_entity(zeno_marker_list *list, const zeno_visit *at, const zeno_frame *frame, zeno_marker pose,
                          zeno_error *error)
{
    zeno_json entity = {.error = error};
    zeno_json properties = {.error = error};
    zeno_entity_shape shape = ZENO_SHAPE_BOX;
    zeno_vector extent = {0};
    bool added = split_extras(list, at->node, ENTITY_KEYS, &entity, &properties) &&
                 read_name(&entity, at->node, &pose) && read_shape(&entity, &shape) &&
                 zeno_entity_shape_fit(at, frame, shape, &pose, &extent, error) &&
                 add_marker(list, at->node, pose, &properties) &&
                 zeno_marker_list_read_entity(list, &entity, entity.root, shape, extent);
    zeno_json_close(&properties);
    zeno_json_close(&entity);
    return added;
}

bool zeno_node_add_mover(zeno_marker_list *list, const zeno_model_node *node, zeno_marker pose, zeno_geometry *geometry,
                         zeno_error *error)
{
    zeno_json mover = {.error = error};
    zeno_json properties = {.error = error};
    bool added = split_extras(list, node, MOVER_KEYS, &mover, &properties) && read_name(&mover, node, &pose) &&
                 add_marker(list, node, pose, &properties) && zeno_mover_read(list, &mover, mover.root, geometry);
    zeno_json_close(&properties);
    zeno_json_close(&mover);
    return added;
}
