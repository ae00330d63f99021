/* What a model gives a map: its solid triangles, spawns, markers, entities and movers, in a map's axes and in metres.
 */
#ifndef ZENO_MAP_TOOL_MODEL_LEVEL_H
#define ZENO_MAP_TOOL_MODEL_LEVEL_H

#include "map/marker_list.h"
#include "map_tool/model/polygon.h"
#include "map_tool/model/walk.h"
#include "map_tool/model/welder.h"

typedef struct zeno_node_tally {
    uint32_t count;
    char first_name[ZENO_MARKER_NAME_CAPACITY];
} zeno_node_tally;

/* A zeroed level is empty. */
typedef struct zeno_level {
    zeno_welder solid;
    zeno_polygon polygon;       /* the face that is being added */
    uint64_t filtered_count;    /* triangles that the patterns left out */
    uint64_t placeholder_count; /* triangles that only show where a spawn or an entity is */
    zeno_node_tally with_unused_properties;
    zeno_node_tally with_no_kind; /* though named as entities or movers */
    uint32_t spawn_count;
    zeno_spawn spawns[ZENO_MAP_MOST_SPAWNS];
    zeno_marker_list markers;
} zeno_level;

/* Notes in the recipe which of its patterns matched, and moves its placement if it asks for centring. */
bool zeno_level_gather(zeno_level *level, const zeno_model *model, zeno_level_recipe *recipe, zeno_error *error);

#endif
