/* The soak's own vectors, in doubles, so that the reference shares no arithmetic with the controller. */
#ifndef ZENO_TESTS_SOAK_POINT_H
#define ZENO_TESTS_SOAK_POINT_H

#include "sim/vector.h"

typedef zeno_position point;

static inline point point_of(zeno_vector a)
{
    return (point){(double)a.x, (double)a.y, (double)a.z};
}

static inline zeno_vector point_rounded(point a)
{
    return (zeno_vector){(float)a.x, (float)a.y, (float)a.z};
}

static inline point point_along(point a, point b, double factor)
{
    return (point){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline point point_plus(point a, point b)
{
    return (point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline point point_minus(point a, point b)
{
    return (point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline point point_raised(point a, double metres)
{
    return (point){a.x, a.y + metres, a.z};
}

static inline double point_dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline point point_cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double point_length(point a)
{
    return sqrt(point_dot(a, a));
}

static inline double point_distance(point a, point b)
{
    return point_length(point_minus(a, b));
}

static inline bool point_equal(point a, point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* A level unit vector. */
static inline point point_heading(double radians)
{
    return (point){cos(radians), 0, sin(radians)};
}

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

#endif
