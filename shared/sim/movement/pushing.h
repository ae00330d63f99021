/* One solid's move through a tick, and how it carries, pushes or crushes a character. Internal to the controller. */
#ifndef ZENO_SIM_MOVEMENT_PUSHING_H
#define ZENO_SIM_MOVEMENT_PUSHING_H

#include "sim/collision/near_solids.h"
#include "sim/movement/character.h"

/* Takes one of the context's solids to where its tick ends, which takes `seconds`. */
void zeno_solid_move(zeno_near_solids *solids, uint32_t index, zeno_character *character, zeno_move_cache *cache,
                     float seconds, const zeno_move_context *context);

/* Whether the capsule at `position` overlaps the solid or is inside it. */
bool zeno_solid_holds(const zeno_near_solid *item, zeno_position position, const zeno_move_context *context);

#endif
