#include "library/maps/maps.h"

static bool cast_at(const zeno_level *level, zeno_level_cast cast, zeno_collision_hit *hit)
{
    zeno_solid_reader reader;
    zeno_solid_reader_open(&reader, level->solids, level->team);
    cast.ticks_before[0] = level->ticks_before[0];
    cast.ticks_before[1] = level->ticks_before[1];
    return zeno_cast_at_level(level->map, &reader, &cast, hit, NULL);
}

bool zeno_cast_sphere(const zeno_level *level, zeno_position from, zeno_vector motion, float radius,
                      zeno_collision_hit *hit)
{
    return cast_at(level, (zeno_level_cast){.from = from, .motion = motion, .radius = radius}, hit);
}

bool zeno_cast_ray_at(const zeno_level *level, zeno_xyz from, zeno_xyz to, zeno_xyz *hit)
{
    zeno_position start = zeno_position_of(from);
    zeno_position end = zeno_position_of(to);
    zeno_collision_hit contact;
    if (!zeno_xyz_is_within(from, ZENO_MOST_QUERY_METRES) || !zeno_xyz_is_within(to, ZENO_MOST_QUERY_METRES) ||
        !zeno_cast_sphere(level, start, zeno_position_offset(start, end), 0.0f, &contact))
        return false;
    if (hit != NULL)
        *hit = zeno_xyz_of(zeno_position_between(start, end, (double)contact.fraction));
    return true;
}

void zeno_cast_along_curve(const zeno_level *level, const zeno_arrow_curve *curve, float radius, double from_t,
                           double to_t, double *hit_t)
{
    zeno_position from = zeno_arrow_curve_point(curve, from_t);
    zeno_vector motion = zeno_position_offset(from, zeno_arrow_curve_point(curve, to_t));
    zeno_collision_hit hit;
    if (cast_at(level, (zeno_level_cast){.from = from, .motion = motion, .radius = radius, .is_projectile = true},
                &hit))
        *hit_t = from_t + (to_t - from_t) * (double)hit.fraction;
}
