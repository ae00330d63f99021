/* What a map may hold, but its designer is unlikely to have meant. */
#ifndef ZENO_MAP_MAP_WARNINGS_H
#define ZENO_MAP_MAP_WARNINGS_H

#include "map/map.h"

#include <stdio.h>

/* Writes a line for each. */
void zeno_map_write_warnings(const zeno_map *map, FILE *stream);

#endif
