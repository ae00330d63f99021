/* The events of a client's trace, and the small values that the rest of its line has too. */
#ifndef ZENO_PLAYER_TRACE_EVENTS_H
#define ZENO_PLAYER_TRACE_EVENTS_H

#include "player/view_trace.h"
#include "json/json_writer.h"

void zeno_trace_write_xyz(zeno_json_writer *writer, const char *key, zeno_xyz value);

/* These two write nothing for nobody, and for an unknown kind. */
void zeno_trace_write_id(zeno_json_writer *writer, const char *key, uint32_t id);
void zeno_trace_write_arrow_kind(zeno_json_writer *writer, const zeno_client *client, uint32_t index);

/* `step` may be NULL. */
void zeno_trace_write_events(zeno_json_writer *writer, const zeno_client *client, const zeno_step *step,
                             const zeno_tick_events *heard);

#endif
