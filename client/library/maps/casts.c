#include "library/maps/maps.h"

bool zeno_cast_ray_at(const zeno_map *map, zeno_xyz from, zeno_xyz to, zeno_xyz *hit)
{
    zeno_position start = zeno_position_of(from);
    zeno_position end = zeno_position_of(to);
    zeno_collision_hit contact;
    if (!zeno_xyz_is_within(from, ZENO_MOST_QUERY_METRES) || !zeno_xyz_is_within(to, ZENO_MOST_QUERY_METRES) ||
        !zeno_collision_cast(map->collision, start, zeno_position_offset(start, end), 0.0f, &contact))
        return false;
    if (hit != NULL)
        *hit = zeno_xyz_of(zeno_position_between(start, end, (double)contact.fraction));
    return true;
}

void zeno_cast_along_curve(const zeno_collision *collision, const zeno_arrow_curve *curve, float radius, double from_t,
                           double to_t, double *hit_t)
{
    zeno_position from = zeno_arrow_curve_point(curve, from_t);
    zeno_vector motion = zeno_position_offset(from, zeno_arrow_curve_point(curve, to_t));
    zeno_collision_hit hit;
    if (zeno_collision_cast_projectile(collision, from, motion, radius, &hit))
        *hit_t = from_t + (to_t - from_t) * (double)hit.fraction;
}
