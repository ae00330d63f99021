/* The tests that run on eight boxes or triangles at once. A mask has a bit for each lane that passed.
 * No lane's result depends on another lane, so neither a path's width nor the order of gathering can show. */
#ifndef ZENO_SIM_COLLISION_KERNELS_H
#define ZENO_SIM_COLLISION_KERNELS_H

#include "sim/collision/block.h"
#include "sim/collision/contact.h"

/* The gap that a capsule keeps from the map, in metres. */
#define ZENO_SKIN 0.002f

/* Gaps that differ by less than this are the same; it is well above the rounding of a float near an anchor. */
#define ZENO_GAP_NOISE 0.00002f

/* A motion runs along a surface when the sine of its angle into it is below this. */
#define ZENO_PARALLEL_SINE 0.00002f

/* Sweeps keep a capsule farther from the map than this. */
#define ZENO_CLEAR_GAP (0.7f * ZENO_SKIN)

/* A capsule's bounds are this much larger than it, which holds its skin and the rounding of a float in the world. */
#define ZENO_BOUNDS_MARGIN 0.008f

typedef struct zeno_triangle {
    zeno_vector corners[3]; /* the longest edge runs from the first to the second */
} zeno_triangle;

/* The space between two parallel planes: the points whose dot product with `axis` is from `least` to `most`. */
typedef struct zeno_slab_block {
    zeno_vector_block axis; /* of length 1, or 0 in a slab that holds everything */
    float least[ZENO_BLOCK_WIDTH], most[ZENO_BLOCK_WIDTH];
} zeno_slab_block;

/* Two slabs that cross, which fit long thin triangles at any angle. */
typedef struct zeno_prism_block {
    zeno_slab_block slabs[2];
} zeno_prism_block;

/* A segment, and how far from it a box still counts as crossed. */
typedef struct zeno_thick_ray {
    zeno_vector origin;
    zeno_vector motion;
    zeno_vector inverse_motion; /* finite */
    float thickness;
    float most_fraction;
} zeno_thick_ray;

/* An upright capsule that is about to move, or with no motion one that asks what is near it. */
typedef struct zeno_probe {
    zeno_bounds bounds;   /* of the whole motion */
    zeno_vector centre;   /* of the lower sphere, from the anchor */
    float axis_x, axis_z; /* in the world, and as coarse as the bounds */
    float axis_length;
    float radius;
    zeno_vector motion;
    float motion_length;
    float gap_of_interest; /* triangles that stay farther than this are left out */
} zeno_probe;

typedef void zeno_probe_kernel(zeno_block_group *group, const zeno_probe *probe, void *state);

typedef struct zeno_kernels {
    /* Fills a group with the `count` triangles, from 0 to 64, that `indices` names. */
    void (*prepare)(zeno_block_group *group, const zeno_triangle *triangles, const uint32_t *indices, uint32_t count,
                    zeno_position anchor);

    uint32_t (*overlap)(const zeno_bounds_block *block, const zeno_bounds *bounds);
    uint32_t (*cross)(const zeno_bounds_block *block, const zeno_thick_ray *ray);
    uint32_t (*overlap_prisms)(const zeno_prism_block *block, const zeno_bounds *bounds);
    uint32_t (*cross_prisms)(const zeno_prism_block *block, const zeno_thick_ray *ray);

    zeno_probe_kernel *limit_motion;   /* tightens a zeno_limit */
    zeno_probe_kernel *visit_contacts; /* calls a zeno_contact_relay, which must not start another query */
} zeno_kernels;

extern const zeno_kernels ZENO_PORTABLE_KERNELS;
extern const zeno_kernels ZENO_AVX2_KERNELS;
extern const zeno_kernels ZENO_NEON_KERNELS;

static inline uint32_t zeno_lowest_lane(uint32_t mask)
{
    return (uint32_t)__builtin_ctz(mask);
}

#endif
