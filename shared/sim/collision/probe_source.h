/* The kernels that run a probe against a group: one finds its contacts, and one limits its motion. */
#ifndef ZENO_SIM_COLLISION_PROBE_SOURCE_H
#define ZENO_SIM_COLLISION_PROBE_SOURCE_H

#include "sim/collision/culling_source.h"

/* An edge that would cut less deep than this into the skin is passed. The hidden sides of flush boxes are such. */
#define GRAZE_DEPTH 0.00025f

static inline zeno_contact contact_in_lane(const zeno_block_group *group, uint32_t index, uint32_t lane, bool on_face)
{
    zeno_vector surface = zeno_vector_block_get(&group->blocks[index].normal, lane);
    return (zeno_contact){
        .gap = group->gaps[index].gap[lane],
        .normal = zeno_vector_block_get(&group->gaps[index].normal, lane),
        .surface = zeno_vector_scale(surface, surface.y < 0.0f ? -1.0f : 1.0f),
        .triangle = group->blocks[index].triangle[lane],
        .on_face = on_face,
    };
}

/* Bits are compared, since the two zeros are equal and yet can give different normals. */
static inline uint32_t replace_bits(float *kept, float value)
{
    uint32_t before;
    uint32_t after;
    memcpy(&before, kept, sizeof before);
    memcpy(&after, &value, sizeof after);
    *kept = value;
    return before ^ after;
}

static inline void move_to_probe(zeno_block_group *group, const zeno_probe *probe)
{
    if ((replace_bits(&group->centre.x, probe->centre.x) | replace_bits(&group->centre.y, probe->centre.y) |
         replace_bits(&group->centre.z, probe->centre.z) | replace_bits(&group->radius, probe->radius) |
         replace_bits(&group->axis_length, probe->axis_length)) != 0)
        memset(group->known_lanes, 0, sizeof group->known_lanes);
}

static void visit_contacts(zeno_block_group *group, const zeno_probe *probe, void *state)
{
    const zeno_contact_relay *relay = state;
    move_to_probe(group, probe);
    for (uint32_t blocks = overlap_block(&group->bounds, &probe->bounds); blocks != 0; blocks &= blocks - 1) {
        uint32_t index = zeno_lowest_lane(blocks);
        for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT) {
            measures found;
            if (!measure_lanes(group, index, first, probe, 0.0f, &found))
                continue;
            uint32_t faces = lanes_bits(found.gap == found.plane.gap);
            for (uint32_t near = lanes_bits(found.wanted & (found.gap <= probe->gap_of_interest)); near != 0;
                 near &= near - 1) {
                uint32_t lane = zeno_lowest_lane(near);
                zeno_contact contact = contact_in_lane(group, index, first + lane, faces >> lane & 1);
                relay->visit(relay->state, &contact);
            }
        }
    }
}

/* How much of the motion the lanes of `limiting` are sure to allow, when none touches. */
static inline float allowed_fraction(const measures *found, lane_mask limiting, lanes room)
{
    const plane_measure *plane = &found->plane;
    lanes to_plane =
        lanes_select((plane->gap > ZENO_SKIN) & (plane->closing > 0.0f),
                     (plane->gap - ZENO_SKIN) / lanes_greater(plane->closing, lanes_of(TINY)), lanes_of(0.0f));
    lanes allowed = lanes_greater(room / lanes_greater(found->closing, lanes_of(TINY)), to_plane);
    allowed = lanes_select(limiting, allowed, lanes_of(1.0f));
    float least = allowed[0];
    for (int lane = 1; lane < ZENO_LANE_COUNT; lane++)
        least = zeno_lesser(least, allowed[lane]);
    return least;
}

__attribute__((always_inline)) static inline void
limit_by_lanes(zeno_block_group *group, uint32_t index, uint32_t first, const zeno_probe *probe, zeno_limit *limit)
{
    measures found;
    if (!measure_lanes(group, index, first, probe, limit->fraction, &found))
        return;
    limit->is_cramped |= lanes_bits(found.wanted & (found.gap <= ZENO_CLEAR_GAP)) != 0;
    lanes parallel = lanes_select(found.gap > 0.25f * ZENO_SKIN, lanes_of(ZENO_PARALLEL_SINE * probe->motion_length),
                                  lanes_of(0.0f));
    lane_mask limiting = found.wanted & (found.gap - found.closing <= ZENO_SKIN) & (found.closing > parallel);
    if (lanes_bits(limiting) == 0)
        return;

    float graze_sine = sqrtf(2.0f * GRAZE_DEPTH / probe->radius);
    lane_mask on_face = found.gap == found.plane.gap;
    lane_mask grazes = ~on_face & (found.closing < graze_sine * probe->motion_length);
    lanes room = found.gap - lanes_select(grazes, lanes_of(ZENO_SKIN - 2.0f * GRAZE_DEPTH), lanes_of(ZENO_SKIN));
    limiting &= room < found.closing;
    uint32_t touching =
        lanes_bits(limiting & (room <= lanes_select(grazes, lanes_of(GRAZE_DEPTH), lanes_of(ZENO_GAP_NOISE))));
    float before = limit->fraction;
    if (touching == 0 && before > 0.0f)
        limit->fraction = zeno_lesser(allowed_fraction(&found, limiting, room), before);
    for (; touching != 0; touching &= touching - 1) {
        uint32_t lane = zeno_lowest_lane(touching);
        zeno_limit_touch(limit, contact_in_lane(group, index, first + lane, lanes_bits(on_face) >> lane & 1));
    }
    group->first_block = limit->fraction < before ? index : group->first_block;
}

static void limit_motion(zeno_block_group *group, const zeno_probe *probe, void *limit)
{
    uint32_t blocks = overlap_block(&group->bounds, &probe->bounds);
    if (blocks == 0)
        return;
    move_to_probe(group, probe);
    uint32_t start = group->first_block;
    for (uint32_t turn = (uint8_t)((blocks | blocks << ZENO_GROUP_BLOCKS) >> start); turn != 0; turn &= turn - 1)
        for (uint32_t first = 0; first < ZENO_BLOCK_WIDTH; first += ZENO_LANE_COUNT)
            limit_by_lanes(group, (start + zeno_lowest_lane(turn)) % ZENO_GROUP_BLOCKS, first, probe, limit);
}

#endif
