/* Gathers loose triangles into one mesh. Corners nearer to each other than ZENO_WELD_METRES become one vertex, and a
 * triangle thinner than that is dropped. The mesh has no unused vertex. */
#ifndef ZENO_MAP_TOOL_MODEL_WELDER_H
#define ZENO_MAP_TOOL_MODEL_WELDER_H

#include "map/geometry.h"

#define ZENO_WELD_METRES 0.0001

/* A zeroed welder is empty. */
typedef struct zeno_welder {
    zeno_geometry geometry;
    uint64_t degenerate_count;
    uint32_t *slots; /* a hash table of vertices by place; each holds a vertex's number plus 1, or 0 */
    uint32_t slot_count;
} zeno_welder;

/* The corners are within a map's limits. */
bool zeno_welder_add(zeno_welder *welder, const zeno_position corners[3], zeno_error *error);

void zeno_welder_free(zeno_welder *welder);

#endif
