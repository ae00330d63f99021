#include "viewer/render/entity_shape.h"

#define ZONE_WIDTH_METRES 1.5f
#define ZONE_HEIGHT_METRES 0.6f

vec3s zeno_entity_centre(const zeno_entity *entity)
{
    return zeno_point((float)entity->position.x, (float)entity->position.y, (float)entity->position.z);
}

vec3s zeno_entity_half_extent(const zeno_entity *entity)
{
    zeno_vec3 extent = entity->extent;
    if (entity->shape == ZENO_SHAPE_SPHERE)
        extent.y = extent.z = extent.x;
    return glms_vec3_scale(zeno_point((float)extent.x, (float)extent.y, (float)extent.z), 0.5f);
}

bool zeno_entity_is_zone(const zeno_entity *entity)
{
    vec3s half = zeno_entity_half_extent(entity);
    return 2.0f * fminf(half.x, half.z) >= ZONE_WIDTH_METRES && 2.0f * half.y >= ZONE_HEIGHT_METRES;
}

/* In both, `from` is relative to the shape's centre. */

static float sphere_distance(float radius, vec3s from, vec3s direction)
{
    float nearest = -glms_vec3_dot(from, direction);
    float half_chord_square = radius * radius - glms_vec3_norm2(zeno_along(from, direction, nearest));
    if (half_chord_square < 0.0f || nearest + sqrtf(half_chord_square) < 0.0f)
        return INFINITY;
    return fmaxf(nearest - sqrtf(half_chord_square), 0.0f);
}

static float box_distance(vec3s half, vec3s from, vec3s direction)
{
    float entry = 0.0f;
    float leaving = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float low = (-half.raw[axis] - from.raw[axis]) / direction.raw[axis];
        float high = (half.raw[axis] - from.raw[axis]) / direction.raw[axis];
        entry = fmaxf(entry, fminf(low, high));
        leaving = fminf(leaving, fmaxf(low, high));
    }
    return entry <= leaving ? entry : INFINITY;
}

float zeno_entity_ray_distance(const zeno_entity *entity, vec3s from, vec3s direction, float margin)
{
    vec3s half = glms_vec3_adds(zeno_entity_half_extent(entity), margin);
    from = glms_vec3_sub(from, zeno_entity_centre(entity));
    if (entity->shape == ZENO_SHAPE_SPHERE)
        return sphere_distance(half.x, from, direction);
    if (isinf(sphere_distance(glms_vec3_norm(half), from, direction)))
        return INFINITY;
    const vec3s up = zeno_point(0, 1, 0);
    float back = -glm_rad((float)entity->yaw_degrees);
    return box_distance(half, glms_vec3_rotate(from, back, up), glms_vec3_rotate(direction, back, up));
}
