#include "sim/collision/prism.h"

#include "sim/collision/bounds.h"

/* A triangle is thin when three sides of its box have this many times its area, and this many square metres more. */
static const float THIN_RATIO = 16.0f;
static const float THIN_EXCESS = 4.0f;

static zeno_vector edge_to(const zeno_triangle *triangle, int corner)
{
    return zeno_vector_subtract(triangle->corners[corner], triangle->corners[0]);
}

bool zeno_triangle_is_thin(const zeno_triangle *triangle)
{
    zeno_bounds bounds = zeno_bounds_of_corners(triangle->corners);
    zeno_vector size = zeno_vector_subtract(bounds.most, bounds.least);
    float excess = size.x * size.y + size.y * size.z + size.z * size.x - THIN_EXCESS;
    return excess > 0.0f &&
           excess >
               THIN_RATIO * 0.5f * zeno_vector_length(zeno_vector_cross(edge_to(triangle, 1), edge_to(triangle, 2)));
}

void zeno_prism_align(zeno_prism_block *block, uint32_t lane, const zeno_triangle *triangle)
{
    zeno_vector along = edge_to(triangle, 1);
    zeno_vector normal =
        zeno_vector_direction(zeno_vector_cross(along, edge_to(triangle, 2)), (zeno_vector){0.0f, 1.0f, 0.0f});
    const zeno_vector axes[] = {normal, zeno_vector_direction(zeno_vector_cross(normal, along), (zeno_vector){0})};
    for (int i = 0; i < 2; i++) {
        zeno_vector_block_set(&block->slabs[i].axis, lane, axes[i]);
        block->slabs[i].least[lane] = FLT_MAX;
        block->slabs[i].most[lane] = -FLT_MAX;
    }
}

void zeno_prism_include(zeno_prism_block *block, uint32_t lane, const zeno_triangle *triangle)
{
    for (const zeno_vector *corner = triangle->corners; corner < triangle->corners + 3; corner++) {
        float rounding = 0.001f + 1e-6f * (fabsf(corner->x) + fabsf(corner->y) + fabsf(corner->z));
        for (zeno_slab_block *slab = block->slabs; slab < block->slabs + 2; slab++) {
            float at = zeno_vector_dot(zeno_vector_block_get(&slab->axis, lane), *corner);
            slab->least[lane] = zeno_lesser(slab->least[lane], at - rounding);
            slab->most[lane] = zeno_greater(slab->most[lane], at + rounding);
        }
    }
}
