#include "map/mover_json.h"

#include "sim/collision/bounds.h"

#include <stdlib.h>
#include <string.h>

static bool read_point(const zeno_json *json, const cJSON *node, const zeno_marker *origin, zeno_keyframe *key)
{
    static const char *const keys[] = {"seconds", "position", "yaw", "ease", NULL};
    const cJSON *rotation = zeno_json_member(node, "rotation");
    if (rotation)
        return zeno_json_fail(json, rotation,
                              "is not a key of a point; use \"yaw\", as a mover turns only about the vertical");
    if (!zeno_json_object(json, node, keys) || !zeno_json_require(json, node, "seconds") ||
        !zeno_json_require(json, node, "position") ||
        !zeno_json_number(json, zeno_json_member(node, "seconds"), 0.0, ZENO_MOST_PATH_SECONDS, &key->seconds) ||
        !zeno_json_vector(json, zeno_json_member(node, "position"), ZENO_MAP_MOST_METRES, &key->position) ||
        !zeno_json_float(json, zeno_json_member(node, "yaw"), -(double)ZENO_MOST_PATH_YAW, (double)ZENO_MOST_PATH_YAW,
                         &key->yaw_degrees) ||
        !zeno_json_bool(json, zeno_json_member(node, "ease"), &key->ease))
        return false;
    key->position = zeno_vector_add(key->position, origin->position);
    key->yaw_degrees += origin->yaw_degrees;
    return zeno_map_reach(key->position) <= ZENO_MAP_MOST_METRES ||
           zeno_json_fail(json, node, "is over %d m from the map's origin", ZENO_MAP_MOST_METRES);
}

static bool read_path(const zeno_json *json, const cJSON *mover, zeno_marker *marker, zeno_path *path,
                      zeno_keyframe **memory)
{
    const cJSON *points = zeno_json_member(mover, "path");
    const cJSON *repeat = zeno_json_member(mover, "repeat");
    uint32_t count = 0;
    if (!zeno_json_list(json, points, ZENO_MAP_MOST_PATH_POINTS, &count) ||
        !zeno_json_bool(json, repeat, &path->repeat))
        return false;
    if (!points)
        return !path->repeat || zeno_json_fail(json, repeat, "is only for a mover with a \"path\"");
    if (count == 0)
        return zeno_json_fail(json, points, "is empty; give it a point, or leave it out");
    zeno_keyframe *keys = calloc(count, sizeof *keys);
    if (!keys)
        return zeno_fail(json->error, "out of memory");
    path->keyframes = *memory = keys;
    for (const cJSON *point = points->child; point; point = point->next) {
        uint32_t index = path->count++;
        if (!read_point(json, point, marker, &keys[index]))
            return false;
        const char *fault = zeno_path_fault(*path, index);
        if (fault)
            return zeno_json_fail(json, point, "%s", fault);
    }
    marker->position = keys->position;
    marker->yaw_degrees = fmodf(keys->yaw_degrees, 360.0f);
    return true;
}

static zeno_vector extent_of(const zeno_geometry *geometry)
{
    zeno_bounds bounds = ZENO_EMPTY_BOUNDS;
    for (uint32_t i = 0; i < 3 * geometry->triangle_count; i++) {
        zeno_vector corner = geometry->vertices[geometry->indices[i]];
        bounds = zeno_bounds_join(bounds, (zeno_bounds){corner, corner});
    }
    return zeno_vector_subtract(bounds.most, bounds.least);
}

/* A model's node has no place in a file, and the importer names it. */
static bool refuse(const zeno_json *json, const cJSON *node, const zeno_error *cause)
{
    return node == json->root ? zeno_fail(json->error, "it %s", cause->message)
                              : zeno_json_fail(json, node, "%s", cause->message);
}

static bool check_part(zeno_parts parts, const char *name, const zeno_geometry *geometry, zeno_error *error)
{
    if (zeno_parts_have_name(parts, name))
        return zeno_fail(error, "is the second mover named \"%s\"; rename one of them", name);
    if (geometry->triangle_count == 0)
        return zeno_fail(error, "has no triangles; a mover needs at least one");
    float widest = zeno_map_reach(extent_of(geometry));
    return widest <= ZENO_MOST_ENTITY_EXTENT ||
           zeno_fail(error, "is %g m across; the most is %g", (double)widest, (double)ZENO_MOST_ENTITY_EXTENT);
}

bool zeno_mover_read(zeno_marker_list *list, const zeno_json *json, const cJSON *node, zeno_geometry *geometry)
{
    zeno_marker *marker = &list->markers[list->count - 1];
    zeno_error cause;
    if (!check_part((zeno_parts){list->parts, list->part_count}, marker->name, geometry, &cause))
        return refuse(json, node, &cause);

    uint32_t index = list->part_count++;
    zeno_part *part = &list->parts[index];
    memcpy(part->name, marker->name, sizeof part->name);
    part->mesh = zeno_geometry_mesh(geometry);
    list->geometries[index] = *geometry;
    *geometry = (zeno_geometry){0};
    return read_path(json, node, marker, &part->path, &list->keyframes[index]) &&
           zeno_marker_list_read_entity(list, json, node, ZENO_SHAPE_PART, (zeno_vector){0});
}
