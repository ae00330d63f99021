/* Points and directions. A map lies within 4,096 m of the origin, so floats are good to half a millimetre. */
#ifndef ZENO_VIEWER_RENDER_SPACE_H
#define ZENO_VIEWER_RENDER_SPACE_H

#include "zeno/client.h"

#include <cglm/struct.h>

static inline vec3s zeno_point(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s zeno_point_of(zeno_xyz xyz)
{
    return zeno_point((float)xyz.x, (float)xyz.y, (float)xyz.z);
}

static inline zeno_xyz zeno_point_to_xyz(vec3s point)
{
    return (zeno_xyz){(double)point.x, (double)point.y, (double)point.z};
}

static inline vec3s zeno_along(vec3s from, vec3s direction, float distance)
{
    return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

static inline vec3s zeno_above(vec3s point, float height)
{
    return zeno_point(point.x, point.y + height, point.z);
}

static inline vec3s zeno_facing(float yaw_degrees, float pitch_degrees)
{
    float yaw = glm_rad(yaw_degrees);
    float pitch = glm_rad(pitch_degrees);
    return zeno_point(-sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch));
}

static inline vec3s zeno_right_of(float yaw_degrees)
{
    return zeno_facing(yaw_degrees - 90.0f, 0.0f);
}

/* A unit vector across a unit vector. */
static inline vec3s zeno_across(vec3s direction)
{
    return glms_vec3_crossn(direction, fabsf(direction.y) < 0.9f ? zeno_point(0, 1, 0) : zeno_point(1, 0, 0));
}

#endif
