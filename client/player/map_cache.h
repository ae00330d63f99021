/* Where a player's machine keeps the maps that it has downloaded. */
#ifndef ZENO_PLAYER_MAP_CACHE_H
#define ZENO_PLAYER_MAP_CACHE_H

#include "zeno/client.h"

/* A store in $XDG_CACHE_HOME/zeno/maps or ~/.cache/zeno/maps, or only in memory if that cannot be written. */
zeno_map_store *zeno_map_cache_open(void);

#endif
