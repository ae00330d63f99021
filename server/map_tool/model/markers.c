#include "map_tool/model/markers.h"

#include "map_tool/model/entity_shape.h"

#include <stdio.h>
#include <string.h>

static const char *const ENTITY_KEYS[] = {"name", "shape", ZENO_ENTITY_KEYS, NULL};

static bool add_marker(zeno_marker_list *list, zeno_marker marker, const zeno_json *properties)
{
    if (properties->root && !cJSON_IsObject(properties->root))
        return zeno_fail(properties->error, "its extras must be an object, in { }");
    list->markers[list->count++] = marker;
    return zeno_marker_list_read_properties(list, properties, properties->root);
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
    return add_marker(list, pose, &(zeno_json){.root = node->extras, .error = error});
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

/* What a JSON map would have where a modelling tool wrote `value`, or NULL to leave it as it is. */
static cJSON *respell(const cJSON *value)
{
    const char *key = value->string;
    if (strcmp(key, "color") == 0)
        return cJSON_IsArray(value) ? color_as_text(value) : NULL;
    if (strcmp(key, "vector") == 0 || strcmp(key, "fields") == 0)
        return cJSON_IsString(value) ? cJSON_ParseWithOpts(value->valuestring, NULL, true) : NULL;
    bool is_switch = strcmp(key, "predicted") == 0 || strcmp(key, "seen_by_all") == 0 || strcmp(key, "disabled") == 0;
    double number = cJSON_GetNumberValue(value);
    return is_switch && (number == 0.0 || number == 1.0) ? cJSON_CreateBool(number == 1.0) : NULL;
}

static bool move_entity_keys(cJSON *properties, cJSON *entity)
{
    for (const char *const *key = ENTITY_KEYS; *key; key++) {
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

bool zeno_node_add_entity(zeno_marker_list *list, const zeno_visit *at, const zeno_frame *frame, zeno_marker pose,
                          zeno_error *error)
{
    if (list->entity_count == ZENO_MAP_MOST_ENTITIES)
        return zeno_fail(error, "a map holds at most %d entities; see --exclude", ZENO_MAP_MOST_ENTITIES);
    zeno_json properties = {.root = cJSON_Duplicate(at->node->extras, true), .error = error};
    zeno_json entity = {.root = cJSON_CreateObject(), .error = error};
    zeno_entity_shape shape = ZENO_SHAPE_BOX;
    zeno_vector extent = {0};
    bool split = properties.root && entity.root && move_entity_keys(properties.root, entity.root);
    bool added = (split || zeno_fail(error, "out of memory")) && read_name(&entity, at->node, &pose) &&
                 read_shape(&entity, &shape) && zeno_entity_shape_fit(at, frame, shape, &pose, &extent, error) &&
                 add_marker(list, pose, &properties) &&
                 zeno_marker_list_read_entity(list, &entity, entity.root, shape, extent);
    zeno_json_close(&properties);
    zeno_json_close(&entity);
    return added;
}
