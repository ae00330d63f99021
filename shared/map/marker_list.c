#include "map/marker_list.h"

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
