#include "sim/collision/nearby.h"

#include "sim/collision/bounds.h"

#include <stddef.h>

enum {
    LISTED_TRIANGLES = ZENO_SPILL_GROUPS * ZENO_GROUP_TRIANGLES
};

static const float CACHE_MARGIN = 0.05f;

/* A list among thin triangles serves probes that move up to this far, in metres. */
static const float LISTED_MOTION = 0.45f;

/* A triangle that the capsule will not touch can still shorten an advance, if the motion reaches the plane between
 * them. Its nearest point is then in the ball that has the motion as a diameter, and so this near to the bounds. */
static zeno_tree_query query_for(zeno_bounds bounds, float motion_length)
{
    const float rounding = 0.02f;
    return (zeno_tree_query){.bounds = bounds, .reach = zeno_bounds_grown(bounds, 0.5f * motion_length + rounding)};
}

static void read_cache(zeno_triangle_list *list, zeno_block_cache *cache)
{
    list->region = cache->region;
    list->longest_motion = cache->longest_motion;
    list->groups = &cache->group;
    list->group_count = 1;
}

static void spill(zeno_triangle_list *list, zeno_bounds region, const uint32_t *triangles, uint32_t count)
{
    const zeno_collision *collision = list->collision;
    list->region = region;
    list->groups = list->spill;
    list->group_count = 0;
    for (uint32_t first = 0; first < count; first += ZENO_GROUP_TRIANGLES)
        collision->kernels->prepare(&list->spill[list->group_count++], collision->triangles, triangles + first,
                                    count - first < ZENO_GROUP_TRIANGLES ? count - first : ZENO_GROUP_TRIANGLES,
                                    list->anchor);
}

/* Returns how many triangles the region holds, or more than can be listed. */
static uint32_t list_region(zeno_triangle_list *list, zeno_block_cache *cache, zeno_bounds region)
{
    const zeno_collision *collision = list->collision;
    uint32_t triangles[LISTED_TRIANGLES];
    zeno_tree_query query = query_for(region, LISTED_MOTION);
    uint32_t count = zeno_tree_list(collision, &query, triangles, LISTED_TRIANGLES);
    list->longest_motion = query.left_out ? LISTED_MOTION : FLT_MAX;
    if (cache != NULL && count <= ZENO_GROUP_TRIANGLES) {
        cache->map = collision->identity;
        cache->anchor = list->anchor;
        cache->region = region;
        cache->longest_motion = list->longest_motion;
        collision->kernels->prepare(&cache->group, collision->triangles, triangles, count, list->anchor);
        read_cache(list, cache);
    } else if (count <= LISTED_TRIANGLES && list->spill != NULL) {
        spill(list, region, triangles, count);
    } else {
        spill(list, ZENO_EMPTY_BOUNDS, triangles, 0);
    }
    return count;
}

/* The room shrinks until the triangles fit in the cache, and grows back when they leave much of it empty. */
static void refill_cache(zeno_triangle_list *list, zeno_block_cache *cache, zeno_bounds needed, zeno_vector lead)
{
    float room = 1.0f - cache->caution;
    zeno_bounds region =
        zeno_bounds_swept(needed, zeno_vector_scale(zeno_vector_no_longer_than(lead, ZENO_MOST_LEAD), room));
    uint32_t count = list_region(list, cache, zeno_bounds_grown(region, CACHE_MARGIN * room));
    if (count > ZENO_GROUP_TRIANGLES)
        room *= 0.6f;
    else if (count < ZENO_GROUP_TRIANGLES * 3 / 4)
        room = zeno_lesser(room + 0.1f, 1.0f);
    cache->caution = 1.0f - room;
}

void zeno_triangle_list_search(zeno_triangle_list *list, zeno_block_cache *cache, zeno_bounds needed, zeno_vector lead)
{
    list->longest_motion = FLT_MAX;
    if (cache != NULL)
        refill_cache(list, cache, needed, lead);
    else if (list->spill != NULL)
        list_region(list, NULL, needed);
    else
        spill(list, ZENO_EMPTY_BOUNDS, NULL, 0);
}

/* A crowd's caches outgrow the processor's, and every line of these blocks is about to be read. */
void zeno_triangle_list_read(zeno_triangle_list *list, zeno_block_cache *cache, const zeno_bounds *needed)
{
    const zeno_block_group *group = &cache->group;
    for (uint32_t mask = list->collision->kernels->overlap(&group->bounds, needed); mask != 0; mask &= mask - 1) {
        zeno_prefetch(&group->blocks[zeno_lowest_lane(mask)], sizeof *group->blocks);
        zeno_prefetch(&group->gaps[zeno_lowest_lane(mask)], sizeof *group->gaps);
    }
    read_cache(list, cache);
}

static void measure_from_tree(const zeno_collision *collision, zeno_position anchor, const zeno_probe *probe,
                              zeno_probe_kernel *kernel, void *state)
{
    zeno_tree_search search;
    zeno_tree_search_start(&search, collision, query_for(probe->bounds, probe->motion_length));
    for (uint32_t count = ZENO_GROUP_TRIANGLES; count == ZENO_GROUP_TRIANGLES;) {
        uint32_t triangles[ZENO_GROUP_TRIANGLES];
        zeno_block_group group;
        count = zeno_tree_search_next(&search, triangles, ZENO_GROUP_TRIANGLES);
        collision->kernels->prepare(&group, collision->triangles, triangles, count, anchor);
        kernel(&group, probe, state);
    }
}

void zeno_triangle_list_measure_slowly(const zeno_triangle_list *list, const zeno_position *centre, zeno_probe *probe,
                                       zeno_probe_kernel *kernel, void *state)
{
    if (zeno_triangle_list_serves(list, probe)) {
        for (uint32_t i = 0; i < list->group_count; i++)
            kernel(&list->groups[i], probe, state);
        return;
    }
    zeno_position anchor = zeno_is_near_anchor(probe->centre) ? list->anchor : zeno_anchor_near(*centre);
    probe->centre = zeno_position_offset(anchor, *centre);
    measure_from_tree(list->collision, anchor, probe, kernel, state);
}
