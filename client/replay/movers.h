/* A recording's movers. Each goes straight from where one frame has it to where the next does, as its riders do. */
#ifndef ZENO_REPLAY_MOVERS_H
#define ZENO_REPLAY_MOVERS_H

#include "replay/playback.h"

/* If the entity at `index` is a mover, makes `state` a solid that stands where it is at the moment shown. */
void zeno_replay_describe_mover(const zeno_replay *replay, uint32_t index, zeno_entity_state *state);

/* Lists the movers for rays, whenever the moment shown has changed. */
void zeno_replay_list_movers(zeno_replay *replay);

#endif
