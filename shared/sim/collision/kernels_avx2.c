/* The only file that is compiled for AVX2. Nothing in it runs before the processor has been asked. */
#define ZENO_LANE_COUNT 8
#include "sim/collision/lanes.h"

#include <immintrin.h>

static inline lanes lanes_lesser(lanes a, lanes b)
{
    return _mm256_min_ps(a, b);
}

static inline lanes lanes_greater(lanes a, lanes b)
{
    return _mm256_max_ps(a, b);
}

static inline lanes lanes_root(lanes a)
{
    return _mm256_sqrt_ps(a);
}

static inline uint32_t lanes_bits(lane_mask mask)
{
    return (uint32_t)_mm256_movemask_ps((lanes)mask);
}

#include "sim/collision/block_source.h"
#include "sim/collision/kernel_source.h"
#include "sim/collision/prism_source.h"
#include "sim/collision/probe_source.h"

const zeno_kernels ZENO_AVX2_KERNELS = {prepare_group, overlap_block, cross_block,   overlap_prisms,
                                        cross_prisms,  limit_motion,  visit_contacts};
