#include "soak/movers.h"

#include "soak/builder.h"

#include <stdlib.h>

/* A corner's number has a bit for each axis on which it is at the far end. */
static const uint32_t BOX[] = {2, 7, 3, 7, 2, 6, 0, 5, 1, 5, 0, 4, 0, 6, 2, 6, 0, 4,
                               1, 7, 3, 7, 1, 5, 0, 3, 1, 3, 0, 2, 4, 7, 5, 7, 4, 6};
static const uint32_t RAMP[] = {0, 5, 1, 5, 0, 4, 1, 7, 3, 7, 1, 5, 0, 7, 3, 7, 0, 4, 0, 3, 1, 4, 7, 5};

static point any_place(zeno_random *random, point least, point most)
{
    point place;
    place.x = zeno_random_between(random, least.x, most.x);
    place.y = least.y + (zeno_random_chance(random, 0.5) ? 0 : zeno_random_between(random, 0, most.y - least.y) / 2);
    place.z = zeno_random_between(random, least.z, most.z);
    return place;
}

/* A deck, a wall, a block, or a sheet that divides the whole level. */
static point any_half_size(zeno_random *random)
{
    double thin = any_size(random, 0.0005, 0.25);
    double wide = zeno_random_between(random, 0.5, 3);
    double deep = zeno_random_between(random, 0.5, 3);
    const point sizes[] = {{wide, thin, deep}, {wide, thin, deep}, {thin, wide, deep}, {wide / 2, deep / 3, deep / 2}};
    return zeno_random_chance(random, 0.08) ? (point){thin, 200, 200} : sizes[zeno_random_below(random, 4)];
}

static void plan_path(mover *item, zeno_random *random, point least, point most)
{
    point from = any_place(random, least, most);
    point to = any_place(random, least, most);
    const point ends[] = {from, to, {to.x, from.y, to.z}, {from.x, to.y, from.z}};
    to = ends[zeno_random_below(random, 4)];
    float yaw = zeno_random_chance(random, 0.5) ? 0 : (float)zeno_random_between(random, -180, 180);
    float turn = zeno_random_chance(random, 0.5) ? 0 : (float)zeno_random_between(random, -360, 360);
    double seconds = zeno_random_chance(random, 0.2) ? any_size(random, 0.003, 1) : any_size(random, 1, 30);
    seconds = greater(seconds, fabs((double)turn) / ZENO_MOST_TURN_RATE);
    bool ease = zeno_random_chance(random, 0.3);
    item->path[0] = (zeno_keyframe){0, point_rounded(from), yaw, false};
    item->path[1] = (zeno_keyframe){seconds, point_rounded(to), yaw + turn, ease};
    item->path[2] = (zeno_keyframe){2 * seconds, point_rounded(from), yaw, ease};
}

static void add_mover(movers *all, uint16_t index, zeno_random *random, point least, point most)
{
    mover *item = &all->items[index];
    item->half = point_of(point_rounded(any_half_size(random)));
    item->is_ramp = zeno_random_chance(random, 0.2);
    plan_path(item, random, least, most);
    for (uint32_t i = 0; i < 8; i++)
        item->corners[i] =
            point_rounded((point){i & 1 ? item->half.x : -item->half.x, i & 2 ? item->half.y : -item->half.y,
                                  i & 4 ? item->half.z : -item->half.z});
    zeno_triangle_mesh mesh = {item->corners, 8, item->is_ramp ? RAMP : BOX, item->is_ramp ? 8 : 12};
    item->shape = reference_create(&mesh);
    all->parts[index] = (zeno_part){.mesh = mesh, .collision = zeno_collision_create(&mesh, ZENO_SIMD_BEST)};
    if (all->parts[index].collision == NULL)
        abort();

    zeno_entity_state state = {.shape = item->is_ramp ? ZENO_SHAPE_PART : ZENO_SHAPE_BOX,
                               .solid = true,
                               .part = index,
                               .extent = zeno_vector_scale(item->corners[7], 2),
                               .path = {0, 3, true, {item->path[0], item->path[1], item->path[2]}}};
    item->id = zeno_entities_add(all->entities, &state, 0);
}

void movers_create(movers *all, zeno_random *random, point least, point most)
{
    all->count = 1 + zeno_random_below(random, MOST_MOVERS);
    all->entities = calloc(1, sizeof *all->entities);
    if (all->entities == NULL)
        abort();
    all->entities->parts = (zeno_parts){all->parts, all->count};
    for (uint32_t i = 0; i < all->count; i++)
        add_mover(all, (uint16_t)i, random, least, most);
}

void movers_destroy(movers *all)
{
    for (uint32_t i = 0; i < all->count; i++) {
        reference_destroy(all->items[i].shape);
        zeno_collision_destroy(all->parts[i].collision);
    }
    free(all->entities);
}

static point origin_at(const mover *item, double seconds, double *radians)
{
    const zeno_keyframe *path = item->path;
    double share = 1 - fabs(fmod(seconds / path[1].seconds, 2) - 1);
    share = path[1].ease ? share * share * (3 - 2 * share) : share;
    *radians = M_PI / 180 * ((double)path[0].yaw_degrees * (1 - share) + (double)path[1].yaw_degrees * share);
    point from = point_of(path[0].position);
    return point_along(from, point_minus(point_of(path[1].position), from), share);
}

static point turned(point offset, double radians)
{
    return (point){offset.x * cos(radians) + offset.z * sin(radians), offset.y,
                   offset.z * cos(radians) - offset.x * sin(radians)};
}

point mover_to_local(const mover *item, double seconds, point place)
{
    double radians;
    point origin = origin_at(item, seconds, &radians);
    return turned(point_minus(place, origin), -radians);
}

point mover_to_world(const mover *item, double seconds, point local)
{
    double radians;
    point origin = origin_at(item, seconds, &radians);
    return point_plus(origin, turned(local, radians));
}

double mover_travel(const mover *item, double from_seconds, double to_seconds, point place)
{
    double from_radians;
    double to_radians;
    point from = origin_at(item, from_seconds, &from_radians);
    double way = point_distance(from, origin_at(item, to_seconds, &to_radians));
    return way + fabs(to_radians - from_radians) * (point_distance(from, place) + way + 1);
}
