/* Four lanes in plain C, which the compiler turns into whatever vectors the target always has. */
#define ZENO_LANE_COUNT 4
#include "sim/collision/lanes.h"

static inline lanes lanes_lesser(lanes a, lanes b)
{
    return lanes_select(a < b, a, b);
}

static inline lanes lanes_greater(lanes a, lanes b)
{
    return lanes_select(a > b, a, b);
}

static inline lanes lanes_root(lanes a)
{
    return (lanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline uint32_t lanes_bits(lane_mask mask)
{
    lane_mask bits = mask & (lane_mask){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

#include "sim/collision/block_source.h"
#include "sim/collision/kernel_source.h"
#include "sim/collision/prism_source.h"
#include "sim/collision/probe_source.h"

const zeno_kernels ZENO_PORTABLE_KERNELS = {prepare_group, overlap_block, cross_block,   overlap_prisms,
                                            cross_prisms,  limit_motion,  visit_contacts};
