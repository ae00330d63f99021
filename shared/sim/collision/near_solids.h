/* Solids with their triangles at hand, as a capsule's queries read them. */
#ifndef ZENO_SIM_COLLISION_NEAR_SOLIDS_H
#define ZENO_SIM_COLLISION_NEAR_SOLIDS_H

#include "sim/collision/nearby.h"
#include "sim/collision/solid.h"

enum {
    ZENO_MOST_NEAR_SOLIDS = 8,
    ZENO_BOX_MESH_TRIANGLES = 12,
};

/* Room for a box's triangles and their tree. */
typedef struct zeno_box_mesh {
    zeno_collision collision;
    zeno_triangle triangles[ZENO_BOX_MESH_TRIANGLES];
    zeno_tree_node nodes[2];
} zeno_box_mesh;

/* What one character keeps of its nearest solid between steps. It changes their cost and never their result. A zeroed
 * cache is empty. */
struct zeno_solid_cache {
    zeno_block_cache triangles;
    zeno_box_mesh box;
};

typedef struct zeno_near_solid {
    zeno_solid solid;
    zeno_placement placement; /* where queries meet it now */
    zeno_triangle_list triangles;
    zeno_box_mesh box;
} zeno_near_solid;

/* A place at which a capsule is clear of the map and of the solids, once these have moved. */
typedef struct zeno_solid_survey {
    zeno_position position;
    float radius, height;
    bool is_borne;
    uint32_t bearing; /* the triangle that it rests on, if it is borne */
} zeno_solid_survey;

/* The solids that one step may meet. */
struct zeno_near_solids {
    uint32_t count;
    uint32_t ignored; /* a bit for each item that queries pass through */
    zeno_vector push; /* how far they have pushed a character that is in the air */
    bool has_survey;
    zeno_solid_survey survey;
    zeno_near_solid items[ZENO_MOST_NEAR_SOLIDS];
};

static inline bool zeno_solids_were_surveyed(const zeno_near_solids *solids, zeno_position position, float radius,
                                             float height)
{
    return solids->has_survey && zeno_position_equal(solids->survey.position, position) &&
           solids->survey.radius == radius && solids->survey.height == height;
}

/* The solid's triangles. A box's are built in `box`, on the same SIMD path as `map`. */
const zeno_collision *zeno_solid_mesh(const zeno_solid *solid, const zeno_collision *map, zeno_box_mesh *box);

/* The same, for a `box` that is zeroed or was built before, and may be the right one already. */
const zeno_collision *zeno_solid_kept_mesh(const zeno_solid *solid, const zeno_collision *map, zeno_box_mesh *box);

#endif
