/* What solids do to a character. On each tick they move first, and carry or push it. It then takes its own step among
 * them, as if they stood still where the tick ends. */
#ifndef ZENO_SIM_MOVEMENT_RIDING_H
#define ZENO_SIM_MOVEMENT_RIDING_H

#include "sim/movement/character.h"

/* Makes a fresh list of solids ready for queries, with each where the tick begins or where it ends. The cache, which
 * may be NULL, serves the first. */
void zeno_solids_prepare(zeno_near_solids *solids, const zeno_character *character, bool have_moved,
                         zeno_solid_cache *cache, const zeno_move_context *context);

/* Moves the solids through their tick, which takes `seconds`. Returns the degrees by which the character was turned.
 * In this function and the next, `solids` are the context's. */
float zeno_character_ride(zeno_character *character, zeno_move_cache *cache, zeno_near_solids *solids, float seconds,
                          const zeno_move_context *context);

/* After the character's own step: finds what it stands on, and lets it fall if that has gone. */
void zeno_character_find_mount(zeno_character *character, zeno_move_cache *cache, bool landed, float seconds,
                               const zeno_move_context *context);

#endif
