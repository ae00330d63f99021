/* The short list of triangles that one step's queries run on. A query that reaches outside the list, or a place with
 * more triangles than it holds, reads the tree instead and gets the same result, bit for bit. */
#ifndef ZENO_SIM_COLLISION_NEARBY_H
#define ZENO_SIM_COLLISION_NEARBY_H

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

/* Lists the triangles in `needed`. `lead` is where later steps are likely to go, and is cached too if it fits. The
 * cache may be NULL. Measures keep notes in the list, so only one thread may use it. Set its `spill` first. */
void zeno_triangle_list_gather(zeno_triangle_list *list, const zeno_collision *collision, zeno_block_cache *cache,
                               zeno_position position, zeno_bounds needed, zeno_vector lead);

static inline void zeno_nearby_gather(zeno_nearby *nearby, const zeno_collision *collision, zeno_block_cache *cache,
                                      zeno_position position, zeno_bounds needed, zeno_vector lead)
{
    nearby->list.spill = nearby->spill;
    zeno_triangle_list_gather(&nearby->list, collision, cache, position, needed, lead);
}

/* Measures a probe, whose `centre` it fills in, against every triangle that meets the probe's bounds. */
void zeno_triangle_list_measure(const zeno_triangle_list *list, zeno_position centre, zeno_probe *probe,
                                zeno_measure_visitor *visit, void *state);

#endif
