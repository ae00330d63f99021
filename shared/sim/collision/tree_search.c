#include "sim/collision/tree.h"

enum {
    MOST_LISTED_NODES = 512
};

static inline uint32_t children_meeting(const zeno_collision *collision, uint32_t node, zeno_tree_query *query)
{
    uint32_t boxes = collision->kernels->overlap(&collision->nodes[node].bounds, &query->bounds);
    if (node < collision->thin_root || boxes == 0)
        return boxes;
    uint32_t prisms =
        collision->kernels->overlap_prisms(&collision->prisms[node - collision->thin_root], &query->reach);
    query->left_out |= (boxes & ~prisms) != 0;
    return boxes & prisms;
}

void zeno_tree_search_start(zeno_tree_search *search, const zeno_collision *collision, zeno_tree_query query)
{
    search->collision = collision;
    search->query = query;
    search->pending_count = zeno_tree_roots(collision, search->pending);
}

static void prefetch_child(const zeno_collision *collision, uint32_t child)
{
    if (child & ZENO_TREE_LEAF)
        zeno_prefetch(&collision->triangles[child & ~ZENO_TREE_LEAF], sizeof(zeno_triangle));
    else
        zeno_prefetch(&collision->nodes[child], sizeof(zeno_tree_node));
}

uint32_t zeno_tree_search_next(zeno_tree_search *search, uint32_t *triangles, uint32_t capacity)
{
    const zeno_collision *collision = search->collision;
    uint32_t pending_count = search->pending_count;
    uint32_t found = 0;
    while (pending_count > 0 && found < capacity) {
        uint32_t child = search->pending[--pending_count];
        if (child & ZENO_TREE_LEAF) {
            triangles[found++] = child & ~ZENO_TREE_LEAF;
            continue;
        }
        const zeno_tree_node *node = &collision->nodes[child];
        for (uint32_t mask = children_meeting(collision, child, &search->query); mask != 0; mask &= mask - 1) {
            search->pending[pending_count] = node->children[zeno_lowest_lane(mask)];
            prefetch_child(collision, search->pending[pending_count++]);
        }
    }
    search->pending_count = pending_count;
    return found;
}

/* Breadth first, so that the nodes of a level are all on their way from memory before the first is read. */
uint32_t zeno_tree_list(const zeno_collision *collision, zeno_tree_query *query, uint32_t *triangles, uint32_t capacity)
{
    uint32_t queue[MOST_LISTED_NODES];
    uint32_t found = 0;
    for (uint32_t next = 0, queued = zeno_tree_roots(collision, queue); next < queued; next++) {
        const zeno_tree_node *node = &collision->nodes[queue[next]];
        for (uint32_t mask = children_meeting(collision, queue[next], query); mask != 0; mask &= mask - 1) {
            uint32_t child = node->children[zeno_lowest_lane(mask)];
            if (found == capacity || queued == MOST_LISTED_NODES)
                return capacity + 1;
            prefetch_child(collision, child);
            if (child & ZENO_TREE_LEAF)
                triangles[found++] = child & ~ZENO_TREE_LEAF;
            else
                queue[queued++] = child;
        }
    }
    return found;
}
