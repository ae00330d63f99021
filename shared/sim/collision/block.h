/* Triangles eight at a time, as the SIMD kernels read them. Internal, but visible because a zeno_move_cache holds some.
 *
 * A block is in floats, measured from an anchor near the capsule, and is worked out in doubles. It holds no corners,
 * which may be kilometres away, but a plane and a nearby point on each edge; so a triangle's size costs no accuracy. */
#ifndef ZENO_SIM_COLLISION_BLOCK_H
#define ZENO_SIM_COLLISION_BLOCK_H

#include "sim/vector.h"

#include <stdint.h>

enum {
    ZENO_BLOCK_WIDTH = 8,
    ZENO_GROUP_BLOCKS = ZENO_BLOCK_WIDTH,
    ZENO_GROUP_TRIANGLES = ZENO_GROUP_BLOCKS * ZENO_BLOCK_WIDTH,
};

/* In the world's coordinates, borders included. */
typedef struct zeno_bounds {
    zeno_vector least, most;
} zeno_bounds;

typedef struct zeno_vector_block {
    float x[ZENO_BLOCK_WIDTH], y[ZENO_BLOCK_WIDTH], z[ZENO_BLOCK_WIDTH];
} zeno_vector_block;

/* An unused lane has `least` above `most`. */
typedef struct zeno_bounds_block {
    zeno_vector_block least, most;
} zeno_bounds_block;

/* An edge is `point + t * direction`, for t from `start` to `end`. */
typedef struct zeno_edge_block {
    zeno_vector_block point, direction;
    float start[ZENO_BLOCK_WIDTH], end[ZENO_BLOCK_WIDTH];
} zeno_edge_block;

typedef struct zeno_triangle_block {
    zeno_bounds_block bounds;
    zeno_vector_block normal;
    float plane_offset[ZENO_BLOCK_WIDTH];
    zeno_edge_block edges[3]; /* counter-clockwise about the normal, the longest first */
    uint32_t triangle[ZENO_BLOCK_WIDTH];
} zeno_triangle_block;

/* How a block's triangles lie from a capsule. Its motion plays no part, and a step mostly measures twice from one place
 * (to settle and to walk on), so this is kept. */
typedef struct zeno_gap_block {
    float gap[ZENO_BLOCK_WIDTH];
    zeno_vector_block normal;
} zeno_gap_block;

/* Up to eight blocks, with a box around each, and what is known of them from one place. */
typedef struct zeno_block_group {
    zeno_bounds_block bounds;
    zeno_vector centre;
    float axis_length;
    float radius;
    uint32_t first_block;                   /* the last to cut a sweep short, and so the likeliest to do it again */
    uint8_t known_lanes[ZENO_GROUP_BLOCKS]; /* of `gaps`, for the capsule above */
    zeno_gap_block gaps[ZENO_GROUP_BLOCKS];
    zeno_triangle_block blocks[ZENO_GROUP_BLOCKS];
} zeno_block_group;

/* Holds every triangle of `map` that can bear on a probe within `region` which moves at most `longest_motion`. */
typedef struct zeno_block_cache {
    uint64_t map; /* 0 when the cache is empty */
    zeno_position anchor;
    zeno_bounds region;
    float longest_motion;
    float caution; /* from 0 to 1: how much of the usual room around the capsule to give up among dense triangles */
    zeno_block_group group;
} zeno_block_cache;

static inline void zeno_vector_block_set(zeno_vector_block *block, uint32_t lane, zeno_vector value)
{
    block->x[lane] = value.x;
    block->y[lane] = value.y;
    block->z[lane] = value.z;
}

static inline zeno_vector zeno_vector_block_get(const zeno_vector_block *block, uint32_t lane)
{
    return (zeno_vector){block->x[lane], block->y[lane], block->z[lane]};
}

#endif
