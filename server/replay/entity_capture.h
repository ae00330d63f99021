/* An entity as a row of the game track. */
#ifndef ZENO_REPLAY_ENTITY_CAPTURE_H
#define ZENO_REPLAY_ENTITY_CAPTURE_H

#include "recording/game.h"
#include "sim/world/entities.h"

/* Changes as little of the row as it can. Returns whether the entity is a mover under way, whose row holds only until
 * its leg ends. */
bool zeno_capture_entity(const zeno_entity_slot *slot, const zeno_moment *moment, zeno_row *row);

#endif
