/* The tests that run on eight boxes or triangles at once. A mask has a bit for each lane that passed.
 * No lane's result depends on another lane, so neither a path's width nor the order of gathering can show. */
#ifndef ZENO_SIM_COLLISION_KERNELS_H
#define ZENO_SIM_COLLISION_KERNELS_H

#include "sim/collision/block.h"

/* The gap that a capsule keeps from the map, in metres. */
#define ZENO_SKIN 0.002f

/* Gaps that differ by less than this are the same; it is well above the rounding of a float near an anchor. */
#define ZENO_GAP_NOISE 0.00002f

/* A motion runs along a surface when the sine of its angle into it is below this. */
#define ZENO_PARALLEL_SINE 0.00002f

/* Sweeps keep a capsule farther from the map than this. */
#define ZENO_CLEAR_GAP (0.7f * ZENO_SKIN)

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
    zeno_bounds bounds;
    zeno_vector centre; /* of the lower sphere, from the anchor */
    float axis_length;
    float radius;
    zeno_vector motion;
    float motion_length;
    float gap_of_interest; /* triangles that stay farther than this are left out */
    float spared_fraction; /* of the motion: its last part, which a sweep has found that it will not make */
} zeno_probe;

typedef struct zeno_measures {
    float gap[ZENO_BLOCK_WIDTH]; /* below 0 when the capsule overlaps the triangle */
    zeno_vector_block normal;    /* towards the capsule */
    float plane_gap[ZENO_BLOCK_WIDTH];
    float plane_closing[ZENO_BLOCK_WIDTH]; /* how much of `plane_gap` the motion takes away */
} zeno_measures;

/* Called for the lanes of `mask`, in no promised order. It must not start another measure. If it raises the probe's
 * `spared_fraction`, it need not report triangles that only come to be of interest in that part of the motion. */
typedef void zeno_measure_visitor(void *state, zeno_probe *probe, const zeno_triangle_block *block,
                                  const zeno_measures *measures, uint32_t mask);

typedef struct zeno_kernels {
    /* Fills a group with the `count` triangles, from 0 to 64, that `indices` names. */
    void (*prepare)(zeno_block_group *group, const zeno_triangle *triangles, const uint32_t *indices, uint32_t count,
                    zeno_position anchor);

    uint32_t (*overlap)(const zeno_bounds_block *block, const zeno_bounds *bounds);
    uint32_t (*cross)(const zeno_bounds_block *block, const zeno_thick_ray *ray);
    uint32_t (*overlap_prisms)(const zeno_prism_block *block, const zeno_bounds *bounds);
    uint32_t (*cross_prisms)(const zeno_prism_block *block, const zeno_thick_ray *ray);

    /* A triangle's face is the nearest part of it where `gap` equals `plane_gap`. */
    void (*measure)(zeno_block_group *group, zeno_probe *probe, zeno_measure_visitor *visit, void *state);
} zeno_kernels;

extern const zeno_kernels ZENO_PORTABLE_KERNELS;
extern const zeno_kernels ZENO_AVX2_KERNELS;
extern const zeno_kernels ZENO_NEON_KERNELS;

static inline uint32_t zeno_lowest_lane(uint32_t mask)
{
    return (uint32_t)__builtin_ctz(mask);
}

#endif
