/* The kernels that test boxes, written once. Each path compiles them for its own lanes; lanes.h says how. */
#ifndef ZENO_SIM_COLLISION_KERNEL_SOURCE_H
#define ZENO_SIM_COLLISION_KERNEL_SOURCE_H

#include "sim/collision/bounds.h"
#include "sim/collision/kernels.h"
#include "sim/collision/lanes.h"

static inline lane_mask overlapping_lanes(const zeno_bounds_block *block, uint32_t first, const zeno_bounds *bounds)
{
    lane_vector least = lane_vector_load(&block->least, first);
    lane_vector most = lane_vector_load(&block->most, first);
    return (least.x <= bounds->most.x) & (least.y <= bounds->most.y) & (least.z <= bounds->most.z) &
           (most.x >= bounds->least.x) & (most.y >= bounds->least.y) & (most.z >= bounds->least.z);
}

static inline uint32_t overlap_block(const zeno_bounds_block *block, const zeno_bounds *bounds)
{
    uint32_t mask = 0;
    for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT)
        mask |= lanes_bits(overlapping_lanes(block, first, bounds)) << first;
    return mask;
}

static inline void narrow_to_slab(lanes least, lanes most, float thickness, float inverse, lanes *entry, lanes *leave)
{
    lanes at_least = (least - thickness) * inverse;
    lanes at_most = (most + thickness) * inverse;
    *entry = lanes_greater(*entry, inverse < 0.0f ? at_most : at_least);
    *leave = lanes_lesser(*leave, inverse < 0.0f ? at_least : at_most);
}

static uint32_t cross_block(const zeno_bounds_block *block, const zeno_thick_ray *ray)
{
    uint32_t mask = 0;
    for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT) {
        lane_vector least = lane_vector_subtract(lane_vector_load(&block->least, first), lane_vector_of(ray->origin));
        lane_vector most = lane_vector_subtract(lane_vector_load(&block->most, first), lane_vector_of(ray->origin));
        lanes entry = lanes_of(0.0f);
        lanes leave = lanes_of(ray->most_fraction);
        narrow_to_slab(least.x, most.x, ray->thickness, ray->inverse_motion.x, &entry, &leave);
        narrow_to_slab(least.y, most.y, ray->thickness, ray->inverse_motion.y, &entry, &leave);
        narrow_to_slab(least.z, most.z, ray->thickness, ray->inverse_motion.z, &entry, &leave);
        mask |= lanes_bits(entry <= leave) << first;
    }
    return mask;
}

#endif
