/* What a model gives a map: its solid triangles, its spawns and its markers, all in a map's axes and in metres. */
#ifndef ZENO_MAP_TOOL_MODEL_LEVEL_H
#define ZENO_MAP_TOOL_MODEL_LEVEL_H

#include "map_tool/model/polygon.h"
#include "map_tool/model/walk.h"
#include "map_tool/model/welder.h"

/* A zeroed level is empty. */
typedef struct zeno_level {
    zeno_welder solid;
    zeno_polygon polygon;       /* the face that is being added */
    uint64_t filtered_count;    /* triangles that the patterns left out */
    uint64_t placeholder_count; /* triangles that only show where a spawn is */
    uint32_t spawn_count, marker_count;
    zeno_spawn spawns[ZENO_MAP_MOST_SPAWNS];
    zeno_marker markers[ZENO_MAP_MOST_MARKERS];
} zeno_level;

/* Notes in the recipe which of its patterns matched, and moves its placement if it asks for centring. */
bool zeno_level_gather(zeno_level *level, const zeno_model *model, zeno_level_recipe *recipe, zeno_error *error);

#endif
