#include "sim/collision/collision.h"

#include "sim/collision/bounds.h"
#include "sim/collision/tree.h"

#include <stdlib.h>
#include <string.h>

static const zeno_kernels *kernels_of(zeno_simd simd)
{
#ifdef ZENO_HAS_AVX2_KERNELS
    if (simd == ZENO_SIMD_AVX2 && __builtin_cpu_supports("avx2"))
        return &ZENO_AVX2_KERNELS;
#endif
#ifdef ZENO_HAS_NEON_KERNELS
    if (simd == ZENO_SIMD_NEON)
        return &ZENO_NEON_KERNELS;
#endif
    return simd == ZENO_SIMD_PORTABLE ? &ZENO_PORTABLE_KERNELS : NULL;
}

static zeno_simd resolve(zeno_simd simd)
{
    if (simd != ZENO_SIMD_BEST)
        return simd;
    if (kernels_of(ZENO_SIMD_AVX2) != NULL)
        return ZENO_SIMD_AVX2;
    return kernels_of(ZENO_SIMD_NEON) != NULL ? ZENO_SIMD_NEON : ZENO_SIMD_PORTABLE;
}

bool zeno_simd_is_available(zeno_simd simd)
{
    return kernels_of(resolve(simd)) != NULL;
}

const char *zeno_simd_name(zeno_simd simd)
{
    static const char *const NAMES[] = {[ZENO_SIMD_BEST] = "best",
                                        [ZENO_SIMD_PORTABLE] = "portable",
                                        [ZENO_SIMD_AVX2] = "avx2",
                                        [ZENO_SIMD_NEON] = "neon"};
    return NAMES[simd];
}

static zeno_triangle with_longest_edge_first(const zeno_triangle_mesh *mesh, uint32_t triangle)
{
    const uint32_t *indices = mesh->indices + 3 * (size_t)triangle;
    zeno_vector a = mesh->vertices[indices[0]];
    zeno_vector b = mesh->vertices[indices[1]];
    zeno_vector c = mesh->vertices[indices[2]];
    float ab = zeno_vector_length(zeno_vector_subtract(b, a));
    float bc = zeno_vector_length(zeno_vector_subtract(c, b));
    float ca = zeno_vector_length(zeno_vector_subtract(a, c));
    if (ab >= bc && ab >= ca)
        return (zeno_triangle){{a, b, c}};
    return bc >= ca ? (zeno_triangle){{b, c, a}} : (zeno_triangle){{c, a, b}};
}

static uint64_t hash_triangle(uint64_t hash, const zeno_triangle *triangle)
{
    uint32_t words[9];
    memcpy(words, triangle->corners, sizeof words);
    for (size_t i = 0; i < 9; i++) {
        hash = (hash ^ words[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

static bool copy_triangles(zeno_collision *collision, const zeno_triangle_mesh *mesh)
{
    collision->triangles = zeno_tree_allocate(mesh->triangle_count * sizeof *collision->triangles);
    if (collision->triangles == NULL)
        return false;

    uint64_t hash = mesh->triangle_count;
    zeno_bounds bounds = ZENO_EMPTY_BOUNDS;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        collision->triangles[i] = with_longest_edge_first(mesh, i);
        bounds = zeno_bounds_join(bounds, zeno_bounds_of_corners(collision->triangles[i].corners));
        hash = hash_triangle(hash, &collision->triangles[i]);
    }
    collision->triangle_count = mesh->triangle_count;
    collision->identity = hash | 1;
    if (mesh->triangle_count > 0)
        collision->bounds = bounds;
    return true;
}

zeno_collision *zeno_collision_create(const zeno_triangle_mesh *mesh, zeno_simd simd)
{
    if (!zeno_simd_is_available(simd) || mesh->triangle_count >= ZENO_TREE_LEAF)
        return NULL;
    zeno_collision *collision = calloc(1, sizeof *collision);
    if (collision == NULL)
        return NULL;

    collision->simd = resolve(simd);
    collision->kernels = kernels_of(collision->simd);
    if (copy_triangles(collision, mesh) && zeno_tree_build(collision))
        return collision;
    zeno_collision_destroy(collision);
    return NULL;
}

void zeno_collision_destroy(zeno_collision *collision)
{
    if (collision == NULL)
        return;
    zeno_tree_free(collision->prisms);
    zeno_tree_free(collision->nodes);
    zeno_tree_free(collision->triangles);
    free(collision);
}

zeno_simd zeno_collision_simd(const zeno_collision *collision)
{
    return collision->simd;
}

void zeno_collision_bounds(const zeno_collision *collision, zeno_vector *least, zeno_vector *most)
{
    *least = collision->bounds.least;
    *most = collision->bounds.most;
}
