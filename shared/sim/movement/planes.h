/* The surfaces that one move has run into, and what they leave of a velocity. */
#ifndef ZENO_SIM_MOVEMENT_PLANES_H
#define ZENO_SIM_MOVEMENT_PLANES_H

#include "sim/vector.h"

enum {
    ZENO_MOST_PLANES = 8
};

typedef struct zeno_planes {
    int count;
    zeno_vector normals[ZENO_MOST_PLANES];
} zeno_planes;

/* The nearest vector to `wanted` that goes into none of the planes. It is never longer, and is exactly 0 where only
 * rounding would be left, so that a character pushing into a corner does not creep. */
zeno_vector zeno_planes_clip(const zeno_planes *planes, zeno_vector wanted);

#endif
