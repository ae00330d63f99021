/* When a point that goes from `start` by `motion` first enters a shape at the origin, as a fraction of the motion. It
 * is 0 for a point that starts inside, and above 1 for one that does not get there. */
#ifndef ZENO_SIM_WORLD_SHAPES_H
#define ZENO_SIM_WORLD_SHAPES_H

#include "sim/vector.h"

#define ZENO_NO_TOUCH 2.0

double zeno_enter_sphere(zeno_position start, zeno_position motion, double radius);

/* Within `radius` of the line that rises `length` from the origin. */
double zeno_enter_capsule(zeno_position start, zeno_position motion, double radius, double length);

/* Within `radius` of the box. `normal` points out of it, and is 0 for a point that starts in the box itself. */
double zeno_enter_box(zeno_position start, zeno_position motion, zeno_vector half_extent, float radius,
                      zeno_position *normal);

#endif
