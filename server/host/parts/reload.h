/* Reads a running server's settings again from all their sources, and takes those that can change during a match. If
 * the config or a file that it names is bad, nothing changes. */
#ifndef ZENO_HOST_PARTS_RELOAD_H
#define ZENO_HOST_PARTS_RELOAD_H

#include "host/parts/server.h"

/* Fails while another reload waits for its map. Otherwise the outcome is logged, and passed to the completion, if it
 * has a `call`: at once, or when a new map has been loaded. */
bool zeno_reload_begin(void *context, zeno_completion completion, zeno_error *error);

/* For a signal, which cannot be refused: if a reload is under way, another follows it. */
void zeno_reload_soon(void *context);

#endif
