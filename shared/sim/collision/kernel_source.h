/* The kernels, written once. Each path compiles them for its own lanes; lanes.h says how. */
#ifndef ZENO_SIM_COLLISION_KERNEL_SOURCE_H
#define ZENO_SIM_COLLISION_KERNEL_SOURCE_H

#include "sim/collision/bounds.h"
#include "sim/collision/kernels.h"
#include "sim/collision/lanes.h"

/* Keeps a divisor from being 0, so that no lane ever holds a NaN. */
#define TINY 1e-18f

typedef struct plane_measure {
    lane_vector wound_normal;
    lane_vector normal; /* on the capsule's side */
    lanes centre_height;
    lanes gap;
    lanes closing;
} plane_measure;

static inline lane_mask overlapping_lanes(const zeno_bounds_block *block, uint32_t first, const zeno_bounds *bounds)
{
    lane_vector least = lane_vector_load(&block->least, first);
    lane_vector most = lane_vector_load(&block->most, first);
    return (least.x <= bounds->most.x) & (least.y <= bounds->most.y) & (least.z <= bounds->most.z) &
           (most.x >= bounds->least.x) & (most.y >= bounds->least.y) & (most.z >= bounds->least.z);
}

static inline uint32_t overlap_block(const zeno_bounds_block *block, const zeno_bounds *bounds)
{
    uint32_t mask = 0;
    for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT)
        mask |= lanes_bits(overlapping_lanes(block, first, bounds)) << first;
    return mask;
}

static inline void narrow_to_slab(lanes least, lanes most, float thickness, float inverse, lanes *entry, lanes *leave)
{
    lanes at_least = (least - thickness) * inverse;
    lanes at_most = (most + thickness) * inverse;
    *entry = lanes_greater(*entry, inverse < 0.0f ? at_most : at_least);
    *leave = lanes_lesser(*leave, inverse < 0.0f ? at_least : at_most);
}

static uint32_t cross_block(const zeno_bounds_block *block, const zeno_thick_ray *ray)
{
    uint32_t mask = 0;
    for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT) {
        lane_vector least = lane_vector_subtract(lane_vector_load(&block->least, first), lane_vector_of(ray->origin));
        lane_vector most = lane_vector_subtract(lane_vector_load(&block->most, first), lane_vector_of(ray->origin));
        lanes entry = lanes_of(0.0f);
        lanes leave = lanes_of(ray->most_fraction);
        narrow_to_slab(least.x, most.x, ray->thickness, ray->inverse_motion.x, &entry, &leave);
        narrow_to_slab(least.y, most.y, ray->thickness, ray->inverse_motion.y, &entry, &leave);
        narrow_to_slab(least.z, most.z, ray->thickness, ray->inverse_motion.z, &entry, &leave);
        mask |= lanes_bits(entry <= leave) << first;
    }
    return mask;
}

/* The capsule's side of a plane is the one that its middle is on, which is also the shorter way out. */
static inline plane_measure measure_plane(const zeno_triangle_block *block, uint32_t first, const zeno_probe *probe)
{
    lane_vector wound = lane_vector_load(&block->normal, first);
    lanes lower = lane_vector_dot(wound, lane_vector_of(probe->centre)) - lanes_load(block->plane_offset + first);
    lanes upper = lower + wound.y * probe->axis_length;
    lanes side = lanes_select(lower + upper < 0.0f, lanes_of(-1.0f), lanes_of(1.0f));
    lane_vector normal = lane_vector_scale(wound, side);
    return (plane_measure){
        .wound_normal = wound,
        .normal = normal,
        .centre_height = lower,
        .gap = lanes_lesser(lower * side, upper * side) - probe->radius,
        .closing = -lane_vector_dot(normal, lane_vector_of(probe->motion)),
    };
}

/* Running along a plane is what carries a capsule over the seams of a floor or a wall with no further test. */
static inline lane_mask stays_off_plane(const plane_measure *plane, const zeno_probe *probe)
{
    lanes least_gap = plane->gap - lanes_greater(plane->closing, lanes_of(0.0f));
    lane_mask runs_along = (plane->closing < ZENO_PARALLEL_SINE * probe->motion_length) & (plane->gap > ZENO_CLEAR_GAP);
    return (least_gap > probe->gap_of_interest) | (probe->motion_length > 0.0f ? runs_along : (lane_mask){0});
}

/* The shortest vector from an edge to the capsule's axis, which is upright: so the two lines come nearest where they
 * do when seen from above. */
static inline lane_vector offset_from_edge(lane_vector from_point, lane_vector direction, lanes start, lanes end,
                                           lanes axis_length)
{
    lanes zero = lanes_of(0.0f);
    lanes level_dot = from_point.x * direction.x + from_point.z * direction.z;
    lanes level_square = lanes_greater(direction.x * direction.x + direction.z * direction.z, lanes_of(TINY));
    lanes along = lanes_clamp(level_dot / level_square, start, end);
    lanes up = lanes_clamp(along * direction.y - from_point.y, zero, axis_length);
    along = lanes_clamp(level_dot + (from_point.y + up) * direction.y, start, end);
    lane_vector offset = lane_vector_subtract(from_point, lane_vector_scale(direction, along));
    offset.y += lanes_clamp(-offset.y, zero, axis_length);
    return offset;
}

/* How far above the lower centre the axis comes nearest to the plane. */
static inline lanes height_nearest_plane(const plane_measure *plane, lanes axis_length)
{
    lanes rise = plane->wound_normal.y;
    lanes divisor = lanes_select(rise * rise > TINY, rise, lanes_of(1e-9f));
    return lanes_clamp(-plane->centre_height / divisor, lanes_of(0.0f), axis_length);
}

static inline lanes measure_triangle(const zeno_triangle_block *block, uint32_t first, const zeno_probe *probe,
                                     const plane_measure *plane, lane_vector *normal)
{
    lanes axis_length = lanes_of(probe->axis_length);
    lanes height = height_nearest_plane(plane, axis_length);
    lane_mask over_face = ~(lane_mask){0};
    lane_vector nearest = plane->normal;
    lanes nearest_square = lanes_of(1.0f / TINY);

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const zeno_edge_block *edge = &block->edges[i];
        lane_vector direction = lane_vector_load(&edge->direction, first);
        lane_vector from_point =
            lane_vector_subtract(lane_vector_of(probe->centre), lane_vector_load(&edge->point, first));
        lanes start = lanes_load(edge->start + first);
        lanes end = lanes_load(edge->end + first);

        lane_vector offset = offset_from_edge(from_point, direction, start, end, axis_length);
        lanes square = lane_vector_dot(offset, offset);
        nearest = lane_vector_select(square < nearest_square, offset, nearest);
        nearest_square = lanes_lesser(square, nearest_square);

        from_point.y += height;
        over_face &= lane_vector_dot(lane_vector_cross(plane->wound_normal, direction), from_point) >= 0.0f;
        /* Rounding would let a sliver's face reach far past its tip, so the longest edge bounds it as well. */
        lanes along = lane_vector_dot(from_point, direction);
        if (i == 0)
            over_face &= (along >= start) & (along <= end);
    }

    lanes distance = lanes_root(nearest_square);
    lanes edge_gap = distance - probe->radius;
    over_face |= (edge_gap < plane->gap + ZENO_GAP_NOISE) | (distance < ZENO_GAP_NOISE);
    nearest = lane_vector_scale(nearest, 1.0f / lanes_greater(distance, lanes_of(TINY)));
    *normal = lane_vector_select(over_face, plane->normal, nearest);
    return lanes_select(over_face, plane->gap, edge_gap);
}

/* Errs on the side of keeping a triangle, by more than any rounding. */
static inline lane_mask is_reached_in_time(lanes gap, lanes closing, const zeno_probe *probe)
{
    lanes least_gap = gap - lanes_greater(closing, lanes_of(0.0f)) * (1.0f - probe->spared_fraction);
    return least_gap <= probe->gap_of_interest + 4.0f * ZENO_GAP_NOISE;
}

static inline uint32_t measure_block(zeno_block_group *group, uint32_t index, const zeno_probe *probe,
                                     zeno_measures *measures)
{
    const zeno_triangle_block *block = &group->blocks[index];
    zeno_gap_block *kept = &group->gaps[index];
    uint32_t mask = 0;
    for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT) {
        plane_measure plane = measure_plane(block, first, probe);
        lane_mask wanted = overlapping_lanes(&block->bounds, first, &probe->bounds) & ~stays_off_plane(&plane, probe) &
                           is_reached_in_time(plane.gap, plane.closing, probe);
        if (lanes_bits(wanted) == 0)
            continue;

        lane_vector normal;
        if ((group->known_lanes[index] >> first & 1) == 0) {
            lanes_store(kept->gap + first, measure_triangle(block, first, probe, &plane, &normal));
            lane_vector_store(&kept->normal, first, normal);
            group->known_lanes[index] |= (uint8_t)(1U << first);
        }
        lanes gap = lanes_load(kept->gap + first);
        normal = lane_vector_load(&kept->normal, first);
        if (lanes_bits(wanted & (gap <= ZENO_CLEAR_GAP)) != 0)
            group->clear_bounds = ZENO_EMPTY_BOUNDS;
        lanes opening = lane_vector_dot(normal, lane_vector_of(probe->motion));
        wanted &= (gap + opening <= probe->gap_of_interest) & is_reached_in_time(gap, -opening, probe);
        lanes_store(measures->gap + first, gap);
        lane_vector_store(&measures->normal, first, normal);
        lanes_store(measures->plane_gap + first, plane.gap);
        lanes_store(measures->plane_closing + first, plane.closing);
        mask |= lanes_bits(wanted) << first;
    }
    return mask;
}

/* Bits are compared, since the two zeros are equal and yet can give different normals. */
static inline bool replace_bits(float *kept, float value)
{
    uint32_t before;
    uint32_t after;
    memcpy(&before, kept, sizeof before);
    memcpy(&after, &value, sizeof after);
    *kept = value;
    return before != after;
}

/* Returns whether what the group knows already shows that the probe would find nothing. */
static inline bool move_to_probe(zeno_block_group *group, const zeno_probe *probe)
{
    int changes = replace_bits(&group->centre.x, probe->centre.x) + replace_bits(&group->centre.y, probe->centre.y) +
                  replace_bits(&group->centre.z, probe->centre.z) + replace_bits(&group->radius, probe->radius) +
                  replace_bits(&group->axis_length, probe->axis_length);
    bool asks_for_overlaps = probe->gap_of_interest < ZENO_CLEAR_GAP;
    if (changes > 0)
        memset(group->known_lanes, 0, sizeof group->known_lanes);
    else if (asks_for_overlaps && probe->motion_length == 0.0f &&
             zeno_bounds_contain(&group->clear_bounds, &probe->bounds))
        return true;
    group->clear_bounds = asks_for_overlaps ? ZENO_EMPTY_BOUNDS : probe->bounds;
    return false;
}

static void measure_group(zeno_block_group *group, zeno_probe *probe, zeno_measure_visitor *visit, void *state)
{
    uint32_t blocks = overlap_block(&group->bounds, &probe->bounds);
    if (blocks == 0 || move_to_probe(group, probe))
        return;
    uint32_t start = group->first_block;
    for (uint32_t turn = (uint8_t)((blocks | blocks << ZENO_GROUP_BLOCKS) >> start); turn != 0; turn &= turn - 1) {
        uint32_t index = (start + zeno_lowest_lane(turn)) % ZENO_GROUP_BLOCKS;
        zeno_measures measures;
        uint32_t mask = measure_block(group, index, probe, &measures);
        if (mask == 0)
            continue;
        float spared = probe->spared_fraction;
        visit(state, probe, &group->blocks[index], &measures, mask);
        group->first_block = probe->spared_fraction > spared ? index : group->first_block;
    }
}

#endif
