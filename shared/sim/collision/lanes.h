/* The thin layer between the kernels and an instruction set. A path defines ZENO_LANE_COUNT, includes this header,
 * defines the four functions that are only declared here, and then includes the headers whose names end in _source.h.
 *
 * Each lane must give the bits of the scalar expression beside the declaration. x86's min and max instructions do;
 * NEON's treat zeros and NaN otherwise, so there they have to be a compare and a select. */
#ifndef ZENO_SIM_COLLISION_LANES_H
#define ZENO_SIM_COLLISION_LANES_H

#include "sim/collision/block.h"

#include <string.h>

typedef float lanes __attribute__((vector_size(ZENO_LANE_COUNT * sizeof(float))));
typedef int32_t lane_mask __attribute__((vector_size(ZENO_LANE_COUNT * sizeof(int32_t))));

typedef struct lane_vector {
    lanes x, y, z;
} lane_vector;

static inline lanes lanes_lesser(lanes a, lanes b);  /* a < b ? a : b */
static inline lanes lanes_greater(lanes a, lanes b); /* a > b ? a : b */
static inline lanes lanes_root(lanes a);             /* sqrtf(a) */
static inline uint32_t lanes_bits(lane_mask mask);   /* bit i is lane i */

static inline lanes lanes_of(float value)
{
    return value - (lanes){0};
}

static inline lanes lanes_load(const float *values)
{
    lanes loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline void lanes_store(float *values, lanes stored)
{
    memcpy(values, &stored, sizeof stored);
}

static inline lanes lanes_select(lane_mask mask, lanes where_set, lanes elsewhere)
{
    return (lanes)((mask & (lane_mask)where_set) | (~mask & (lane_mask)elsewhere));
}

static inline lanes lanes_negate(lane_mask where, lanes a)
{
    return (lanes)((lane_mask)a ^ (where & INT32_MIN));
}

static inline lanes lanes_clamp(lanes a, lanes least, lanes most)
{
    return lanes_lesser(lanes_greater(a, least), most);
}

static inline lane_vector lane_vector_of(zeno_vector a)
{
    return (lane_vector){lanes_of(a.x), lanes_of(a.y), lanes_of(a.z)};
}

static inline lane_vector lane_vector_load(const zeno_vector_block *block, uint32_t first)
{
    return (lane_vector){lanes_load(block->x + first), lanes_load(block->y + first), lanes_load(block->z + first)};
}

static inline void lane_vector_store(zeno_vector_block *block, uint32_t first, lane_vector a)
{
    lanes_store(block->x + first, a.x);
    lanes_store(block->y + first, a.y);
    lanes_store(block->z + first, a.z);
}

static inline lane_vector lane_vector_select(lane_mask mask, lane_vector a, lane_vector b)
{
    return (lane_vector){lanes_select(mask, a.x, b.x), lanes_select(mask, a.y, b.y), lanes_select(mask, a.z, b.z)};
}

static inline lane_vector lane_vector_subtract(lane_vector a, lane_vector b)
{
    return (lane_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline lane_vector lane_vector_scale(lane_vector a, lanes factor)
{
    return (lane_vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline lanes lane_vector_dot(lane_vector a, lane_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lane_vector lane_vector_cross(lane_vector a, lane_vector b)
{
    return (lane_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
