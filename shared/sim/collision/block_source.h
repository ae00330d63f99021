/* The kernel that makes a block from triangles. It is plain loops over the lanes, with no branch in them, which each
 * path's compiler flags turn into that path's instructions. */
#ifndef ZENO_SIM_COLLISION_BLOCK_SOURCE_H
#define ZENO_SIM_COLLISION_BLOCK_SOURCE_H

#include "sim/collision/bounds.h"
#include "sim/collision/kernels.h"
#include "sim/collision/precise.h"

static inline zeno_precise choose(bool first, zeno_precise a, zeno_precise b)
{
    return (zeno_precise){first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

static inline zeno_precise corner_from(const zeno_vector_block *corners, uint32_t lane, zeno_position anchor)
{
    return zeno_precise_subtract(zeno_precise_of(zeno_vector_block_get(corners, lane)), anchor);
}

/* An edge with no length runs against `opposite`, so that no point is on the inner side of both. */
static inline void prepare_edges(zeno_edge_block *restrict edges, const zeno_vector_block *starts,
                                 const zeno_vector_block *ends, const zeno_vector_block *opposite, zeno_position anchor)
{
    for (uint32_t lane = 0; lane < ZENO_BLOCK_WIDTH; lane++) {
        zeno_precise from = corner_from(starts, lane, anchor);
        zeno_precise span = zeno_precise_subtract(corner_from(ends, lane, anchor), from);
        double length = sqrt(zeno_precise_dot(span, span));
        zeno_precise fallback = zeno_precise_scale(zeno_precise_of(zeno_vector_block_get(opposite, lane)), -1.0);
        zeno_precise direction = choose(length > 1e-12, zeno_precise_scale(span, 1.0 / (length + 1e-100)), fallback);
        double nearest = -zeno_precise_dot(from, direction);
        nearest = nearest > 0.0 ? nearest : 0.0;
        nearest = nearest < length ? nearest : length;

        zeno_vector_block_set(&edges->point, lane,
                              zeno_precise_rounded(zeno_precise_add_scaled(from, direction, nearest)));
        zeno_vector_block_set(&edges->direction, lane, zeno_precise_rounded(direction));
        edges->start[lane] = (float)-nearest;
        edges->end[lane] = (float)(length - nearest);
    }
}

/* A triangle with no area lies in many planes; an upright one keeps it from passing for ground. */
static inline void prepare_planes(zeno_triangle_block *restrict block, const zeno_vector_block corners[3],
                                  zeno_position anchor)
{
    for (uint32_t lane = 0; lane < ZENO_BLOCK_WIDTH; lane++) {
        zeno_precise first = corner_from(&corners[0], lane, anchor);
        zeno_precise longest = zeno_precise_subtract(corner_from(&corners[1], lane, anchor), first);
        zeno_precise normal =
            zeno_precise_cross(longest, zeno_precise_subtract(corner_from(&corners[2], lane, anchor), first));
        bool has_area = zeno_precise_dot(normal, normal) > 1e-16 * zeno_precise_dot(longest, longest);
        normal = choose(has_area, normal, (zeno_precise){-longest.z, 0.0, longest.x});
        double length = sqrt(zeno_precise_dot(normal, normal));
        normal =
            choose(length > 1e-20, zeno_precise_scale(normal, 1.0 / (length + 1e-100)), (zeno_precise){1.0, 0.0, 0.0});

        zeno_vector_block_set(&block->normal, lane, zeno_precise_rounded(normal));
        block->plane_offset[lane] = (float)zeno_precise_dot(normal, first);
    }
}

static inline void prepare_bounds(zeno_bounds_block *restrict bounds, const zeno_vector_block corners[3],
                                  uint32_t count)
{
    for (uint32_t lane = 0; lane < ZENO_BLOCK_WIDTH; lane++) {
        const zeno_vector triangle[] = {zeno_vector_block_get(&corners[0], lane),
                                        zeno_vector_block_get(&corners[1], lane),
                                        zeno_vector_block_get(&corners[2], lane)};
        zeno_bounds_block_set(bounds, lane, zeno_bounds_of_corners(triangle));
    }
    for (uint32_t lane = count; lane < ZENO_BLOCK_WIDTH; lane++)
        zeno_bounds_block_set(bounds, lane, ZENO_EMPTY_BOUNDS);
}

static inline void prepare_block(zeno_triangle_block *block, const zeno_triangle *triangles, const uint32_t *indices,
                                 uint32_t count, zeno_position anchor)
{
    static const zeno_vector_block EAST = {.x = {1, 1, 1, 1, 1, 1, 1, 1}};
    zeno_vector_block corners[3];
    for (uint32_t lane = 0; lane < ZENO_BLOCK_WIDTH; lane++) {
        block->triangle[lane] = indices[lane < count ? lane : 0];
        for (int i = 0; i < 3; i++)
            zeno_vector_block_set(&corners[i], lane, triangles[block->triangle[lane]].corners[i]);
    }
    prepare_bounds(&block->bounds, corners, count);
    prepare_planes(block, corners, anchor);
    for (int i = 0; i < 3; i++)
        prepare_edges(&block->edges[i], &corners[i], &corners[(i + 1) % 3], i == 0 ? &EAST : &block->edges[0].direction,
                      anchor);
}

static inline zeno_bounds bounds_of_block(const zeno_bounds_block *block)
{
    zeno_bounds all = ZENO_EMPTY_BOUNDS;
    for (uint32_t lane = 0; lane < ZENO_BLOCK_WIDTH; lane++)
        all = zeno_bounds_join(
            all, (zeno_bounds){zeno_vector_block_get(&block->least, lane), zeno_vector_block_get(&block->most, lane)});
    return all;
}

static void prepare_group(zeno_block_group *group, const zeno_triangle *triangles, const uint32_t *indices,
                          uint32_t count, zeno_position anchor)
{
    group->centre = (zeno_vector){0};
    group->axis_length = group->radius = 0.0f;
    group->first_block = 0;
    for (uint32_t i = 0; i < ZENO_GROUP_BLOCKS; i++) {
        group->known_lanes[i] = 0;
        zeno_bounds_block_set(&group->bounds, i, ZENO_EMPTY_BOUNDS);
    }
    for (uint32_t first = 0; first < count; first += ZENO_BLOCK_WIDTH) {
        zeno_triangle_block *block = &group->blocks[first / ZENO_BLOCK_WIDTH];
        uint32_t width = count - first < ZENO_BLOCK_WIDTH ? count - first : ZENO_BLOCK_WIDTH;
        prepare_block(block, triangles, indices + first, width, anchor);
        zeno_bounds_block_set(&group->bounds, first / ZENO_BLOCK_WIDTH, bounds_of_block(&block->bounds));
    }
}

#endif
