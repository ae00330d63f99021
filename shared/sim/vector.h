/* Vectors in metres. Y is up and the axes are right-handed. A place in the world is a zeno_position, in doubles; a
 * direction, a velocity or an offset from a place is a zeno_vector, in floats. */
#ifndef ZENO_SIM_VECTOR_H
#define ZENO_SIM_VECTOR_H

#include <math.h>
#include <stdbool.h>

typedef struct zeno_vector {
    float x, y, z;
} zeno_vector;

typedef struct zeno_position {
    double x, y, z;
} zeno_position;

static inline zeno_vector zeno_vector_add(zeno_vector a, zeno_vector b)
{
    return (zeno_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline zeno_vector zeno_vector_subtract(zeno_vector a, zeno_vector b)
{
    return (zeno_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline zeno_vector zeno_vector_scale(zeno_vector a, float factor)
{
    return (zeno_vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline zeno_vector zeno_vector_add_scaled(zeno_vector a, zeno_vector b, float factor)
{
    return zeno_vector_add(a, zeno_vector_scale(b, factor));
}

static inline zeno_vector zeno_vector_horizontal(zeno_vector a)
{
    return (zeno_vector){a.x, 0.0f, a.z};
}

static inline bool zeno_vector_is_zero(zeno_vector a)
{
    return a.x == 0.0f && a.y == 0.0f && a.z == 0.0f;
}

static inline float zeno_vector_dot(zeno_vector a, zeno_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline zeno_vector zeno_vector_cross(zeno_vector a, zeno_vector b)
{
    return (zeno_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float zeno_vector_length(zeno_vector a)
{
    return sqrtf(zeno_vector_dot(a, a));
}

/* The unit vector along `a`, or `fallback` when `a` is too short to have a direction. */
static inline zeno_vector zeno_vector_direction(zeno_vector a, zeno_vector fallback)
{
    float length = zeno_vector_length(a);
    return length > 1e-12f ? (zeno_vector){a.x / length, a.y / length, a.z / length} : fallback;
}

static inline zeno_vector zeno_vector_no_longer_than(zeno_vector a, float most)
{
    float squared = zeno_vector_dot(a, a);
    return squared > most * most ? zeno_vector_scale(a, most / sqrtf(squared)) : a;
}

static inline bool zeno_position_equal(zeno_position a, zeno_position b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline zeno_position zeno_position_moved(zeno_position from, zeno_vector by)
{
    return (zeno_position){from.x + (double)by.x, from.y + (double)by.y, from.z + (double)by.z};
}

/* The vector that leads from `from` to `to`. */
static inline zeno_vector zeno_position_offset(zeno_position from, zeno_position to)
{
    return (zeno_vector){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static inline zeno_position zeno_position_between(zeno_position a, zeno_position b, double fraction)
{
    return (zeno_position){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction, a.z + (b.z - a.z) * fraction};
}

#endif
