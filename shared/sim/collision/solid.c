#include "sim/collision/near_solids.h"

#include "sim/angle.h"
#include "sim/collision/bounds.h"
#include "sim/field.h"

#include <string.h>

zeno_placement zeno_placement_make(zeno_position position, double yaw_degrees)
{
    if (yaw_degrees == 0.0)
        return (zeno_placement){position, 0.0, 0.0, 1.0};
    return (zeno_placement){position, yaw_degrees, zeno_sine(yaw_degrees), zeno_cosine(yaw_degrees)};
}

zeno_placement zeno_placement_between(const zeno_placement *from, const zeno_placement *to, double fraction)
{
    if (fraction == 0.0 || fraction == 1.0)
        return fraction == 0.0 ? *from : *to;
    return zeno_placement_make(zeno_position_between(from->position, to->position, fraction),
                               from->yaw_degrees + (to->yaw_degrees - from->yaw_degrees) * fraction);
}

zeno_bounds zeno_bounds_at_any_yaw(zeno_bounds local)
{
    float radius = zeno_vector_length(
        (zeno_vector){zeno_greater(-local.least.x, local.most.x), 0.0f, zeno_greater(-local.least.z, local.most.z)});
    return (zeno_bounds){{-radius, local.least.y, -radius}, {radius, local.most.y, radius}};
}

/* A corner's number has a bit for each axis on which it is at the far end. */
static zeno_vector corner_of(const zeno_bounds *box, uint32_t number)
{
    return (zeno_vector){number & 1 ? box->most.x : box->least.x, number & 2 ? box->most.y : box->least.y,
                         number & 4 ? box->most.z : box->least.z};
}

static uint64_t identity_of(const zeno_bounds *box)
{
    uint64_t words[sizeof *box / sizeof(uint64_t)];
    memcpy(words, box, sizeof words);
    return zeno_hash_mix(zeno_hash_mix(zeno_hash_mix(0, words[0]), words[1]), words[2]) | 1;
}

/* The top and the bottom hang from the root, beside a node for the four sides. */
static void build_box(zeno_box_mesh *box, const zeno_bounds *bounds, const zeno_collision *map)
{
    static const uint8_t DIAGONALS_FIRST[ZENO_BOX_MESH_TRIANGLES][3] = {
        {2, 7, 3}, {7, 2, 6}, {0, 5, 1}, {5, 0, 4}, {0, 6, 2}, {6, 0, 4},
        {1, 7, 3}, {7, 1, 5}, {0, 3, 1}, {3, 0, 2}, {4, 7, 5}, {7, 4, 6},
    };
    const uint32_t level_count = ZENO_BOX_MESH_TRIANGLES - ZENO_BLOCK_WIDTH;
    for (uint32_t lane = level_count; lane < ZENO_BLOCK_WIDTH; lane++) {
        box->nodes[0].children[lane] = lane == level_count;
        zeno_bounds_block_set(&box->nodes[0].bounds, lane, lane == level_count ? *bounds : ZENO_EMPTY_BOUNDS);
    }
    for (uint32_t i = 0; i < ZENO_BOX_MESH_TRIANGLES; i++) {
        const uint8_t *corners = DIAGONALS_FIRST[i];
        box->triangles[i] = (zeno_triangle){
            {corner_of(bounds, corners[0]), corner_of(bounds, corners[1]), corner_of(bounds, corners[2])}};
        zeno_tree_node *node = &box->nodes[i >= level_count];
        uint32_t lane = i < level_count ? i : i - level_count;
        node->children[lane] = i | ZENO_TREE_LEAF;
        zeno_bounds_block_set(
            &node->bounds, lane,
            (zeno_bounds){corner_of(bounds, corners[0] & corners[1]), corner_of(bounds, corners[0] | corners[1])});
    }
    box->collision = (zeno_collision){.kernels = map->kernels,
                                      .simd = map->simd,
                                      .identity = identity_of(bounds),
                                      .bounds = *bounds,
                                      .triangles = box->triangles,
                                      .triangle_count = ZENO_BOX_MESH_TRIANGLES,
                                      .nodes = box->nodes,
                                      .node_count = 2,
                                      .thin_root = 2};
}

const zeno_collision *zeno_solid_mesh(const zeno_solid *solid, const zeno_collision *map, zeno_box_mesh *box)
{
    if (solid->mesh != NULL)
        return solid->mesh;
    build_box(box, &solid->bounds, map);
    return &box->collision;
}

const zeno_collision *zeno_solid_kept_mesh(const zeno_solid *solid, const zeno_collision *map, zeno_box_mesh *box)
{
    const zeno_collision *kept = &box->collision;
    bool is_right = solid->mesh == NULL && kept->triangles == box->triangles && kept->kernels == map->kernels &&
                    kept->identity == identity_of(&solid->bounds);
    return is_right ? kept : zeno_solid_mesh(solid, map, box);
}
