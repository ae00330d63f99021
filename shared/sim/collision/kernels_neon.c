/* Four lanes of NEON, which every aarch64 processor has. */
#define ZENO_LANE_COUNT 4
#include "sim/collision/lanes.h"

#include <arm_neon.h>

static inline lanes lanes_lesser(lanes a, lanes b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static inline lanes lanes_greater(lanes a, lanes b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

static inline lanes lanes_root(lanes a)
{
    return vsqrtq_f32(a);
}

static inline uint32_t lanes_bits(lane_mask mask)
{
    return (uint32_t)vaddvq_s32(mask & (lane_mask){1, 2, 4, 8});
}

#include "sim/collision/block_source.h"
#include "sim/collision/kernel_source.h"
#include "sim/collision/prism_source.h"
#include "sim/collision/probe_source.h"

const zeno_kernels ZENO_NEON_KERNELS = {prepare_group, overlap_block, cross_block,   overlap_prisms,
                                        cross_prisms,  limit_motion,  visit_contacts};
