#include "map_tool/gltf/meshes.h"

#include "map_tool/gltf/accessors.h"
#include "map_tool/gltf/buffers.h"
#include "map_tool/gltf/draco.h"
#include "map_tool/gltf/extensions.h"
#include "map_tool/model/guard.h"

#include <stdlib.h>

enum {
    POINTS,
    TRIANGLES = 4,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
};

_Static_assert(sizeof(zeno_position) == 3 * sizeof(double), "an accessor's numbers serve as positions");

static bool read_draco(const zeno_gltf *gltf, const cJSON *attributes, const cJSON *draco, zeno_gltf_numbers *positions,
                       zeno_model_mesh *mesh)
{
    const zeno_gltf_entry *accessor = zeno_gltf_follow(gltf, ZENO_GLTF_ACCESSORS, attributes, "POSITION");
    const zeno_gltf_entry *view = accessor ? zeno_gltf_view(gltf, draco) : NULL;
    uint32_t id = UINT32_MAX;
    if (!view || !zeno_gltf_whole(gltf, zeno_json_member(draco, "attributes"), "POSITION", &id))
        return false;
    zeno_draco_mesh result = {0};
    zeno_guard_begin(gltf->json.path, "Draco", view->size);
    bool decoded = zeno_draco_decode(view->decoded, view->size, id, &result);
    zeno_guard_end();
    bool kept =
        zeno_model_adopt(gltf->model, result.corners, result.corner_count * sizeof(uint32_t), free, gltf->error);
    kept &= zeno_model_adopt(gltf->model, result.coordinates, result.vertex_count * sizeof(zeno_position), free,
                             gltf->error);
    if (!decoded)
        return zeno_json_fail(&gltf->json, draco, "points to data that Draco cannot decode: %s", result.failure);
    if (!kept)
        return zeno_gltf_fail(gltf);
    zeno_gltf_normalize(accessor->json, result.coordinates, 3 * result.vertex_count);
    *positions = (zeno_gltf_numbers){result.coordinates, result.vertex_count};
    mesh->corners = result.corners;
    mesh->corner_count = result.corner_count;
    return true;
}

/* Which of a primitive's indices gives this corner of this triangle. A strip's triangles all face one way. */
static size_t index_for(uint32_t mode, size_t triangle, size_t corner)
{
    if (mode == TRIANGLES)
        return 3 * triangle + corner;
    if (mode == TRIANGLE_FAN)
        return corner == 0 ? 0 : triangle + corner;
    return triangle + (triangle % 2 == 1 && corner < 2 ? 1 - corner : corner);
}

static bool read_corners(const zeno_gltf *gltf, const cJSON *primitive, uint32_t mode, size_t vertex_count,
                         zeno_model_mesh *mesh)
{
    zeno_gltf_numbers indices = {NULL, vertex_count};
    if (zeno_json_member(primitive, "indices") && !zeno_gltf_accessor(gltf, primitive, "indices", 1, &indices))
        return false;
    if (mode == TRIANGLES && indices.count % 3 != 0)
        return zeno_json_fail(&gltf->json, primitive, "has %zu corners, which is no multiple of 3", indices.count);
    mesh->corner_count = mode == TRIANGLES ? indices.count : indices.count < 3 ? 0 : 3 * (indices.count - 2);
    uint32_t *corners = zeno_gltf_allocate(gltf, mesh->corner_count, sizeof *corners);
    for (size_t i = 0; corners && i < mesh->corner_count; i++) {
        size_t index = index_for(mode, i / 3, i % 3);
        double vertex = indices.values ? indices.values[index] : (double)index;
        if (!(vertex >= 0.0 && vertex < (double)vertex_count))
            return zeno_json_fail(&gltf->json, primitive,
                                  "is broken: a face uses a vertex that its mesh does not have");
        corners[i] = (uint32_t)vertex;
    }
    mesh->corners = corners;
    return corners != NULL;
}

static bool morph(const zeno_gltf *gltf, const cJSON *primitive, const cJSON *weights, zeno_gltf_numbers *positions)
{
    const cJSON *targets = zeno_json_member(primitive, "targets");
    const cJSON *target = targets ? targets->child : NULL;
    for (const cJSON *weight = weights ? weights->child : NULL; weight && target;
         weight = weight->next, target = target->next) {
        if (weight->valuedouble == 0.0 || !zeno_json_member(target, "POSITION"))
            continue;
        zeno_gltf_numbers shifts;
        if (!zeno_gltf_accessor(gltf, target, "POSITION", 3, &shifts))
            return false;
        if (shifts.count != positions->count)
            return zeno_json_fail(&gltf->json, target, "moves %zu vertices of %zu", shifts.count, positions->count);
        double *moved = zeno_gltf_allocate(gltf, shifts.count, 3 * sizeof *moved);
        if (!moved)
            return false;
        for (size_t i = 0; i < 3 * shifts.count; i++)
            moved[i] = positions->values[i] + weight->valuedouble * shifts.values[i];
        positions->values = moved;
    }
    return true;
}

static bool read_primitive(const zeno_gltf *gltf, const cJSON *primitive, const cJSON *weights, zeno_model_shape *shape)
{
    uint32_t mode = TRIANGLES;
    if (!zeno_json_require(&gltf->json, primitive, "attributes") || !zeno_gltf_check_extensions(gltf, primitive) ||
        !zeno_json_whole(&gltf->json, zeno_json_member(primitive, "mode"), POINTS, TRIANGLE_FAN, &mode))
        return false;
    if (mode < TRIANGLES) {
        gltf->model->skipped[mode == POINTS ? ZENO_SKIPPED_POINTS : ZENO_SKIPPED_CURVE]++;
        shape->has_curves |= mode != POINTS;
        return true;
    }
    const cJSON *attributes = zeno_json_member(primitive, "attributes");
    if (!zeno_json_member(attributes, "POSITION")) /* That is valid, and draws nothing. */
        return zeno_json_object(&gltf->json, attributes, NULL);
    const cJSON *draco = zeno_gltf_extension(primitive, "KHR_draco_mesh_compression");
    zeno_model_mesh mesh = {0};
    zeno_gltf_numbers positions = {0};
    bool read = draco ? read_draco(gltf, attributes, draco, &positions, &mesh)
                      : zeno_gltf_accessor(gltf, attributes, "POSITION", 3, &positions) &&
                            read_corners(gltf, primitive, mode, positions.count, &mesh);
    if (!read || !morph(gltf, primitive, weights, &positions))
        return false;
    mesh.vertices = (const zeno_position *)positions.values;
    shape->triangle_count += mesh.corner_count / 3;
    if (mesh.corner_count > 0)
        shape->meshes[shape->mesh_count++] = mesh;
    return true;
}

static zeno_model_shape *read_mesh(const zeno_gltf *gltf, const cJSON *mesh, const cJSON *weights)
{
    const cJSON *primitives = zeno_json_member(mesh, "primitives");
    uint32_t count = 0;
    if (!zeno_gltf_check_extensions(gltf, mesh) || !zeno_json_require(&gltf->json, mesh, "primitives") ||
        !zeno_json_list(&gltf->json, primitives, UINT32_MAX, &count))
        return NULL;
    zeno_model_shape *shape = zeno_gltf_allocate(gltf, 1, sizeof *shape);
    if (!shape)
        return NULL;
    shape->meshes = zeno_gltf_allocate(gltf, count, sizeof *shape->meshes);
    if (!shape->meshes)
        return NULL;
    for (const cJSON *primitive = primitives->child; primitive; primitive = primitive->next)
        if (!read_primitive(gltf, primitive, weights, shape))
            return NULL;
    return shape;
}

bool zeno_gltf_read_shape(const zeno_gltf *gltf, const cJSON *node, zeno_model_shape *shape)
{
    zeno_gltf_entry *mesh = zeno_gltf_follow(gltf, ZENO_GLTF_MESHES, node, "mesh");
    if (!mesh)
        return false;
    mesh->is_used = true;
    const cJSON *own_weights = zeno_json_member(node, "weights");
    if (!own_weights && !mesh->decoded)
        mesh->decoded = read_mesh(gltf, mesh->json, zeno_json_member(mesh->json, "weights"));
    const zeno_model_shape *read = own_weights ? read_mesh(gltf, mesh->json, own_weights) : mesh->decoded;
    if (read)
        *shape = *read;
    return read != NULL;
}
