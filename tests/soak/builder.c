#include "soak/builder.h"

#include <assert.h>

double any_size(zeno_random *random, double least, double most)
{
    return exp(zeno_random_between(random, log(least), log(most)));
}

static point south_of(const builder *level)
{
    return (point){-level->east.z, 0, level->east.x};
}

point builder_to_world(const builder *level, point place)
{
    return point_raised(point_along(point_along(level->origin, level->east, place.x), south_of(level), place.z),
                        place.y);
}

point builder_from_world(const builder *level, point place)
{
    point offset = point_minus(place, level->origin);
    return (point){point_dot(offset, level->east), offset.y, point_dot(offset, south_of(level))};
}

void builder_add_triangle(builder *level, point a, point b, point c)
{
    const point corners[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        assert(level->corner_count < 3 * LEVEL_MOST_TRIANGLES);
        level->storage->corners[level->corner_count] = point_rounded(builder_to_world(level, corners[i]));
        level->storage->indices[level->corner_count] = level->corner_count;
        level->corner_count++;
    }
}

void builder_add_sheet(builder *level, point corner, point side, point other_side)
{
    point opposite = point_plus(point_plus(corner, side), other_side);
    builder_add_triangle(level, corner, point_plus(corner, side), opposite);
    builder_add_triangle(level, corner, opposite, point_plus(corner, other_side));
}

zeno_triangle_mesh builder_mesh(const builder *level)
{
    const level_mesh *storage = level->storage;
    return (zeno_triangle_mesh){storage->corners, level->corner_count, storage->indices, level->corner_count / 3};
}
