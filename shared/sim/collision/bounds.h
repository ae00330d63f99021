/* Axis-aligned boxes, and the least and greatest of two floats. Unlike fminf and fmaxf, these pick the same zero on
 * every machine. */
#ifndef ZENO_SIM_COLLISION_BOUNDS_H
#define ZENO_SIM_COLLISION_BOUNDS_H

#include "sim/collision/block.h"

#include <float.h>

#define ZENO_EMPTY_BOUNDS ((zeno_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline float zeno_lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float zeno_greater(float a, float b)
{
    return a > b ? a : b;
}

static inline zeno_bounds zeno_bounds_join(zeno_bounds a, zeno_bounds b)
{
    return (zeno_bounds){
        {zeno_lesser(a.least.x, b.least.x), zeno_lesser(a.least.y, b.least.y), zeno_lesser(a.least.z, b.least.z)},
        {zeno_greater(a.most.x, b.most.x), zeno_greater(a.most.y, b.most.y), zeno_greater(a.most.z, b.most.z)}};
}

static inline zeno_bounds zeno_bounds_of_corners(const zeno_vector corners[3])
{
    zeno_bounds two = zeno_bounds_join((zeno_bounds){corners[0], corners[0]}, (zeno_bounds){corners[1], corners[1]});
    return zeno_bounds_join(two, (zeno_bounds){corners[2], corners[2]});
}

static inline zeno_bounds zeno_bounds_moved(zeno_bounds a, zeno_vector by)
{
    return (zeno_bounds){zeno_vector_add(a.least, by), zeno_vector_add(a.most, by)};
}

static inline zeno_bounds zeno_bounds_swept(zeno_bounds a, zeno_vector motion)
{
    return zeno_bounds_join(a, zeno_bounds_moved(a, motion));
}

static inline zeno_bounds zeno_bounds_grown(zeno_bounds a, float margin)
{
    zeno_vector by = {margin, margin, margin};
    return (zeno_bounds){zeno_vector_subtract(a.least, by), zeno_vector_add(a.most, by)};
}

static inline bool zeno_bounds_contain(const zeno_bounds *outer, const zeno_bounds *inner)
{
    return outer->least.x <= inner->least.x && outer->least.y <= inner->least.y && outer->least.z <= inner->least.z &&
           outer->most.x >= inner->most.x && outer->most.y >= inner->most.y && outer->most.z >= inner->most.z;
}

static inline bool zeno_bounds_meet(const zeno_bounds *a, const zeno_bounds *b)
{
    return a->least.x <= b->most.x && a->least.y <= b->most.y && a->least.z <= b->most.z && a->most.x >= b->least.x &&
           a->most.y >= b->least.y && a->most.z >= b->least.z;
}

static inline void zeno_bounds_block_set(zeno_bounds_block *block, uint32_t lane, zeno_bounds bounds)
{
    zeno_vector_block_set(&block->least, lane, bounds.least);
    zeno_vector_block_set(&block->most, lane, bounds.most);
}

#endif
