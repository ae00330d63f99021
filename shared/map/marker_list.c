#include "map/marker_list.h"

#include "base/text.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_fields(const zeno_json *json, const cJSON *node, int32_t fields[ZENO_ENTITY_FIELDS])
{
    uint32_t count = 0;
    if (!zeno_json_list(json, node, ZENO_ENTITY_FIELDS, &count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        int64_t value = 0;
        if (!zeno_json_integer(json, cJSON_GetArrayItem(node, (int)i), INT32_MIN, INT32_MAX, &value))
            return false;
        fields[i] = (int32_t)value;
    }
    return true;
}

static bool read_color(const zeno_json *json, const cJSON *node, uint32_t *color)
{
    if (!node)
        return true;
    const char *text = cJSON_GetStringValue(node);
    if (!text || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7] != '\0')
        return zeno_json_refuse(json, node, "a colour such as \"#ff8000\"");
    *color = (uint32_t)strtoul(text + 1, NULL, 16);
    return true;
}

static bool read_teams(const zeno_json *json, const cJSON *node, zeno_entity_state *entity)
{
    const uint32_t most_teams = 32;
    uint32_t count = 0;
    if (node && !entity->solid)
        return zeno_json_fail(json, node, "is only for a mover or a solid box");
    if (!zeno_json_list(json, node, most_teams, &count))
        return false;
    const cJSON *item;
    cJSON_ArrayForEach (item, node) {
        uint32_t team = 0;
        if (!zeno_json_whole(json, item, 0, most_teams - 1, &team))
            return false;
        entity->open_to_teams |= 1u << team;
    }
    return true;
}

static bool read_solid(const zeno_json *json, const cJSON *node, zeno_entity_state *entity)
{
    entity->solid = entity->shape == ZENO_SHAPE_PART;
    return zeno_json_bool(json, node, &entity->solid) &&
           (!entity->solid || entity->shape != ZENO_SHAPE_SPHERE || zeno_json_fail(json, node, "is only for a box"));
}

static bool read_time_scale(const zeno_json *json, const cJSON *node, zeno_entity_state *entity)
{
    double scale = 0.0;
    if (node && entity->shape != ZENO_SHAPE_SPHERE)
        return zeno_json_fail(json, node, "is only for a sphere");
    if (!zeno_json_number(json, node, 0.0, 1.0, &scale))
        return false;
    entity->bubble = node != NULL;
    entity->effect.scale = zeno_time_scale_of(scale);
    return true;
}

static bool read_predicted(const zeno_json *json, const cJSON *node, zeno_entity_state *entity)
{
    bool must_be = entity->solid || entity->bubble;
    entity->predicted = must_be;
    return zeno_json_bool(json, node, &entity->predicted) &&
           (entity->predicted || !must_be || zeno_json_refuse(json, node, "true for a solid or a bubble"));
}

bool zeno_marker_list_read_entity(zeno_marker_list *list, const zeno_json *json, const cJSON *node,
                                  zeno_entity_shape shape, zeno_vector extent)
{
    zeno_entity_state *entity = &list->entities[list->entity_count++];
    *entity = (zeno_entity_state){.shape = (uint8_t)shape,
                                  .extent = extent,
                                  .color = zeno_entity_default().color,
                                  .marker = (uint16_t)(list->count - 1)};
    uint32_t kind = 0;
    bool read = zeno_json_whole(json, zeno_json_member(node, "kind"), 0, UINT16_MAX, &kind) &&
                zeno_json_vector(json, zeno_json_member(node, "vector"), (double)ZENO_MOST_SPEED, &entity->vector) &&
                read_fields(json, zeno_json_member(node, "fields"), entity->fields) &&
                read_solid(json, zeno_json_member(node, "solid"), entity) &&
                read_teams(json, zeno_json_member(node, "open_to_teams"), entity) &&
                read_time_scale(json, zeno_json_member(node, "time_scale"), entity) &&
                read_predicted(json, zeno_json_member(node, "predicted"), entity) &&
                zeno_json_bool(json, zeno_json_member(node, "seen_by_all"), &entity->seen_by_all) &&
                zeno_json_bool(json, zeno_json_member(node, "disabled"), &entity->disabled) &&
                read_color(json, zeno_json_member(node, "color"), &entity->color) &&
                zeno_json_string(json, zeno_json_member(node, "label"), entity->label, sizeof entity->label);
    entity->kind = (uint16_t)kind;
    return read;
}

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

/* A marker's properties are kept in the order of their keys, so that a file's order does not change the hash. */
static bool add_property(zeno_marker_list *list, const zeno_json *json, const cJSON *node, const char *key)
{
    zeno_property property = {.marker = list->count - 1, .is_number = !cJSON_IsString(node)};
    char text[ZENO_PROPERTY_TEXT_CAPACITY];
    if (!read_value(json, node, text, &property.number))
        return false;
    if (list->property_count == ZENO_MAP_MOST_PROPERTIES)
        return zeno_json_fail(json, node, "does not fit: a map holds at most %d properties", ZENO_MAP_MOST_PROPERTIES);
    zeno_property *end = &list->properties[list->property_count];
    if (list->property_count >= ZENO_MARKER_MOST_PROPERTIES &&
        end[-ZENO_MARKER_MOST_PROPERTIES].marker == property.marker)
        return zeno_json_fail(json, node, "does not fit: a marker or an entity holds at most %d properties",
                              ZENO_MARKER_MOST_PROPERTIES);
    zeno_property *place = end;
    for (; place > list->properties && place[-1].marker == property.marker && strcmp(place[-1].key, key) >= 0; place--)
        if (strcmp(place[-1].key, key) == 0)
            return zeno_json_fail(json, node, "gives the key \"%s\" a second value; remove one of them", key);

    size_t key_size = strlen(key) + 1;
    size_t text_size = strlen(text) + 1;
    char *both = malloc(key_size + text_size);
    if (!both)
        return zeno_fail(json->error, "out of memory");
    property.key = memcpy(both, key, key_size);
    property.text = memcpy(both + key_size, text, text_size);
    memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
    *place = property;
    list->texts[list->property_count++] = both;
    return true;
}

static bool add_properties_under(zeno_marker_list *list, const zeno_json *json, const cJSON *node, const char *prefix)
{
    size_t index = 0;
    for (const cJSON *child = node->child; child; child = child->next) {
        char number[24];
        char key[ZENO_PROPERTY_KEY_CAPACITY];
        snprintf(number, sizeof number, "%zu", index++);
        const char *name = cJSON_IsObject(node) ? child->string : number;
        size_t length = (size_t)snprintf(key, sizeof key, "%s%s%s", prefix, prefix[0] != '\0' ? "." : "", name);
        if (name[0] == '\0' || length >= sizeof key || !zeno_text_is_plain(key, length))
            return zeno_json_fail(json, child, "has a bad key; with its dots it must be 1 to %d bytes of plain text",
                                  ZENO_PROPERTY_KEY_CAPACITY - 1);
        bool is_nested = cJSON_IsObject(child) || cJSON_IsArray(child);
        if (!(is_nested ? add_properties_under : add_property)(list, json, child, key))
            return false;
    }
    return true;
}

bool zeno_marker_list_read_properties(zeno_marker_list *list, const zeno_json *json, const cJSON *node)
{
    return !node || (zeno_json_object(json, node, NULL) && add_properties_under(list, json, node, ""));
}

zeno_map *zeno_marker_list_create_map(zeno_marker_list *list, const zeno_triangle_mesh *mesh, const zeno_spawn *spawns,
                                      uint32_t spawn_count, zeno_error *error)
{
    zeno_map contents = {
        .mesh = *mesh,
        .spawns = spawns,
        .spawn_count = spawn_count,
        .markers = list->markers,
        .marker_count = list->count,
        .properties = list->properties,
        .property_count = list->property_count,
        .entities = list->entities,
        .entity_count = list->entity_count,
        .parts = {list->parts, list->part_count},
    };
    return zeno_map_assemble(&contents, error);
}

void zeno_marker_list_free(zeno_marker_list *list)
{
    for (uint32_t i = 0; i < list->property_count; i++)
        free(list->texts[i]);
    for (uint32_t i = 0; i < list->part_count; i++) {
        zeno_geometry_free(&list->geometries[i]);
        free(list->keyframes[i]);
    }
    list->property_count = list->part_count = 0;
}
