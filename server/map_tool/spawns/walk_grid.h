/* The places where a player can stand, sampled on a square grid on every storey, and joined wherever the real
 * controller walks from one to the next and back without a jump. */
#ifndef ZENO_MAP_TOOL_SPAWNS_WALK_GRID_H
#define ZENO_MAP_TOOL_SPAWNS_WALK_GRID_H

#include "map_tool/spawns/enclosure.h"

enum {
    ZENO_FOOTHOLD_SIDES = 4,
};

#define ZENO_NO_FOOTHOLD UINT32_MAX

typedef struct zeno_foothold {
    int32_t column, row;
    zeno_position position;
    bool on_back;                             /* of its triangle */
    uint32_t neighbours[ZENO_FOOTHOLD_SIDES]; /* or ZENO_NO_FOOTHOLD */
    uint32_t region;                          /* the lowest-numbered foothold that can be walked to */
} zeno_foothold;

typedef struct zeno_walk_grid {
    zeno_rectangle area;
    double spacing_metres; /* wider on a large map, so that the work is bounded */
    zeno_foothold *footholds;
    uint32_t count;
} zeno_walk_grid;

/* The footholds are the caller's to free. */
bool zeno_walk_grid_survey(zeno_walk_grid *grid, const zeno_ground *ground, zeno_rectangle area, zeno_error *error);

#endif
