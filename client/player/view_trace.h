/* What a client sees, as JSON Lines in the shape of a scenario's trace. The local player comes first in `players`. The
 * file is first touched when there is a line for it, and each line is flushed whole. */
#ifndef ZENO_PLAYER_VIEW_TRACE_H
#define ZENO_PLAYER_VIEW_TRACE_H

#include "base/error.h"
#include "zeno/client.h"

typedef struct zeno_view_trace zeno_view_trace;

/* What a client has heard since the last line. */
typedef struct zeno_tick_events {
    zeno_client_full_event events[ZENO_CLIENT_MOST_EVENTS];
    zeno_game_event game_events[ZENO_CLIENT_MOST_EVENTS];
    size_t count, game_count;
} zeno_tick_events;

/* Returns NULL when out of memory. `path` and the optional step, which names actions, outlive the trace. */
zeno_view_trace *zeno_view_trace_create(const char *path, const zeno_step *step);

/* Writes nothing while the client has no player yet. */
bool zeno_view_trace_write(zeno_view_trace *trace, const zeno_client *client, uint64_t tick,
                           const zeno_tick_events *heard, zeno_error *error);

/* Frees the trace, even when it fails. */
bool zeno_view_trace_close(zeno_view_trace *trace, zeno_error *error);

#endif
