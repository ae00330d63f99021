/* Vectors in doubles, for sums that involve a triangle's corners, which may be kilometres apart. */
#ifndef ZENO_SIM_COLLISION_PRECISE_H
#define ZENO_SIM_COLLISION_PRECISE_H

#include "sim/vector.h"

typedef zeno_position zeno_precise;

static inline zeno_precise zeno_precise_of(zeno_vector a)
{
    return (zeno_precise){(double)a.x, (double)a.y, (double)a.z};
}

static inline zeno_vector zeno_precise_rounded(zeno_precise a)
{
    return (zeno_vector){(float)a.x, (float)a.y, (float)a.z};
}

static inline zeno_precise zeno_precise_subtract(zeno_precise a, zeno_precise b)
{
    return (zeno_precise){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline zeno_precise zeno_precise_scale(zeno_precise a, double factor)
{
    return (zeno_precise){a.x * factor, a.y * factor, a.z * factor};
}

static inline zeno_precise zeno_precise_add_scaled(zeno_precise a, zeno_precise b, double factor)
{
    return (zeno_precise){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double zeno_precise_dot(zeno_precise a, zeno_precise b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline zeno_precise zeno_precise_cross(zeno_precise a, zeno_precise b)
{
    return (zeno_precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
