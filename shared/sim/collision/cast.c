/* Sphere and ray casts. They are long and meet few triangles, so the tree is walked with SIMD and each triangle is
 * tested alone, in doubles, measured from where the cast starts. */
#include "sim/collision/bounds.h"
#include "sim/collision/precise.h"
#include "sim/collision/tree.h"

/* A ray is this thick, in metres, so that it cannot slip between two triangles that share an edge. */
static const double LEAST_RADIUS = 1e-6;

/* A projectile's centre is this thick, so that rounding a motion of a kilometre cannot carry it through a wall. */
static const float CENTRE_RADIUS = 1e-4f;

typedef struct cast {
    zeno_position from;
    zeno_precise motion;
    double radius;
    double fraction; /* of the best hit so far */
    zeno_precise normal;
    uint32_t triangle; /* UINT32_MAX before any hit */
} cast;

/* Equal hits go to the lower triangle index, so that the result does not depend on the tree's shape. */
static void offer(cast *sweep, double fraction, zeno_precise normal, uint32_t triangle)
{
    if (fraction < sweep->fraction || (fraction == sweep->fraction && triangle < sweep->triangle)) {
        sweep->fraction = fraction;
        sweep->normal = normal;
        sweep->triangle = triangle;
    }
}

/* When `offset + t * motion` first comes within `radius` of the origin while it nears it. */
static bool time_of_approach(zeno_precise offset, zeno_precise motion, double radius, double *fraction)
{
    double approach = -zeno_precise_dot(offset, motion);
    if (approach <= 0.0)
        return false;
    double speed_square = zeno_precise_dot(motion, motion);
    zeno_precise nearest = zeno_precise_add_scaled(offset, motion, approach / speed_square);
    double room = radius * radius - zeno_precise_dot(nearest, nearest);
    if (room < 0.0)
        return false;
    double entry = approach / speed_square - sqrt(room / speed_square);
    *fraction = entry > 0.0 ? entry : 0.0;
    return true;
}

static void cast_at_edge_and_corner(cast *sweep, zeno_precise corner, zeno_precise next, uint32_t triangle)
{
    zeno_precise offset = zeno_precise_scale(corner, -1.0);
    double fraction;
    if (time_of_approach(offset, sweep->motion, sweep->radius, &fraction))
        offer(sweep, fraction, zeno_precise_add_scaled(offset, sweep->motion, fraction), triangle);

    zeno_precise edge = zeno_precise_subtract(next, corner);
    double length_square = zeno_precise_dot(edge, edge);
    if (length_square == 0.0)
        return;
    double offset_along = zeno_precise_dot(offset, edge) / length_square;
    double motion_along = zeno_precise_dot(sweep->motion, edge) / length_square;
    zeno_precise offset_across = zeno_precise_add_scaled(offset, edge, -offset_along);
    zeno_precise motion_across = zeno_precise_add_scaled(sweep->motion, edge, -motion_along);
    if (!time_of_approach(offset_across, motion_across, sweep->radius, &fraction))
        return;
    double along = offset_along + motion_along * fraction;
    if (along >= 0.0 && along <= 1.0)
        offer(sweep, fraction, zeno_precise_add_scaled(offset_across, motion_across, fraction), triangle);
}

static bool is_over_face(const zeno_precise corners[3], zeno_precise wound_normal, zeno_precise point)
{
    for (int i = 0; i < 3; i++) {
        zeno_precise edge = zeno_precise_subtract(corners[(i + 1) % 3], corners[i]);
        if (zeno_precise_dot(zeno_precise_cross(wound_normal, edge), zeno_precise_subtract(point, corners[i])) < 0.0)
            return false;
    }
    return true;
}

/* Returns whether the face settles the matter, so that the edges need no test. */
static bool cast_at_face(cast *sweep, const zeno_precise corners[3], uint32_t triangle)
{
    zeno_precise wound = zeno_precise_cross(zeno_precise_subtract(corners[1], corners[0]),
                                            zeno_precise_subtract(corners[2], corners[0]));
    double length = sqrt(zeno_precise_dot(wound, wound));
    if (length < 1e-12)
        return false;
    double height = -zeno_precise_dot(wound, corners[0]) / length;
    zeno_precise normal = zeno_precise_scale(wound, (height < 0.0 ? -1.0 : 1.0) / length);
    double gap = fabs(height) - sweep->radius;
    double closing = -zeno_precise_dot(normal, sweep->motion);
    if (gap > 0.0 && gap > closing)
        return true;
    if (closing <= 0.0)
        return false;

    double fraction = gap > 0.0 ? gap / closing : 0.0;
    if (!is_over_face(corners, wound, zeno_precise_scale(sweep->motion, fraction)))
        return false;
    offer(sweep, fraction, normal, triangle);
    return true;
}

static void corners_from(zeno_position origin, const zeno_triangle *triangle, zeno_precise corners[3])
{
    for (int i = 0; i < 3; i++)
        corners[i] = zeno_precise_subtract(zeno_precise_of(triangle->corners[i]), origin);
}

static void cast_at_triangle(cast *sweep, const zeno_collision *collision, uint32_t triangle)
{
    zeno_precise corners[3];
    corners_from(sweep->from, &collision->triangles[triangle], corners);
    if (cast_at_face(sweep, corners, triangle))
        return;
    for (int i = 0; i < 3; i++)
        cast_at_edge_and_corner(sweep, corners[i], corners[(i + 1) % 3], triangle);
}

static float finite_inverse(float value)
{
    return fabsf(value) > 1e-20f ? 1.0f / value : 1e20f;
}

/* Thick enough that rounding to floats cannot make it miss a box. */
static zeno_thick_ray ray_around(zeno_position from, zeno_vector motion, float radius)
{
    zeno_vector origin = zeno_precise_rounded(from);
    return (zeno_thick_ray){
        .origin = origin,
        .motion = motion,
        .inverse_motion = {finite_inverse(motion.x), finite_inverse(motion.y), finite_inverse(motion.z)},
        .thickness = radius + 0.001f + 1e-6f * (zeno_vector_length(origin) + zeno_vector_length(motion)),
        .most_fraction = 1.0f,
    };
}

static uint32_t children_crossed(const zeno_collision *collision, uint32_t node, const zeno_thick_ray *ray)
{
    uint32_t boxes = collision->kernels->cross(&collision->nodes[node].bounds, ray);
    if (node < collision->thin_root || boxes == 0)
        return boxes;
    return boxes & collision->kernels->cross_prisms(&collision->prisms[node - collision->thin_root], ray);
}

bool zeno_collision_cast(const zeno_collision *collision, zeno_position from, zeno_vector motion, float radius,
                         zeno_collision_hit *hit)
{
    cast sweep = {.from = from,
                  .motion = zeno_precise_of(motion),
                  .radius = (double)radius > LEAST_RADIUS ? (double)radius : LEAST_RADIUS,
                  .fraction = 1.0,
                  .triangle = UINT32_MAX};
    zeno_thick_ray ray = ray_around(from, motion, radius);
    uint32_t pending[ZENO_TREE_MOST_PENDING];
    for (uint32_t pending_count = zeno_tree_roots(collision, pending); pending_count > 0;) {
        uint32_t node = pending[--pending_count];
        for (uint32_t mask = children_crossed(collision, node, &ray); mask != 0; mask &= mask - 1) {
            uint32_t child = collision->nodes[node].children[zeno_lowest_lane(mask)];
            if (child & ZENO_TREE_LEAF)
                cast_at_triangle(&sweep, collision, child & ~ZENO_TREE_LEAF);
            else if (child != 0)
                pending[pending_count++] = child;
        }
        ray.most_fraction = (float)sweep.fraction;
    }
    if (sweep.triangle == UINT32_MAX)
        return false;

    zeno_vector back = zeno_vector_direction(zeno_vector_scale(motion, -1.0f), (zeno_vector){0.0f, 1.0f, 0.0f});
    *hit = (zeno_collision_hit){(float)sweep.fraction, zeno_vector_direction(zeno_precise_rounded(sweep.normal), back),
                                sweep.triangle};
    return true;
}

/* Whether a triangle comes within `radius` of the origin. */
static bool is_within(const zeno_precise corners[3], double radius)
{
    for (int i = 0; i < 3; i++) {
        zeno_precise edge = zeno_precise_subtract(corners[(i + 1) % 3], corners[i]);
        double along = -zeno_precise_dot(corners[i], edge) / (zeno_precise_dot(edge, edge) + 1e-100);
        zeno_precise nearest = zeno_precise_add_scaled(corners[i], edge, along < 0.0 ? 0.0 : along > 1.0 ? 1.0 : along);
        if (zeno_precise_dot(nearest, nearest) <= radius * radius)
            return true;
    }
    zeno_precise wound = zeno_precise_cross(zeno_precise_subtract(corners[1], corners[0]),
                                            zeno_precise_subtract(corners[2], corners[0]));
    double height = zeno_precise_dot(wound, corners[0]);
    return height * height < radius * radius * zeno_precise_dot(wound, wound) &&
           is_over_face(corners, wound, (zeno_precise){0});
}

static bool overlaps(const zeno_collision *collision, zeno_position centre, float radius)
{
    zeno_thick_ray still = ray_around(centre, (zeno_vector){0}, radius);
    zeno_bounds bounds = zeno_bounds_grown((zeno_bounds){still.origin, still.origin}, still.thickness);
    zeno_tree_search search;
    zeno_tree_search_start(&search, collision, (zeno_tree_query){.bounds = bounds, .reach = bounds});
    for (uint32_t triangle; zeno_tree_search_next(&search, &triangle, 1) == 1;) {
        zeno_precise corners[3];
        corners_from(centre, &collision->triangles[triangle], corners);
        if (is_within(corners, (double)radius))
            return true;
    }
    return false;
}

bool zeno_collision_cast_projectile(const zeno_collision *collision, zeno_position from, zeno_vector motion,
                                    float radius, zeno_collision_hit *hit)
{
    zeno_collision_hit whole;
    if (!zeno_collision_cast(collision, from, motion, zeno_greater(radius, CENTRE_RADIUS), &whole))
        return false;
    if (overlaps(collision, from, radius))
        return zeno_collision_cast(collision, from, motion, CENTRE_RADIUS, hit);
    *hit = whole;
    return true;
}
