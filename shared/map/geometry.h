/* Builds a map's triangles from boxes and meshes. It uses no library trigonometry, so the same shapes give the same
 * bytes on every machine, and quarter turns are exact. */
#ifndef ZENO_MAP_GEOMETRY_H
#define ZENO_MAP_GEOMETRY_H

#include "map/map.h"

enum {
    ZENO_BOX_VERTICES = 8,
    ZENO_BOX_TRIANGLES = 12,
};

typedef struct zeno_box {
    zeno_position center, size;
    zeno_position rotation_degrees; /* about X, then Y, then Z */
} zeno_box;

/* A zeroed geometry is empty. */
typedef struct zeno_geometry {
    zeno_vector *vertices;
    uint32_t *indices;
    uint32_t vertex_count, vertex_capacity;
    uint32_t triangle_count, triangle_capacity;
} zeno_geometry;

/* Makes room for this many more, within a map's limits. Whatever is added must have been made room for. */
bool zeno_geometry_reserve(zeno_geometry *geometry, uint32_t vertices, uint32_t triangles, zeno_error *error);

void zeno_geometry_add_vertex(zeno_geometry *geometry, zeno_position position);

/* The corners count from the vertex `first`. */
void zeno_geometry_add_triangle(zeno_geometry *geometry, uint32_t first, const uint32_t corners[3]);
void zeno_geometry_add_box(zeno_geometry *geometry, const zeno_box *box);

zeno_triangle_mesh zeno_geometry_mesh(const zeno_geometry *geometry);
void zeno_geometry_free(zeno_geometry *geometry);

/* Turns about X, then Y, then Z, each right-handed. */
zeno_position zeno_rotated(zeno_position point, zeno_position degrees);

#endif
