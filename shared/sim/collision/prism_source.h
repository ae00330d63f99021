/* The kernels that test prisms. Like those of kernel_source.h, each path compiles them for its own lanes. */
#ifndef ZENO_SIM_COLLISION_PRISM_SOURCE_H
#define ZENO_SIM_COLLISION_PRISM_SOURCE_H

#include "sim/collision/kernels.h"
#include "sim/collision/lanes.h"

static inline lanes lanes_magnitude(lanes a)
{
    return lanes_greater(a, -a);
}

static uint32_t overlap_prisms(const zeno_prism_block *block, const zeno_bounds *bounds)
{
    lane_vector middle = lane_vector_of(zeno_vector_scale(zeno_vector_add(bounds->least, bounds->most), 0.5f));
    lane_vector half = lane_vector_of(zeno_vector_scale(zeno_vector_subtract(bounds->most, bounds->least), 0.5f));
    uint32_t mask = 0;
    for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT) {
        lane_mask meets = ~(lane_mask){0};
        for (const zeno_slab_block *slab = block->slabs; slab < block->slabs + 2; slab++) {
            lane_vector axis = lane_vector_load(&slab->axis, first);
            lanes at = lane_vector_dot(axis, middle);
            lanes reach = lane_vector_dot(
                (lane_vector){lanes_magnitude(axis.x), lanes_magnitude(axis.y), lanes_magnitude(axis.z)}, half);
            meets &= (at + reach >= lanes_load(slab->least + first)) & (at - reach <= lanes_load(slab->most + first));
        }
        mask |= lanes_bits(meets) << first;
    }
    return mask;
}

static uint32_t cross_prisms(const zeno_prism_block *block, const zeno_thick_ray *ray)
{
    uint32_t mask = 0;
    for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT) {
        lanes entry = lanes_of(0.0f);
        lanes leave = lanes_of(ray->most_fraction);
        for (const zeno_slab_block *slab = block->slabs; slab < block->slabs + 2; slab++) {
            lane_vector axis = lane_vector_load(&slab->axis, first);
            lanes at = lane_vector_dot(axis, lane_vector_of(ray->origin));
            lanes rate = lane_vector_dot(axis, lane_vector_of(ray->motion));
            rate = lanes_select(lanes_magnitude(rate) > 1e-20f, rate, lanes_of(1e-20f));
            lanes at_least = (lanes_load(slab->least + first) - at - ray->thickness) / rate;
            lanes at_most = (lanes_load(slab->most + first) - at + ray->thickness) / rate;
            entry = lanes_greater(entry, lanes_lesser(at_least, at_most));
            leave = lanes_lesser(leave, lanes_greater(at_least, at_most));
        }
        mask |= lanes_bits(entry <= leave) << first;
    }
    return mask;
}

#endif
