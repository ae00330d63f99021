/* The distance from a capsule to the triangles of a block. */
#ifndef ZENO_SIM_COLLISION_DISTANCE_SOURCE_H
#define ZENO_SIM_COLLISION_DISTANCE_SOURCE_H

#include "sim/collision/kernels.h"
#include "sim/collision/lanes.h"

/* Keeps a divisor from being 0, so that no lane ever holds a NaN. */
#define TINY 1e-18f

typedef struct plane_measure {
    lane_vector wound_normal;
    lane_vector normal; /* on the capsule's side */
    lanes centre_height;
    lanes gap;
    lanes closing;
} plane_measure;

/* The capsule's side of a plane is the one that its middle is on, which is also the shorter way out. */
static inline plane_measure measure_plane(const zeno_triangle_block *block, uint32_t first, const zeno_probe *probe)
{
    lane_vector wound = lane_vector_load(&block->normal, first);
    lanes lower = lane_vector_dot(wound, lane_vector_of(probe->centre)) - lanes_load(block->plane_offset + first);
    lanes upper = lower + wound.y * probe->axis_length;
    lane_mask behind = lower + upper < 0.0f;
    return (plane_measure){
        .wound_normal = wound,
        .normal = {lanes_negate(behind, wound.x), lanes_negate(behind, wound.y), lanes_negate(behind, wound.z)},
        .centre_height = lower,
        .gap = lanes_lesser(lanes_negate(behind, lower), lanes_negate(behind, upper)) - probe->radius,
        .closing = lanes_negate(~behind, lane_vector_dot(wound, lane_vector_of(probe->motion))),
    };
}

/* The shortest vector from an edge to the capsule's axis, which is upright: so the two lines come nearest where they
 * do when seen from above. */
static inline lane_vector offset_from_edge(lane_vector from_point, lane_vector direction, lanes start, lanes end,
                                           lanes axis_length)
{
    lanes zero = lanes_of(0.0f);
    lanes level_dot = from_point.x * direction.x + from_point.z * direction.z;
    lanes level_square = lanes_greater(direction.x * direction.x + direction.z * direction.z, lanes_of(TINY));
    lanes along = lanes_clamp(level_dot / level_square, start, end);
    lanes up = lanes_clamp(along * direction.y - from_point.y, zero, axis_length);
    along = lanes_clamp(level_dot + (from_point.y + up) * direction.y, start, end);
    lane_vector offset = lane_vector_subtract(from_point, lane_vector_scale(direction, along));
    offset.y += lanes_clamp(-offset.y, zero, axis_length);
    return offset;
}

/* The shortest vector from an edge to the axis's lower end. Where that vector rises, it has the same bits as the above.
 */
static inline lane_vector offset_to_foot(lane_vector from_point, lane_vector direction, lanes start, lanes end)
{
    lanes level_dot = from_point.x * direction.x + from_point.z * direction.z;
    lanes along = lanes_clamp(level_dot + from_point.y * direction.y, start, end);
    return lane_vector_subtract(from_point, lane_vector_scale(direction, along));
}

/* How far above the lower centre the axis comes nearest to the plane. */
static inline lanes height_nearest_plane(const plane_measure *plane, lanes axis_length)
{
    lanes rise = plane->wound_normal.y;
    lanes divisor = lanes_select(rise * rise > TINY, rise, lanes_of(1e-9f));
    return lanes_clamp(-plane->centre_height / divisor, lanes_of(0.0f), axis_length);
}

/* Returns the gap. With `foot_only` it is that of the lower sphere, which takes far less time. */
__attribute__((always_inline)) static inline lanes measure_triangle(const zeno_triangle_block *block, uint32_t first,
                                                                    const zeno_probe *probe, const plane_measure *plane,
                                                                    bool foot_only, lane_vector *normal)
{
    lanes axis_length = lanes_of(probe->axis_length);
    lanes height = foot_only ? lanes_of(0.0f) : height_nearest_plane(plane, axis_length);
    lane_mask over_face = ~(lane_mask){0};
    lane_vector nearest = plane->normal;
    lanes nearest_square = lanes_of(1.0f / TINY);

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const zeno_edge_block *edge = &block->edges[i];
        lane_vector direction = lane_vector_load(&edge->direction, first);
        lane_vector from_point =
            lane_vector_subtract(lane_vector_of(probe->centre), lane_vector_load(&edge->point, first));
        lanes start = lanes_load(edge->start + first);
        lanes end = lanes_load(edge->end + first);

        lane_vector offset = foot_only ? offset_to_foot(from_point, direction, start, end)
                                       : offset_from_edge(from_point, direction, start, end, axis_length);
        lanes square = lane_vector_dot(offset, offset);
        nearest = lane_vector_select(square < nearest_square, offset, nearest);
        nearest_square = lanes_lesser(square, nearest_square);

        from_point.y += height;
        over_face &= lane_vector_dot(lane_vector_cross(plane->wound_normal, direction), from_point) >= 0.0f;
        /* Rounding would let a sliver's face reach far past its tip, so the longest edge bounds it as well. */
        lanes along = lane_vector_dot(from_point, direction);
        if (i == 0)
            over_face &= (along >= start) & (along <= end);
    }

    lanes distance = lanes_root(nearest_square);
    lanes edge_gap = distance - probe->radius;
    over_face |= (edge_gap < plane->gap + ZENO_GAP_NOISE) | (distance < ZENO_GAP_NOISE);
    nearest = lane_vector_scale(nearest, 1.0f / lanes_greater(distance, lanes_of(TINY)));
    *normal = lane_vector_select(over_face, plane->normal, nearest);
    return lanes_select(over_face, plane->gap, edge_gap);
}

/* A triangle whose nearest point is below the lower sphere's centre is no nearer to the rest of the capsule. The
 * margins are so wide that both ways of measuring pick the same edge, and so give the same bits. */
static inline lane_mask lies_below_foot(lanes gap, lane_vector normal, const zeno_probe *probe)
{
    return (normal.y > 0.1f) & (normal.y * (gap + probe->radius) > 0.02f);
}

/* Finds the gaps of at least the lanes that are `needed`. On a floor, those of the lower sphere will do. */
__attribute__((noinline)) static void find_gaps(zeno_block_group *group, uint32_t index, uint32_t first,
                                                const zeno_probe *probe, const plane_measure *plane, uint32_t needed)
{
    const zeno_triangle_block *block = &group->blocks[index];
    lanes gap = plane->gap;
    lane_vector normal = plane->normal;
    uint32_t known = lanes_bits(lies_below_foot(gap, normal, probe));
    if ((needed & ~known) == 0) {
        gap = measure_triangle(block, first, probe, plane, true, &normal);
        known &= lanes_bits(lies_below_foot(gap, normal, probe));
    }
    if ((needed & ~known) != 0) {
        gap = measure_triangle(block, first, probe, plane, false, &normal);
        known = (1U << ZENO_LANE_COUNT) - 1;
    }
    lanes_store(group->gaps[index].gap + first, gap);
    lane_vector_store(&group->gaps[index].normal, first, normal);
    group->known_lanes[index] |= (uint8_t)(known << first);
}

#endif
