/* Turns an entity as a mode describes it into one as the world holds it. */
#ifndef ZENO_MODE_ENTITY_INTAKE_H
#define ZENO_MODE_ENTITY_INTAKE_H

#include "map/map.h"
#include "sim/world/world.h"

/* Names a member that is out of range, or returns NULL. */
const char *zeno_take_entity(const zeno_world *world, const zeno_map *map, const zeno_entity *entity,
                             zeno_entity_state *state);

/* What the mode read of a mover's pose and of a bubble's times follows from the clock, and is not a change. */
void zeno_keep_entity_progress(zeno_entity_state *state, const zeno_entity_state *old, const zeno_world *world);

#endif
