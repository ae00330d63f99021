/* A map from JSON: a whole file, or the `map` of a scenario. */
#ifndef ZENO_MAP_MAP_JSON_H
#define ZENO_MAP_MAP_JSON_H

#include "map/map.h"
#include "json/json.h"

/* A NULL node is a map with nothing in it. Returns NULL on failure. */
zeno_map *zeno_map_read(const zeno_json *json, const cJSON *node);

/* Whether the object has a key that only a map has. */
bool zeno_json_is_map(const cJSON *node);

#endif
