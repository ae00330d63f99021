/* The bounding volume hierarchy: eight children to a node, each a node or a single triangle. Thin triangles have a
 * root of their own, under which each child has a prism as well as a box. */
#ifndef ZENO_SIM_COLLISION_TREE_H
#define ZENO_SIM_COLLISION_TREE_H

#include "base/prefetch.h"
#include "sim/collision/collision.h"
#include "sim/collision/kernels.h"

#include <stddef.h>

/* Marks a child as a triangle's index, not a node's. */
#define ZENO_TREE_LEAF UINT32_C(0x80000000)

enum {
    /* Each level uses up a bit of a 48-bit code or halves a 31-bit count. */
    ZENO_TREE_MOST_DEPTH = 48 + 31 + 1,
    ZENO_TREE_MOST_PENDING = ZENO_TREE_MOST_DEPTH * ZENO_BLOCK_WIDTH,
};

typedef struct zeno_tree_node {
    zeno_bounds_block bounds;
    uint32_t children[ZENO_BLOCK_WIDTH];
} zeno_tree_node;

struct zeno_collision {
    const zeno_kernels *kernels;
    zeno_simd simd;
    uint64_t identity; /* a hash of the triangles, never 0: an address could come back with another map in it */
    zeno_bounds bounds;
    zeno_triangle *triangles;
    uint32_t triangle_count;
    zeno_tree_node *nodes; /* the root first; there is always one */
    uint32_t node_count;
    uint32_t thin_root;       /* the nodes from here on hold the thin triangles; `node_count` if there are none */
    zeno_prism_block *prisms; /* one for each of those nodes */
};

/* Asks for the triangles whose boxes meet `bounds`. Those that are themselves outside `reach` may be left out. */
typedef struct zeno_tree_query {
    zeno_bounds bounds;
    zeno_bounds reach;
    bool left_out; /* is set when some were */
} zeno_tree_query;

/* A search that can be read a part at a time. */
typedef struct zeno_tree_search {
    const zeno_collision *collision;
    zeno_tree_query query;
    uint32_t pending_count;
    uint32_t pending[ZENO_TREE_MOST_PENDING];
} zeno_tree_search;

/* Memory for a map's arrays, to be given to zeno_tree_free. Returns NULL when there is none. */
void *zeno_tree_allocate(size_t size);
void zeno_tree_free(void *memory);

/* Makes the nodes from the triangles and their bounds. Returns false when out of memory. */
bool zeno_tree_build(zeno_collision *collision);

/* Writes the one or two nodes that a walk of the tree starts from, and returns their count. */
static inline uint32_t zeno_tree_roots(const zeno_collision *collision, uint32_t roots[2])
{
    roots[0] = 0;
    roots[1] = collision->thin_root;
    return collision->thin_root < collision->node_count ? 2 : 1;
}

void zeno_tree_search_start(zeno_tree_search *search, const zeno_collision *collision, zeno_tree_query query);

/* Returns how many triangles it wrote, which is less than `capacity` only when there are no more. */
uint32_t zeno_tree_search_next(zeno_tree_search *search, uint32_t *triangles, uint32_t capacity);

/* The same triangles at one go, and faster. Returns their count, or more than `capacity` if it cannot list them. */
uint32_t zeno_tree_list(const zeno_collision *collision, zeno_tree_query *query, uint32_t *triangles,
                        uint32_t capacity);

#endif
