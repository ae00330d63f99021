#include "sim/collision/nearby.h"

#include "sim/collision/bounds.h"

#include <stddef.h>

enum {
    CACHED_TRIANGLES = ZENO_CACHED_BLOCKS * ZENO_BLOCK_WIDTH,
    LISTED_TRIANGLES = ZENO_SPILL_BLOCKS * ZENO_BLOCK_WIDTH,
};

static const float ANCHOR_REACH = 7.0f;
static const float CACHE_MARGIN = 0.05f;

/* Anchors lie on an 8 m grid, so that they follow from a position alone and yet seldom change. Adding a number whose
 * last bit is worth 8 rounds to it. */
static zeno_position anchor_near(zeno_position position)
{
    const double rounder = 0x1.8p55;
    return (zeno_position){position.x + rounder - rounder, position.y + rounder - rounder,
                           position.z + rounder - rounder};
}

/* Returns how many blocks the triangles took. */
static uint32_t fill_blocks(zeno_triangle_block *blocks, const zeno_collision *collision, zeno_position anchor,
                            const uint32_t *triangles, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += ZENO_BLOCK_WIDTH) {
        uint32_t width = count - first < ZENO_BLOCK_WIDTH ? count - first : ZENO_BLOCK_WIDTH;
        collision->kernels->prepare(blocks++, collision->triangles, triangles + first, width, anchor);
    }
    return (count + ZENO_BLOCK_WIDTH - 1) / ZENO_BLOCK_WIDTH;
}

static uint32_t find_triangles(const zeno_collision *collision, zeno_bounds region, uint32_t *triangles,
                               uint32_t capacity)
{
    zeno_tree_search search;
    zeno_tree_search_start(&search, collision, region);
    return zeno_tree_search_next(&search, triangles, capacity);
}

static void read_cache(zeno_nearby *nearby, const zeno_block_cache *cache)
{
    nearby->region = cache->region;
    nearby->blocks = cache->blocks;
    nearby->block_count = cache->block_count;
}

/* Returns how many triangles the region holds, or one more than can be listed. */
static uint32_t list_region(zeno_nearby *nearby, zeno_block_cache *cache, zeno_bounds region)
{
    uint32_t triangles[LISTED_TRIANGLES + 1];
    uint32_t count = find_triangles(nearby->collision, region, triangles, LISTED_TRIANGLES + 1);
    if (cache != NULL && count <= CACHED_TRIANGLES) {
        cache->map = nearby->collision->identity;
        cache->anchor = nearby->anchor;
        cache->region = region;
        cache->block_count = fill_blocks(cache->blocks, nearby->collision, nearby->anchor, triangles, count);
        read_cache(nearby, cache);
        return count;
    }
    bool fits = count <= LISTED_TRIANGLES;
    nearby->region = fits ? region : ZENO_EMPTY_BOUNDS;
    nearby->blocks = nearby->spill;
    nearby->block_count = fill_blocks(nearby->spill, nearby->collision, nearby->anchor, triangles, fits ? count : 0);
    return count;
}

/* The room shrinks until the triangles fit in the cache, and grows back when they leave much of it empty. */
static void refill_cache(zeno_nearby *nearby, zeno_block_cache *cache, zeno_bounds needed, zeno_vector lead)
{
    float room = 1.0f - cache->caution;
    zeno_bounds region = zeno_bounds_swept(needed, zeno_vector_scale(lead, room));
    uint32_t count = list_region(nearby, cache, zeno_bounds_grown(region, CACHE_MARGIN * room));
    if (count > CACHED_TRIANGLES)
        room *= 0.6f;
    else if (count < CACHED_TRIANGLES * 3 / 4)
        room = zeno_lesser(room + 0.1f, 1.0f);
    cache->caution = 1.0f - room;
}

/* A crowd's caches outgrow the processor's, and every line of this one is about to be read. */
static void prefetch_blocks(const zeno_block_cache *cache)
{
    for (size_t offset = 0; offset < cache->block_count * sizeof *cache->blocks; offset += ZENO_CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)cache->blocks + offset);
}

void zeno_nearby_gather(zeno_nearby *nearby, const zeno_collision *collision, zeno_block_cache *cache,
                        zeno_position position, zeno_bounds needed, zeno_vector lead)
{
    nearby->collision = collision;
    nearby->anchor = anchor_near(position);
    if (cache == NULL) {
        list_region(nearby, NULL, needed);
        return;
    }
    prefetch_blocks(cache);
    if (cache->map == collision->identity && zeno_position_equal(cache->anchor, nearby->anchor) &&
        zeno_bounds_contain(&cache->region, &needed))
        read_cache(nearby, cache);
    else
        refill_cache(nearby, cache, needed, lead);
}

static void measure_block(const zeno_collision *collision, const zeno_triangle_block *block, const zeno_probe *probe,
                          zeno_measure_visitor *visit, void *state)
{
    zeno_measures measures;
    uint32_t mask = collision->kernels->measure(block, probe, &measures);
    if (mask != 0)
        visit(state, probe, block, &measures, mask);
}

static void measure_from_tree(const zeno_collision *collision, zeno_position anchor, const zeno_probe *probe,
                              zeno_measure_visitor *visit, void *state)
{
    zeno_tree_search search;
    zeno_tree_search_start(&search, collision, probe->bounds);
    for (uint32_t count = ZENO_BLOCK_WIDTH; count == ZENO_BLOCK_WIDTH;) {
        uint32_t triangles[ZENO_BLOCK_WIDTH];
        zeno_triangle_block block;
        count = zeno_tree_search_next(&search, triangles, ZENO_BLOCK_WIDTH);
        if (fill_blocks(&block, collision, anchor, triangles, count) > 0)
            measure_block(collision, &block, probe, visit, state);
    }
}

void zeno_nearby_measure(const zeno_nearby *nearby, zeno_position centre, zeno_probe *probe,
                         zeno_measure_visitor *visit, void *state)
{
    zeno_vector offset = zeno_position_offset(nearby->anchor, centre);
    bool anchored = fabsf(offset.x) < ANCHOR_REACH && fabsf(offset.y) < ANCHOR_REACH && fabsf(offset.z) < ANCHOR_REACH;
    if (anchored && zeno_bounds_contain(&nearby->region, &probe->bounds)) {
        probe->centre = offset;
        for (uint32_t i = 0; i < nearby->block_count; i++)
            measure_block(nearby->collision, &nearby->blocks[i], probe, visit, state);
        return;
    }
    zeno_position anchor = anchored ? nearby->anchor : anchor_near(centre);
    probe->centre = zeno_position_offset(anchor, centre);
    measure_from_tree(nearby->collision, anchor, probe, visit, state);
}
