/* Reads a running server's settings again from all their sources, and takes those that can change during a match. If
 * the config or a file that it names is bad, nothing changes. */
#ifndef ZENO_HOST_RELOAD_H
#define ZENO_HOST_RELOAD_H

#include "host/server.h"

/* Fails while another reload waits for its map. Otherwise the outcome is logged, and told to the listener, if it has
 * a `tell`: at once, or when a new map has been loaded. */
bool zeno_reload_begin(zeno_server *server, zeno_listener listener, zeno_error *error);

/* For a signal, which cannot be refused: if a reload is under way, another follows it. */
void zeno_reload_soon(zeno_server *server);

#endif
