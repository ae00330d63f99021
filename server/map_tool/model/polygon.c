#include "map_tool/model/polygon.h"

#include <string.h>

/* How far outside a triangle, as a share of its height, rounding may put a point that is on its edge. */
#define SLACK 1e-5

#define SLIVER_METRES 0.001

static zeno_position across(zeno_position a, zeno_position b, zeno_position c)
{
    zeno_position u = {b.x - a.x, b.y - a.y, b.z - a.z};
    zeno_position v = {c.x - a.x, c.y - a.y, c.z - a.z};
    return (zeno_position){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static zeno_position normal_of(const zeno_polygon *polygon)
{
    zeno_position sum = {0};
    for (uint32_t i = 2; i < polygon->count; i++) {
        zeno_position part = across(polygon->corners[0], polygon->corners[i - 1], polygon->corners[i]);
        sum = (zeno_position){sum.x + part.x, sum.y + part.y, sum.z + part.z};
    }
    return sum;
}

/* Above 0 when the way from a through b to c turns left, as seen from the normal's side. */
static double turn(zeno_position normal, zeno_position a, zeno_position b, zeno_position c)
{
    zeno_position area = across(a, b, c);
    return area.x * normal.x + area.y * normal.y + area.z * normal.z;
}

static void triangle_at(const zeno_polygon *polygon, uint32_t corner, zeno_position triangle[3])
{
    for (uint32_t i = 0; i < 3; i++)
        triangle[i] = polygon->corners[(corner + polygon->count - 1 + i) % polygon->count];
}

/* A point on an edge counts, and one on a corner does not. */
static bool covers(zeno_position normal, const zeno_position triangle[3], double slack, zeno_position point)
{
    for (int i = 0; i < 3; i++)
        if (zeno_position_equal(point, triangle[i]) || turn(normal, triangle[i], triangle[(i + 1) % 3], point) < -slack)
            return false;
    return true;
}

static bool is_ear(const zeno_polygon *polygon, zeno_position normal, const zeno_position triangle[3])
{
    if (zeno_position_equal(triangle[0], triangle[1]) || zeno_position_equal(triangle[0], triangle[2]))
        return true;
    double size = turn(normal, triangle[0], triangle[1], triangle[2]);
    if (size <= 0.0)
        return false;
    for (uint32_t i = 0; i < polygon->count; i++)
        if (covers(normal, triangle, SLACK * size, polygon->corners[i]))
            return false;
    return true;
}

/* A polygon that crosses itself or has no area may have no ear; it then loses the corner that changes it least. */
static uint32_t choose_corner(const zeno_polygon *polygon)
{
    zeno_position normal = normal_of(polygon);
    uint32_t flattest = 0;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < polygon->count; i++) {
        uint32_t corner = (polygon->next + i) % polygon->count;
        zeno_position triangle[3];
        triangle_at(polygon, corner, triangle);
        if (is_ear(polygon, normal, triangle))
            return corner;
        double size = fabs(turn(normal, triangle[0], triangle[1], triangle[2]));
        flattest = size < least ? corner : flattest;
        least = fmin(least, size);
    }
    return flattest;
}

static bool is_sliver(const zeno_position triangle[3])
{
    zeno_position area = across(triangle[0], triangle[1], triangle[2]);
    double base = (double)zeno_vector_length(zeno_position_offset(triangle[0], triangle[2]));
    return sqrt(area.x * area.x + area.y * area.y + area.z * area.z) < SLIVER_METRES * base;
}

/* Clipping every other corner halves the polygon on each lap, which leaves large triangles in the middle and small ones
 * at the rim, where a fan would be long and thin all over. A sliver is followed by its neighbour, which is wider, so
 * that few triangles are too thin to keep. */
void zeno_polygon_clip(zeno_polygon *polygon, zeno_position triangle[3])
{
    uint32_t corner = polygon->count == 3 ? 1 : choose_corner(polygon);
    triangle_at(polygon, corner, triangle);
    polygon->count--;
    memmove(&polygon->corners[corner], &polygon->corners[corner + 1], (polygon->count - corner) * sizeof *triangle);
    polygon->next = is_sliver(triangle) ? corner : corner + 1;
}
