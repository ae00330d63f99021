/* Cuts polygons into triangles by clipping ears. Assimp's own step fills in the notch of an L whose inner corner lies
 * on a diagonal, and levels drawn on a grid are full of those. */
#ifndef ZENO_MAP_TOOL_MODEL_POLYGON_H
#define ZENO_MAP_TOOL_MODEL_POLYGON_H

#include "sim/vector.h"

#include <stdint.h>

enum {
    ZENO_MOST_POLYGON_CORNERS = 4096, /* the time grows with at least their square */
};

/* Concave is allowed, as are holes that a doubled edge joins to the outline. */
typedef struct zeno_polygon {
    uint32_t count;
    zeno_position corners[ZENO_MOST_POLYGON_CORNERS];
    uint32_t next; /* the corner to try first; start at 1 for a convex quad to be cut from corner 0 */
} zeno_polygon;

/* Takes one triangle, wound as the polygon is, and one corner off a polygon that has at least three. */
void zeno_polygon_clip(zeno_polygon *polygon, zeno_position triangle[3]);

#endif
