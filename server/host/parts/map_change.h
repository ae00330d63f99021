/* Changes a running server's map. The file is read on another thread, so the match plays on meanwhile. */
#ifndef ZENO_HOST_PARTS_MAP_CHANGE_H
#define ZENO_HOST_PARTS_MAP_CHANGE_H

#include "host/parts/server.h"

/* An empty path is the built-in arena. Fails while another change is under way. The outcome is logged, and passed to
 * the completion between two ticks. After a failure nothing has changed.
 * With `for_next_mode`, which lasts until the completion, the server's `next_mode` comes in together with the map. */
bool zeno_map_change_begin(zeno_server *server, const char *path, const zeno_settings *for_next_mode,
                           zeno_completion completion, zeno_error *error);

#endif
