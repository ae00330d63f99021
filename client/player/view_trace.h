/* What a client sees, as JSON Lines in the shape of a scenario's trace. The local player comes first in `players`. The
 * file is first touched when there is a line for it, and each line is flushed whole. */
#ifndef ZENO_PLAYER_VIEW_TRACE_H
#define ZENO_PLAYER_VIEW_TRACE_H

#include "base/error.h"
#include "zeno/client.h"

typedef struct zeno_view_trace zeno_view_trace;

/* Returns NULL when out of memory. `path` outlives the trace. */
zeno_view_trace *zeno_view_trace_create(const char *path);

/* Writes nothing while the client has no player yet. */
bool zeno_view_trace_write(zeno_view_trace *trace, const zeno_client *client, uint64_t tick,
                           const zeno_client_full_event *events, size_t event_count, zeno_error *error);

/* Frees the trace, even when it fails. */
bool zeno_view_trace_close(zeno_view_trace *trace, zeno_error *error);

#endif
