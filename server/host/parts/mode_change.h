/* Replaces the game mode of a running server. */
#ifndef ZENO_HOST_PARTS_MODE_CHANGE_H
#define ZENO_HOST_PARTS_MODE_CHANGE_H

#include "host/parts/server.h"

/* Loads the mode that the settings choose as `next_mode`, unless its library and its config are as they were. */
bool zeno_mode_change_prepare(zeno_server *server, const zeno_settings *settings, zeno_error *error);

/* Tries `next_mode` on the map, and starts the match afresh there with it. On failure nothing has changed. */
bool zeno_mode_change_commit(zeno_server *server, const zeno_settings *settings, const zeno_loaded_map *loaded,
                             zeno_error *error);

/* Unloads `next_mode`, if there is one. */
void zeno_mode_change_end(zeno_server *server);

#endif
