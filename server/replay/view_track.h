/* Writes the view track of recording/view.h as a match is played. */
#ifndef ZENO_REPLAY_VIEW_TRACK_H
#define ZENO_REPLAY_VIEW_TRACK_H

#include "replay/chunk_buffer.h"
#include "replay/view_capture.h"

typedef struct zeno_view_track {
    zeno_stream buffer;
    zeno_view_span span;
    uint32_t frame_count; /* in this chunk */
    zeno_view_frame frames[2];
    zeno_view_roster roster;
} zeno_view_track;

/* Takes a zeroed track. On failure it must still be released. */
bool zeno_view_track_init(zeno_view_track *track);
void zeno_view_track_release(zeno_view_track *track);

/* A join, a leave or a change of rules. */
void zeno_view_track_add_match_event(zeno_view_track *track, zeno_event_type type, zeno_tick tick, zeno_player_id id);
void zeno_view_track_add_events(zeno_view_track *track, const zeno_world *world);
void zeno_view_track_add_frame(zeno_view_track *track, const zeno_world *world);

/* Returns the chunk, which must have a frame and lives until more is added, and starts the next. */
zeno_stream zeno_view_track_cut(zeno_view_track *track);

#endif
