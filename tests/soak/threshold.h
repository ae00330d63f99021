/* A step or a staircase that is made to measure for a set of rules, so that it is known whether a walker can cross it.
 * In the level's own frame it begins at x = 0, rises towards +x and runs along z. */
#ifndef ZENO_TESTS_SOAK_THRESHOLD_H
#define ZENO_TESTS_SOAK_THRESHOLD_H

#include "sim/rules.h"
#include "soak/builder.h"

typedef enum threshold_bar {
    BAR_NONE,
    BAR_HEIGHT, /* the last step is too high, or is a steep slope */
    BAR_CEILING,
} threshold_bar;

typedef struct threshold {
    builder level;
    threshold_bar bar;
    const char *profile; /* of the last step */
    uint32_t step_count;
    double start_x;    /* a capsule up to here is clear of it */
    double finish_x;   /* a capsule from here on has crossed it */
    double top_y;      /* of the highest ground that may be reached */
    double half_width; /* along z */
    double hill;       /* everything rises by this for each metre of z */
    bool has_side_wall;
    double side_wall_skew; /* it runs along z = skew * x, and the way is on its +z side */
} threshold;

threshold threshold_generate(level_mesh *storage, const zeno_movement_rules *rules, uint64_t seed);

#endif
