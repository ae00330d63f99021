/* The short list of triangles that one step's queries run on. A query that reaches outside the list, or a place with
 * more triangles than it holds, reads the tree instead and gets the same result, bit for bit. */
#ifndef ZENO_SIM_COLLISION_NEARBY_H
#define ZENO_SIM_COLLISION_NEARBY_H

#include "sim/collision/bounds.h"
#include "sim/collision/tree.h"

/* No more than this many metres of the way ahead are listed. */
#define ZENO_MOST_LEAD 1.5f

enum {
    ZENO_SPILL_GROUPS = 3
};

typedef struct zeno_triangle_list {
    const zeno_collision *collision;
    zeno_position anchor;
    zeno_bounds region;   /* that the list covers */
    float longest_motion; /* of the probes that it serves */
    zeno_block_group *groups;
    uint32_t group_count;
    zeno_block_group *spill; /* ZENO_SPILL_GROUPS of them, for a list too long for the cache; or NULL */
} zeno_triangle_list;

/* A list with room to spill into. */
typedef struct zeno_nearby {
    zeno_triangle_list list;
    zeno_block_group spill[ZENO_SPILL_GROUPS];
} zeno_nearby;

/* Anchors lie on an 8 m grid, so that they follow from a position alone and yet seldom change. Adding a number whose
 * last bit is worth 8 rounds to it. */
static inline zeno_position zeno_anchor_near(zeno_position position)
{
    const double rounder = 0x1.8p55;
    return (zeno_position){position.x + rounder - rounder, position.y + rounder - rounder,
                           position.z + rounder - rounder};
}

/* The two ways to gather, for a list that has its `collision` and `anchor`. */
void zeno_triangle_list_read(zeno_triangle_list *list, zeno_block_cache *cache, const zeno_bounds *needed);
void zeno_triangle_list_search(zeno_triangle_list *list, zeno_block_cache *cache, zeno_bounds needed, zeno_vector lead);

/* Lists the triangles in `needed`. `lead` is where later steps are likely to go, and is cached too if it fits. The
 * cache may be NULL. Measures keep notes in the list, so only one thread may use it. Set its `spill` first. */
static inline void zeno_triangle_list_gather(zeno_triangle_list *list, const zeno_collision *collision,
                                             zeno_block_cache *cache, zeno_position position, zeno_bounds needed,
                                             zeno_vector lead)
{
    zeno_position anchor = zeno_anchor_near(position);
    list->collision = collision;
    list->anchor = anchor;
    if (cache != NULL && cache->map == collision->identity && zeno_position_equal(cache->anchor, anchor) &&
        zeno_bounds_contain(&cache->region, &needed))
        zeno_triangle_list_read(list, cache, &needed);
    else
        zeno_triangle_list_search(list, cache, needed, lead);
}

static inline void zeno_nearby_gather(zeno_nearby *nearby, const zeno_collision *collision, zeno_block_cache *cache,
                                      zeno_position position, zeno_bounds needed, zeno_vector lead)
{
    nearby->list.spill = nearby->spill;
    zeno_triangle_list_gather(&nearby->list, collision, cache, position, needed, lead);
}

/* For a list of several groups, or a probe that reaches outside the list. */
void zeno_triangle_list_measure_slowly(const zeno_triangle_list *list, const zeno_position *centre, zeno_probe *probe,
                                       zeno_probe_kernel *kernel, void *state);

/* Floats are accurate enough this near to it. */
static inline bool zeno_is_near_anchor(zeno_vector offset)
{
    return zeno_greater(zeno_greater(fabsf(offset.x), fabsf(offset.y)), fabsf(offset.z)) < 7.0f;
}

static inline bool zeno_triangle_list_serves(const zeno_triangle_list *list, const zeno_probe *probe)
{
    return zeno_is_near_anchor(probe->centre) && probe->motion_length <= list->longest_motion &&
           zeno_bounds_contain(&list->region, &probe->bounds);
}

/* Runs a kernel on every triangle that meets the probe's bounds. Fills in the probe's `centre`. */
static inline void zeno_triangle_list_measure(const zeno_triangle_list *list, zeno_position centre, zeno_probe *probe,
                                              zeno_probe_kernel *kernel, void *state)
{
    probe->centre = zeno_position_offset(list->anchor, centre);
    if (list->group_count == 1 && zeno_triangle_list_serves(list, probe))
        kernel(list->groups, probe, state);
    else
        zeno_triangle_list_measure_slowly(list, &(zeno_position){centre.x, centre.y, centre.z}, probe, kernel, state);
}

#endif
