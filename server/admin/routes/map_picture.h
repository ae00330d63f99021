/* A map as seen from above, at a size that does not depend on the map's. */
#ifndef ZENO_ADMIN_ROUTES_MAP_PICTURE_H
#define ZENO_ADMIN_ROUTES_MAP_PICTURE_H

#include "map/map.h"
#include "json/json_writer.h"

/* Writes the object that GET /v1/map returns. Slow, and safe on any thread. False when out of memory. */
bool zeno_map_picture_write(const zeno_map *map, zeno_json_writer *writer);

#endif
