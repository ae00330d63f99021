#include "map/map_json.h"

#include "map/mover_json.h"
#include "map/property_json.h"

#include <stdlib.h>

#define MOST_ROTATION_DEGREES 36000.0

static const char *const MAP_KEYS[] = {"shapes", "spawns", "markers", "entities", "movers", NULL};

typedef struct map_contents {
    zeno_geometry geometry;
    uint32_t mover_vertex_count, mover_triangle_count;
    uint32_t spawn_count;
    zeno_spawn spawns[ZENO_MAP_MOST_SPAWNS];
    zeno_marker_list markers;
} map_contents;

static bool reserve(const zeno_json *json, const cJSON *node, zeno_geometry *geometry, uint32_t vertices,
                    uint32_t triangles)
{
    zeno_error cause;
    return zeno_geometry_reserve(geometry, vertices, triangles, &cause) ||
           zeno_json_fail(json, node, "does not fit: %s", cause.message);
}

static bool read_box(const zeno_json *json, const cJSON *node, zeno_geometry *geometry)
{
    static const char *const keys[] = {"center", "size", "rotation", NULL};
    zeno_box box = {0};
    const cJSON *size = zeno_json_member(node, "size");
    if (!zeno_json_object(json, node, keys) || !zeno_json_require(json, node, "size") ||
        !zeno_json_position(json, zeno_json_member(node, "center"), ZENO_MAP_MOST_METRES, &box.center) ||
        !zeno_json_position(json, size, 2 * ZENO_MAP_MOST_METRES, &box.size) ||
        !zeno_json_position(json, zeno_json_member(node, "rotation"), MOST_ROTATION_DEGREES, &box.rotation_degrees) ||
        !reserve(json, node, geometry, ZENO_BOX_VERTICES, ZENO_BOX_TRIANGLES))
        return false;
    if (box.size.x < 0.0 || box.size.y < 0.0 || box.size.z < 0.0)
        return zeno_json_fail(json, size, "has a negative side; each must be 0 or more");

    zeno_geometry_add_box(geometry, &box);
    for (uint32_t i = geometry->vertex_count - ZENO_BOX_VERTICES; i < geometry->vertex_count; i++) {
        float reach = zeno_map_reach(geometry->vertices[i]);
        if (reach > ZENO_MAP_MOST_METRES)
            return zeno_json_fail(json, node, "reaches %g m from the origin; the most is %d", (double)reach,
                                  ZENO_MAP_MOST_METRES);
    }
    return true;
}

static bool read_triangle(const zeno_json *json, const cJSON *node, uint32_t first, zeno_geometry *geometry)
{
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != 3)
        return zeno_json_refuse(json, node, "a list of 3 vertex numbers");
    if (geometry->vertex_count == first)
        return zeno_json_fail(json, node, "uses vertices, but its mesh has none");
    uint32_t corners[3] = {0};
    const cJSON *corner = node->child;
    for (size_t i = 0; i < 3; i++, corner = corner->next)
        if (!zeno_json_whole(json, corner, 0, geometry->vertex_count - first - 1, &corners[i]))
            return false;
    zeno_geometry_add_triangle(geometry, first, corners);
    return true;
}

static bool read_mesh(const zeno_json *json, const cJSON *node, zeno_geometry *geometry)
{
    static const char *const keys[] = {"vertices", "triangles", NULL};
    const cJSON *vertices = zeno_json_member(node, "vertices");
    const cJSON *triangles = zeno_json_member(node, "triangles");
    uint32_t vertex_count = 0;
    uint32_t triangle_count = 0;
    if (!zeno_json_object(json, node, keys) || !zeno_json_require(json, node, "vertices") ||
        !zeno_json_require(json, node, "triangles") ||
        !zeno_json_list(json, vertices, ZENO_MAP_MOST_VERTICES, &vertex_count) ||
        !zeno_json_list(json, triangles, ZENO_MAP_MOST_TRIANGLES, &triangle_count) ||
        !reserve(json, node, geometry, vertex_count, triangle_count))
        return false;

    uint32_t first = geometry->vertex_count;
    const cJSON *item;
    cJSON_ArrayForEach (item, vertices) {
        zeno_position vertex = {0};
        if (!zeno_json_position(json, item, ZENO_MAP_MOST_METRES, &vertex))
            return false;
        zeno_geometry_add_vertex(geometry, vertex);
    }
    cJSON_ArrayForEach (item, triangles)
        if (!read_triangle(json, item, first, geometry))
            return false;
    return true;
}

static bool read_shape(const zeno_json *json, const cJSON *node, zeno_geometry *geometry)
{
    static const char *const keys[] = {"box", "mesh", NULL};
    if (!zeno_json_object(json, node, keys))
        return false;
    if (cJSON_GetArraySize(node) != 1)
        return zeno_json_fail(json, node, "must hold either a \"box\" or a \"mesh\"");
    return zeno_json_member(node, "box") ? read_box(json, node->child, geometry)
                                         : read_mesh(json, node->child, geometry);
}

static bool read_shapes(const zeno_json *json, const cJSON *node, zeno_geometry *geometry)
{
    uint32_t count;
    if (!zeno_json_list(json, node, ZENO_MAP_MOST_TRIANGLES, &count))
        return false;
    const cJSON *item;
    cJSON_ArrayForEach (item, node)
        if (!read_shape(json, item, geometry))
            return false;
    return true;
}

static bool read_pose(const zeno_json *json, const cJSON *node, zeno_vector *position, float *yaw_degrees)
{
    return zeno_json_require(json, node, "position") &&
           zeno_json_vector(json, zeno_json_member(node, "position"), ZENO_MAP_MOST_METRES, position) &&
           zeno_json_float(json, zeno_json_member(node, "yaw"), -360.0, 360.0, yaw_degrees);
}

static bool read_spawn(const zeno_json *json, const cJSON *node, zeno_spawn *spawn)
{
    static const char *const keys[] = {"position", "yaw", NULL};
    if (!cJSON_IsObject(node))
        return zeno_json_vector(json, node, ZENO_MAP_MOST_METRES, &spawn->position);
    return zeno_json_object(json, node, keys) && read_pose(json, node, &spawn->position, &spawn->yaw_degrees);
}

static bool add_marker(const zeno_json *json, const cJSON *node, zeno_marker marker, size_t name_capacity,
                       zeno_marker_list *list)
{
    if (!zeno_json_string(json, zeno_json_member(node, "name"), marker.name, name_capacity) ||
        (marker.name[0] == '\0' && !zeno_json_fail(json, node, "needs a \"name\" that is not empty")) ||
        (!zeno_json_member(node, "path") && !read_pose(json, node, &marker.position, &marker.yaw_degrees)))
        return false;
    list->markers[list->count++] = marker;
    const cJSON *properties = zeno_json_member(node, "properties");
    return zeno_json_object(json, properties, NULL) && zeno_properties_read(list, json, properties, NULL);
}

static bool read_marker(const zeno_json *json, const cJSON *node, zeno_marker_list *list)
{
    static const char *const keys[] = {"name", "position", "yaw", "properties", NULL};
    return zeno_json_object(json, node, keys) &&
           add_marker(json, node, (zeno_marker){.name = ""}, ZENO_MARKER_NAME_CAPACITY, list);
}

static bool read_entity(const zeno_json *json, const cJSON *node, zeno_marker_list *list)
{
    static const char *const keys[] = {"name",   "position",       "yaw",        "box",
                                       "sphere", ZENO_ENTITY_KEYS, "properties", NULL};
    const cJSON *box = zeno_json_member(node, "box");
    const cJSON *sphere = zeno_json_member(node, "sphere");
    const cJSON *radius = zeno_json_member(node, "radius");
    if (radius)
        return zeno_json_fail(json, radius, "is not a key of an entity; use \"sphere\", which is a diameter");
    float diameter = 1.0f;
    if (!zeno_json_object(json, node, keys) ||
        !zeno_json_float(json, sphere, 0.0, (double)ZENO_MOST_ENTITY_EXTENT, &diameter))
        return false;
    if (box && sphere)
        return zeno_json_fail(json, node, "must hold either a \"box\" or a \"sphere\"");
    zeno_vector extent = {diameter, diameter, diameter};
    if (!zeno_json_vector(json, box, (double)ZENO_MOST_ENTITY_EXTENT, &extent))
        return false;
    if (extent.x < 0.0f || extent.y < 0.0f || extent.z < 0.0f)
        return zeno_json_fail(json, box, "has a negative side; each must be 0 or more");
    return add_marker(json, node, (zeno_marker){.name = "entity"}, ZENO_ENTITY_TEXT_CAPACITY, list) &&
           zeno_marker_list_read_entity(list, json, node, box ? ZENO_SHAPE_BOX : ZENO_SHAPE_SPHERE, extent);
}

/* The level and its movers share the limits on vertices and triangles. */
static bool count_mover(const zeno_json *json, const cJSON *node, const zeno_geometry *mover, map_contents *contents)
{
    contents->mover_vertex_count += mover->vertex_count;
    contents->mover_triangle_count += mover->triangle_count;
    return (contents->geometry.vertex_count + contents->mover_vertex_count <= ZENO_MAP_MOST_VERTICES &&
            contents->geometry.triangle_count + contents->mover_triangle_count <= ZENO_MAP_MOST_TRIANGLES) ||
           zeno_json_fail(json, node, "does not fit: a map holds at most %d vertices and %d triangles",
                          ZENO_MAP_MOST_VERTICES, ZENO_MAP_MOST_TRIANGLES);
}

static bool read_mover(const zeno_json *json, const cJSON *node, map_contents *contents)
{
    static const char *const keys[] = {"name", "shapes", "position", "yaw", ZENO_MOVER_KEYS, "properties", NULL};
    zeno_marker_list *list = &contents->markers;
    if (!zeno_json_object(json, node, keys) || !zeno_json_require(json, node, "shapes"))
        return false;
    if (list->entity_count == ZENO_MAP_MOST_ENTITIES)
        return zeno_json_fail(json, node, "does not fit: a map holds at most %d entities and movers",
                              ZENO_MAP_MOST_ENTITIES);
    bool has_pose = zeno_json_member(node, "position") || zeno_json_member(node, "yaw");
    if (has_pose == (zeno_json_member(node, "path") != NULL))
        return zeno_json_fail(json, node, "must hold either a \"path\", or a \"position\" and perhaps a \"yaw\"");
    zeno_geometry geometry = {0};
    bool read = read_shapes(json, zeno_json_member(node, "shapes"), &geometry) &&
                count_mover(json, node, &geometry, contents) &&
                add_marker(json, node, (zeno_marker){.name = ""}, ZENO_ENTITY_TEXT_CAPACITY, list) &&
                zeno_mover_read(list, json, node, &geometry);
    zeno_geometry_free(&geometry);
    return read;
}

static bool read_contents(const zeno_json *json, const cJSON *node, map_contents *contents)
{
    const cJSON *spawns = zeno_json_member(node, "spawns");
    const cJSON *markers = zeno_json_member(node, "markers");
    const cJSON *entities = zeno_json_member(node, "entities");
    const cJSON *movers = zeno_json_member(node, "movers");
    uint32_t count;
    if (!zeno_json_object(json, node, MAP_KEYS) ||
        !read_shapes(json, zeno_json_member(node, "shapes"), &contents->geometry) ||
        !zeno_json_list(json, movers, ZENO_MAP_MOST_ENTITIES, &count) ||
        !zeno_json_list(json, spawns, ZENO_MAP_MOST_SPAWNS, &count) ||
        !zeno_json_list(json, markers, ZENO_MAP_MOST_MARKERS, &count) ||
        !zeno_json_list(json, entities, ZENO_MAP_MOST_ENTITIES, &count))
        return false;

    const cJSON *item;
    cJSON_ArrayForEach (item, spawns)
        if (!read_spawn(json, item, &contents->spawns[contents->spawn_count++]))
            return false;
    cJSON_ArrayForEach (item, markers)
        if (!read_marker(json, item, &contents->markers))
            return false;
    cJSON_ArrayForEach (item, entities)
        if (!read_entity(json, item, &contents->markers))
            return false;
    cJSON_ArrayForEach (item, movers)
        if (!read_mover(json, item, contents))
            return false;
    return true;
}

zeno_map *zeno_map_read(const zeno_json *json, const cJSON *node)
{
    map_contents *contents = calloc(1, sizeof *contents);
    if (!contents) {
        zeno_fail(json->error, "out of memory");
        return NULL;
    }
    zeno_map *map = NULL;
    if (read_contents(json, node, contents)) {
        zeno_triangle_mesh mesh = zeno_geometry_mesh(&contents->geometry);
        map = zeno_marker_list_create_map(&contents->markers, &mesh, contents->spawns, contents->spawn_count,
                                          json->error);
    }
    zeno_geometry_free(&contents->geometry);
    zeno_marker_list_free(&contents->markers);
    free(contents);
    return map;
}

bool zeno_json_is_map(const cJSON *node)
{
    for (const char *const *key = MAP_KEYS; *key; key++)
        if (zeno_json_member(node, *key))
            return true;
    return false;
}
