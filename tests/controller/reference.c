#include "controller/reference.h"

#include "sim/collision/precise.h"

static double distance_to_segment(zeno_precise point, zeno_precise a, zeno_precise b)
{
    zeno_precise edge = zeno_precise_subtract(b, a);
    zeno_precise offset = zeno_precise_subtract(point, a);
    double along = fmin(fmax(zeno_precise_dot(offset, edge) / fmax(zeno_precise_dot(edge, edge), 1e-30), 0), 1);
    offset = zeno_precise_add_scaled(offset, edge, -along);
    return sqrt(zeno_precise_dot(offset, offset));
}

static double distance_to_triangle(zeno_precise point, const zeno_precise at[3])
{
    zeno_precise normal = zeno_precise_cross(zeno_precise_subtract(at[1], at[0]), zeno_precise_subtract(at[2], at[0]));
    double area = sqrt(zeno_precise_dot(normal, normal));
    bool inside = area > 1e-9;
    double nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        zeno_precise next = at[(i + 1) % 3];
        zeno_precise part = zeno_precise_cross(zeno_precise_subtract(at[i], point), zeno_precise_subtract(next, point));
        inside &= zeno_precise_dot(part, normal) >= 0;
        nearest = fmin(nearest, distance_to_segment(point, at[i], next));
    }
    return inside ? fabs(zeno_precise_dot(zeno_precise_subtract(point, at[0]), normal)) / area : nearest;
}

/* The distance to a triangle is convex along a segment, so a search by thirds finds its least value. */
static double least_distance(zeno_position from, zeno_position to, const zeno_precise at[3])
{
    for (int round = 0; round < 36; round++) {
        zeno_position near = zeno_position_between(from, to, 1.0 / 3);
        zeno_position far = zeno_position_between(from, to, 2.0 / 3);
        if (distance_to_triangle(near, at) < distance_to_triangle(far, at))
            to = far;
        else
            from = near;
    }
    return distance_to_triangle(from, at);
}

double reference_distance(const scene *level, zeno_position from, zeno_position to, double limit)
{
    zeno_position middle = zeno_position_between(from, to, 0.5);
    double half_length = zeno_vector_length(zeno_position_offset(from, middle));
    for (size_t i = 0; i < level->triangle_count; i++) {
        const zeno_vector *corners = level->corners + 3 * i;
        zeno_precise at[3] = {zeno_precise_of(corners[0]), zeno_precise_of(corners[1]), zeno_precise_of(corners[2])};
        if (distance_to_triangle(middle, at) - half_length < limit)
            limit = fmin(limit, least_distance(from, to, at));
    }
    return limit;
}
