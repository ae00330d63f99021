#include "soak/distance.h"

facet facet_of(point a, point b, point c)
{
    point normal = point_cross(point_minus(b, a), point_minus(c, a));
    double length = point_length(normal);
    return (facet){{a, b, c}, point_along((point){0}, normal, length > 1e-9 ? 1 / length : 0)};
}

static point shorter(point a, point b)
{
    return point_dot(a, a) <= point_dot(b, b) ? a : b;
}

static double share_along(point offset, point span)
{
    double square = point_dot(span, span);
    return square > 0 ? lesser(greater(point_dot(offset, span) / square, 0), 1) : 0;
}

/* Starts from where the two lines come nearest, and then lets each segment answer the other. */
static point offset_between_segments(point start, point span, point other_start, point other_span)
{
    point apart = point_minus(other_start, start);
    point across = point_cross(span, other_span);
    double share = share_along(point_cross(apart, other_span), across);
    double other_share = share_along(point_along(point_minus(start, other_start), span, share), other_span);
    point reached = point_along(apart, other_span, other_share);
    return point_along(reached, span, -share_along(reached, span));
}

static bool is_over_face(const facet *triangle, point place)
{
    for (int i = 0; i < 3; i++) {
        point edge = point_minus(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        if (point_dot(point_cross(edge, point_minus(place, triangle->corners[i])), triangle->normal) <= 0)
            return false;
    }
    return true;
}

point facet_offset(const facet *triangle, point from, point to)
{
    point span = point_minus(to, from);
    double from_height = point_dot(point_minus(from, triangle->corners[0]), triangle->normal);
    double to_height = point_dot(point_minus(to, triangle->corners[0]), triangle->normal);
    if (from_height * to_height < 0) {
        if (is_over_face(triangle, point_along(from, span, from_height / (from_height - to_height))))
            return (point){0};
    }
    bool from_is_nearer = fabs(from_height) <= fabs(to_height);
    point nearest = {1e100, 0, 0};
    if (is_over_face(triangle, from_is_nearer ? from : to))
        nearest = point_along((point){0}, triangle->normal, from_is_nearer ? from_height : to_height);

    for (int i = 0; i < 3; i++) {
        point edge = point_minus(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        nearest = shorter(nearest, offset_between_segments(triangle->corners[i], edge, from, span));
    }
    return nearest;
}
