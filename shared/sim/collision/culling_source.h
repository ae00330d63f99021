/* Measures the triangles of a block that can bear on a probe. Cheap bounds rule most out before any distance is found.
 */
#ifndef ZENO_SIM_COLLISION_CULLING_SOURCE_H
#define ZENO_SIM_COLLISION_CULLING_SOURCE_H

#include "sim/collision/distance_source.h"
#include "sim/collision/kernel_source.h"

/* The bounds err on the side of keeping a triangle by this much, which is more than any rounding. */
#define BOUND_SLACK (4.0f * ZENO_GAP_NOISE)

/* Only the lanes that are `wanted` mean anything. */
typedef struct measures {
    plane_measure plane;
    lanes gap;
    lanes closing; /* how much of the gap the motion takes away */
    lane_mask wanted;
} measures;

/* Running along a plane is what carries a capsule over the seams of a floor or a wall with no further test. */
static inline lane_mask stays_off_plane(const plane_measure *plane, const zeno_probe *probe)
{
    lanes least_gap = plane->gap - lanes_greater(plane->closing, lanes_of(0.0f));
    lane_mask runs_along = (plane->closing < ZENO_PARALLEL_SINE * probe->motion_length) & (plane->gap > ZENO_CLEAR_GAP);
    return (least_gap > probe->gap_of_interest) | (probe->motion_length > 0.0f ? runs_along : (lane_mask){0});
}

/* How far apart, on one axis, a box is from a spot that moves by `motion`. */
static inline lanes apart_from_spot(const float *least, const float *most, lanes spot, lanes motion, float slack)
{
    lanes zero = lanes_of(0.0f);
    lanes ahead = lanes_load(least) - lanes_greater(motion, zero) - spot;
    lanes behind = spot - (lanes_load(most) - lanes_lesser(motion, zero));
    return lanes_greater(lanes_greater(ahead, behind) - slack, zero);
}

/* A triangle limits a motion m only if it has a point within the root of (R^2 + m^2) of the axis at the motion's end,
 * where R is the radius and the gap of interest. Such points of a plane lie in a disc about the spot where the capsule
 * would touch it, and on smooth ground that disc is small. This asks whether the triangle's box, seen from above,
 * reaches the disc. */
static inline lane_mask reaches_touched_spot(const zeno_bounds_block *bounds, uint32_t first, const zeno_probe *probe,
                                             lane_vector normal, lanes least_gap, float fraction)
{
    float travel = fraction * probe->motion_length;
    float gap = probe->gap_of_interest + BOUND_SLACK;
    lanes disc_square = gap * gap + travel * travel + 2.0f * probe->radius * (gap - least_gap);

    /* A face seems to reach a little past its edges, and the more so from afar. */
    float slack = ZENO_BOUNDS_MARGIN + 0.005f * (1.0f + probe->radius + travel);
    lanes x = apart_from_spot(bounds->least.x + first, bounds->most.x + first, probe->axis_x - normal.x * probe->radius,
                              lanes_of(probe->motion.x) * fraction, slack);
    lanes z = apart_from_spot(bounds->least.z + first, bounds->most.z + first, probe->axis_z - normal.z * probe->radius,
                              lanes_of(probe->motion.z) * fraction, slack);
    return x * x + z * z <= disc_square;
}

/* Returns false if no triangle can be of interest within the first `fraction` of the motion. */
__attribute__((always_inline)) static inline bool measure_lanes(zeno_block_group *group, uint32_t index, uint32_t first,
                                                                const zeno_probe *probe, float fraction,
                                                                measures *found)
{
    const zeno_triangle_block *block = &group->blocks[index];
    zeno_gap_block *gaps = &group->gaps[index];
    plane_measure plane = measure_plane(block, first, probe);
    lanes least_gap = plane.gap - lanes_greater(plane.closing, lanes_of(0.0f)) * fraction;
    lane_mask wanted = overlapping_lanes(&block->bounds, first, &probe->bounds) & ~stays_off_plane(&plane, probe) &
                       (least_gap <= probe->gap_of_interest + BOUND_SLACK);
    if (lanes_bits(wanted) == 0)
        return false;
    uint32_t known = (uint32_t)group->known_lanes[index] >> first;
    if ((lanes_bits(wanted) & ~known) != 0) {
        wanted &= reaches_touched_spot(&block->bounds, first, probe, plane.normal, least_gap, fraction);
        if (lanes_bits(wanted) == 0)
            return false;
        if ((lanes_bits(wanted) & ~known) != 0)
            find_gaps(group, index, first, probe, &plane, lanes_bits(wanted));
    }
    lanes closing = -lane_vector_dot(lane_vector_load(&gaps->normal, first), lane_vector_of(probe->motion));
    *found = (measures){plane, lanes_load(gaps->gap + first), closing, wanted};
    return true;
}

#endif
