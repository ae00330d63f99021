#include "replay/view_track.h"

#include <stdlib.h>

/* The span is known only when the chunk is cut, and is written into the room left for it. */
static void start_chunk(zeno_view_track *track)
{
    track->buffer.position_bits = 8 * ZENO_VIEW_SPAN_SIZE;
    track->frame_count = 0;
}

bool zeno_view_track_init(zeno_view_track *track)
{
    bool has_room = zeno_chunk_buffer_init(&track->buffer) && zeno_view_frame_init(&track->frames[0]) &&
                    zeno_view_frame_init(&track->frames[1]);
    start_chunk(track);
    return has_room;
}

void zeno_view_track_release(zeno_view_track *track)
{
    zeno_view_frame_release(&track->frames[1]);
    zeno_view_frame_release(&track->frames[0]);
    free(track->buffer.target);
}

static zeno_stream *start_entry(zeno_view_track *track, zeno_view_entry entry, size_t items)
{
    zeno_stream *stream = zeno_chunk_buffer_reserve(&track->buffer, (items + 1) * ZENO_VIEW_ITEM_MOST_BYTES);
    zeno_code_view_entry(stream, entry);
    return stream;
}

void zeno_view_track_add_match_event(zeno_view_track *track, zeno_event_type type, zeno_tick tick, zeno_player_id id)
{
    zeno_view_event shown = zeno_capture_match_event(type, tick, id, ZENO_NO_PLAYER, &track->roster);
    zeno_code_view_event(start_entry(track, ZENO_VIEW_EVENT, 1), &shown);
}

void zeno_view_track_add_events(zeno_view_track *track, const zeno_world *world)
{
    zeno_view_event shown;
    for (uint32_t i = 0; i < world->event_count; i++) {
        if (zeno_capture_event(&world->events[i], world->tick, &track->roster, &shown))
            zeno_code_view_event(start_entry(track, ZENO_VIEW_EVENT, 1), &shown);
        if (zeno_capture_supplement(&world->events[i], world, &shown))
            zeno_code_view_event(start_entry(track, ZENO_VIEW_EVENT, 1), &shown);
    }
}

void zeno_view_track_add_frame(zeno_view_track *track, const zeno_world *world)
{
    zeno_view_frame *frame = &track->frames[track->frame_count % 2];
    const zeno_view_frame *before = track->frame_count > 0 ? &track->frames[(track->frame_count - 1) % 2] : NULL;
    zeno_capture_world(world, &track->roster, frame);
    size_t items = 0;
    for (size_t type = 0; type < ZENO_VIEW_LIST_COUNT; type++)
        items += frame->lists[type].count;
    zeno_code_view_frame(start_entry(track, ZENO_VIEW_FRAME, items), frame, before);

    if (track->frame_count++ == 0)
        track->span.first = world->tick;
    track->span.last = world->tick;
}

zeno_stream zeno_view_track_cut(zeno_view_track *track)
{
    zeno_stream chunk = *start_entry(track, ZENO_VIEW_END, 0);
    zeno_stream span = zeno_stream_writer(chunk.target, ZENO_VIEW_SPAN_SIZE);
    zeno_code_view_span(&span, &track->span);
    start_chunk(track);
    return chunk;
}
