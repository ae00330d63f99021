/* A mover from its keys, which a JSON map or a model's node gives. */
#ifndef ZENO_MAP_MOVER_JSON_H
#define ZENO_MAP_MOVER_JSON_H

#include "map/marker_list.h"

#define ZENO_MOVER_KEYS ZENO_SOLID_KEYS, "path", "repeat"

/* Makes a mover of the last marker; the caller has checked that there is room for an entity. The path's positions and
 * yaws are added to the marker's, and the marker then moves to the path's start. If the list takes the
 * geometry over, it is left empty. */
bool zeno_mover_read(zeno_marker_list *list, const zeno_json *json, const cJSON *node, zeno_geometry *geometry);

#endif
