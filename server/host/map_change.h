/* Changes a running server's map. The file is read on another thread, so the match plays on meanwhile. */
#ifndef ZENO_HOST_MAP_CHANGE_H
#define ZENO_HOST_MAP_CHANGE_H

#include "host/server.h"

/* `failure` is NULL if the new map is being played. Otherwise nothing has changed. */
typedef void zeno_map_change_ended(zeno_server *server, const zeno_error *failure);

/* An empty path is the built-in arena. Fails while another change is under way. The outcome is logged, and given to
 * `ended`, which may be NULL, between two ticks. */
bool zeno_map_change_begin(zeno_server *server, const char *path, zeno_map_change_ended *ended, zeno_error *error);

#endif
