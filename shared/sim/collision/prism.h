/* Bounds for long thin triangles that lie askew. Their boxes are nearly empty, and on a floor made of them a great many
 * boxes overlap everywhere, so the tree bounds them by prisms as well. */
#ifndef ZENO_SIM_COLLISION_PRISM_H
#define ZENO_SIM_COLLISION_PRISM_H

#include "sim/collision/kernels.h"

bool zeno_triangle_is_thin(const zeno_triangle *triangle);

/* Makes a lane an empty prism that runs along the triangle's longest edge. */
void zeno_prism_align(zeno_prism_block *block, uint32_t lane, const zeno_triangle *triangle);

/* Widens a lane to hold the triangle, with room for rounding. */
void zeno_prism_include(zeno_prism_block *block, uint32_t lane, const zeno_triangle *triangle);

#endif
