/* The map's triangles, arranged for sweeps. Triangles are solid from both sides. No result depends on the tree's
 * shape or on which SIMD path runs. Queries allocate nothing and change nothing. */
#ifndef ZENO_SIM_COLLISION_COLLISION_H
#define ZENO_SIM_COLLISION_COLLISION_H

#include "sim/vector.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct zeno_triangle_mesh {
    const zeno_vector *vertices; /* finite */
    uint32_t vertex_count;
    const uint32_t *indices; /* three for each triangle, all below `vertex_count` */
    uint32_t triangle_count;
} zeno_triangle_mesh;

typedef enum zeno_simd {
    ZENO_SIMD_BEST, /* the fastest that this processor has */
    ZENO_SIMD_PORTABLE,
    ZENO_SIMD_AVX2,
    ZENO_SIMD_NEON,
} zeno_simd;

typedef struct zeno_collision zeno_collision;

typedef struct zeno_collision_hit {
    float fraction;     /* of the motion, from 0 to 1 */
    zeno_vector normal; /* of the contact, pointing back at what was cast */
    uint32_t triangle;
} zeno_collision_hit;

bool zeno_simd_is_available(zeno_simd simd);
const char *zeno_simd_name(zeno_simd simd);

/* Copies what it needs of the mesh, which may be empty. Returns NULL when out of memory or when `simd` is not
 * available. */
zeno_collision *zeno_collision_create(const zeno_triangle_mesh *mesh, zeno_simd simd);
void zeno_collision_destroy(zeno_collision *collision);

/* The path in use; never ZENO_SIMD_BEST. */
zeno_simd zeno_collision_simd(const zeno_collision *collision);

/* The box around all triangles; the origin for an empty mesh. */
void zeno_collision_bounds(const zeno_collision *collision, zeno_vector *least, zeno_vector *most);

/* Sweeps a sphere, or with a radius of 0 a ray, and reports the first triangle that it touches. */
bool zeno_collision_cast(const zeno_collision *collision, zeno_position from, zeno_vector motion, float radius,
                         zeno_collision_hit *hit);

/* The same, except that a sphere which overlaps the map at the start is stopped only by what its centre runs into. So
 * it can leave a wall or fly along one, and its centre never gets to the other side. */
bool zeno_collision_cast_projectile(const zeno_collision *collision, zeno_position from, zeno_vector motion,
                                    float radius, zeno_collision_hit *hit);

#endif
