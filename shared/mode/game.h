/* What is behind a mode's handle on the game. */
#ifndef ZENO_MODE_GAME_H
#define ZENO_MODE_GAME_H

#include "formats/map.h"
#include "mode/mode.h"
#include "sim/grid.h"
#include "sim/world.h"

struct zeno_game {
    zeno_world *world;
    const zeno_map *map;
    zeno_grid *grid;   /* the living and the respawning; filled only when a mode needs it */
    bool grid_is_good; /* cleared whenever the world may have changed */
};

#endif
