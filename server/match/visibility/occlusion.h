/* Proves that the map blocks every line between two regions. It starts with all the lines that meet both, and follows
 * them from cell to cell. Each portal lets through only those that meet it. Whatever cannot be proved, for lack of time
 * or memory too, counts as visible. */
#ifndef ZENO_MATCH_OCCLUSION_H
#define ZENO_MATCH_OCCLUSION_H

#include "match/visibility/beam.h"
#include "match/visibility/cells.h"

enum {
    ZENO_MOST_REGION_CELLS = 4096,
    ZENO_MOST_SEARCHED_CELLS = 8192,
};

typedef struct zeno_region {
    zeno_bounds bounds;
    uint32_t count; /* 0 if it could not be worked out */
    uint32_t cells[ZENO_MOST_REGION_CELLS];
} zeno_region;

typedef struct zeno_cell_mark {
    uint64_t search; /* the latest that came here */
    uint64_t eye;    /* the latest for which it was in the eye's region */
    uint32_t beam;   /* the lines that have come here in the latest search */
    bool is_queued;
} zeno_cell_mark;

/* Starts zeroed. */
typedef struct zeno_occlusion {
    uint64_t visits; /* to cells, ever: a measure of work */
    uint64_t search;
    zeno_extent around_eye;
    zeno_region eye, body;
    uint32_t queue[ZENO_MOST_SEARCHED_CELLS];
    zeno_beam beams[ZENO_MOST_SEARCHED_CELLS];
    zeno_cell_mark marks[ZENO_MOST_CELLS];
    zeno_cells cells;
} zeno_occlusion;

/* Each region is the part of an extent that can be reached from a point in it, without passing through the map.
 * The eye holds until the next tick. `expects_sight` is a hint, for speed. */
void zeno_occlusion_set_eye(zeno_occlusion *occlusion, zeno_vector start, zeno_extent extent);
bool zeno_occlusion_hides(zeno_occlusion *occlusion, zeno_vector body_start, zeno_extent around_body,
                          bool expects_sight);

#endif
