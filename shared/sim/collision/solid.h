/* A solid is a mesh that moves: a part of the map, or a box. It turns only about the y axis, so a capsule is upright in
 * its frame too, and every query runs there, on triangles that never change. */
#ifndef ZENO_SIM_COLLISION_SOLID_H
#define ZENO_SIM_COLLISION_SOLID_H

#include "sim/collision/block.h"
#include "sim/collision/collision.h"

/* Where a solid's frame is. */
typedef struct zeno_placement {
    zeno_position position;
    double yaw_degrees;
    double sine, cosine;
} zeno_placement;

/* A solid during one tick. */
typedef struct zeno_solid {
    uint32_t id;
    const zeno_collision *mesh; /* NULL for a box */
    zeno_bounds bounds;         /* in its own frame */
    zeno_placement from, to;    /* as the tick begins and ends */
} zeno_solid;

/* The solids that one step may meet; see near_solids.h. */
typedef struct zeno_near_solids zeno_near_solids;
typedef struct zeno_solid_cache zeno_solid_cache;

zeno_placement zeno_placement_make(zeno_position position, double yaw_degrees);
zeno_placement zeno_placement_between(const zeno_placement *from, const zeno_placement *to, double fraction);

static inline zeno_position zeno_placement_to_world(const zeno_placement *placement, zeno_position local)
{
    return (zeno_position){placement->position.x + (local.x * placement->cosine + local.z * placement->sine),
                           placement->position.y + local.y,
                           placement->position.z + (local.z * placement->cosine - local.x * placement->sine)};
}

static inline zeno_position zeno_placement_to_local(const zeno_placement *placement, zeno_position world)
{
    double x = world.x - placement->position.x;
    double z = world.z - placement->position.z;
    return (zeno_position){x * placement->cosine - z * placement->sine, world.y - placement->position.y,
                           z * placement->cosine + x * placement->sine};
}

static inline zeno_vector zeno_placement_turn_out(const zeno_placement *placement, zeno_vector local)
{
    return (zeno_vector){(float)((double)local.x * placement->cosine + (double)local.z * placement->sine), local.y,
                         (float)((double)local.z * placement->cosine - (double)local.x * placement->sine)};
}

static inline zeno_vector zeno_placement_turn_in(const zeno_placement *placement, zeno_vector world)
{
    return (zeno_vector){(float)((double)world.x * placement->cosine - (double)world.z * placement->sine), world.y,
                         (float)((double)world.z * placement->cosine + (double)world.x * placement->sine)};
}

static inline bool zeno_solid_moves(const zeno_solid *solid)
{
    return !zeno_position_equal(solid->from.position, solid->to.position) ||
           solid->from.yaw_degrees != solid->to.yaw_degrees;
}

/* Holds a shape with these bounds at any yaw. */
zeno_bounds zeno_bounds_at_any_yaw(zeno_bounds local);

#endif
