/* A second opinion on where a capsule fits. It works in doubles on the mesh's own corners, has its own tree of boxes,
 * and shares no code with the controller. */
#ifndef ZENO_TESTS_SOAK_REFERENCE_H
#define ZENO_TESTS_SOAK_REFERENCE_H

#include "sim/collision/collision.h"
#include "soak/point.h"

typedef struct reference reference;

/* An upright segment, which starts `axis_start` above the shape's place, and the distance that it must keep from every
 * triangle. */
typedef struct reference_shape {
    double axis_start;
    double axis_length;
    double clearance;
} reference_shape;

/* The mesh has at least one triangle. Aborts when out of memory. */
reference *reference_create(const zeno_triangle_mesh *mesh);
void reference_destroy(reference *map);

/* Whether the shape keeps its clearance at every point of a straight move, which may have no length. */
bool reference_is_clear(const reference *map, reference_shape shape, point from, point to);

#endif
