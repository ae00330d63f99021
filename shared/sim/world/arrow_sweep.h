/* Finds the first thing that an arrow touches during a tick: the map, a mover, or a player as they move. */
#ifndef ZENO_SIM_WORLD_ARROW_SWEEP_H
#define ZENO_SIM_WORLD_ARROW_SWEEP_H

#include "sim/world/world.h"

typedef struct zeno_arrow_end {
    zeno_position position;
    double t;
    bool hit;
    zeno_player_id victim; /* ZENO_NO_PLAYER for the map, or with no hit */
    uint32_t entity;       /* the mover that it hit, if any */
} zeno_arrow_end;

/* Fills the world's grid with all the room that each player took up at the ages that arrows in flight are judged at. */
void zeno_arrow_sweep_prepare(zeno_world *world);

/* Where the arrow gets to, from its position, when it gains this much game time in the tick. */
zeno_arrow_end zeno_arrow_sweep(const zeno_world *world, const zeno_arrow *arrow, zeno_game_time gain);

#endif
