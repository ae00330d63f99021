/* An entity's sphere or turned box. */
#ifndef ZENO_VIEWER_RENDER_ENTITY_SHAPE_H
#define ZENO_VIEWER_RENDER_ENTITY_SHAPE_H

#include "viewer/render/space.h"

vec3s zeno_entity_centre(const zeno_entity *entity);
vec3s zeno_entity_half_extent(const zeno_entity *entity);

/* Whether it has room for a player to stand in. */
bool zeno_entity_is_zone(const zeno_entity *entity);

/* How far a ray goes until it is within about `margin` of the entity: 0 if it starts there, and infinite if it misses.
 * `direction` is 1 long. */
float zeno_entity_ray_distance(const zeno_entity *entity, vec3s from, vec3s direction, float margin);

#endif
