/* Unlit triangles, collected during a frame and drawn in one call. What does not fit is left out. */
#ifndef ZENO_VIEWER_RENDER_BATCH_H
#define ZENO_VIEWER_RENDER_BATCH_H

#include "viewer/render/palette.h"
#include "viewer/render/space.h"

enum {
    ZENO_BATCH_CAPACITY = 3 << 16
};

typedef struct zeno_vertex {
    vec3s position;
    zeno_color color;
    float texel[2]; /* in the font's atlas, whose first texel is solid */
} zeno_vertex;

typedef struct zeno_batch {
    size_t count;
    zeno_vertex vertices[ZENO_BATCH_CAPACITY];
} zeno_batch;

static inline zeno_vertex zeno_vertex_at(vec3s position, zeno_color color)
{
    return (zeno_vertex){position, color, {0.5f, 0.5f}};
}

static inline void zeno_batch_triangle(zeno_batch *batch, zeno_vertex a, zeno_vertex b, zeno_vertex c)
{
    if (batch->count == ZENO_BATCH_CAPACITY)
        return;
    batch->vertices[batch->count++] = a;
    batch->vertices[batch->count++] = b;
    batch->vertices[batch->count++] = c;
}

/* The corners go round the edge. */
static inline void zeno_batch_quad(zeno_batch *batch, zeno_vertex a, zeno_vertex b, zeno_vertex c, zeno_vertex d)
{
    zeno_batch_triangle(batch, a, b, c);
    zeno_batch_triangle(batch, a, c, d);
}

#endif
