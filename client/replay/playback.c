/* Moves the moment shown, reading frames and events as it passes them. */
#include "replay/playback.h"

#include "base/float_mode.h"
#include "base/locale_scope.h"
#include "library/output/output.h"
#include "replay/movers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The payload is taken from the reader, which may have to read a map before this chunk is through. */
static bool load_chunk(zeno_replay *replay, const zeno_view_chunk *chunk)
{
    zeno_chunk_reader *reader = &replay->reader;
    if (!zeno_chunk_read_at(reader, chunk->offset, &replay->problem))
        return false;
    free(replay->payload);
    replay->payload = zeno_chunk_take_payload(reader);
    replay->stream = zeno_stream_reader(replay->payload, reader->size);
    replay->chunk = chunk;
    zeno_code_view_span(&replay->stream, &(zeno_view_span){0});
    return true;
}

static void add_event(zeno_replay *replay, const zeno_view_event *event)
{
    if (replay->events_added - replay->events_taken == ZENO_CLIENT_MOST_EVENTS)
        replay->events_taken++;
    zeno_client_full_event *full = &replay->events[replay->events_added++ % ZENO_CLIENT_MOST_EVENTS];
    *full = (zeno_client_full_event){0};
    full->event = (zeno_client_event){
        .type = zeno_public_event_type(event->type),
        .tick = event->tick,
        .player = zeno_replay_id_of(event->player),
        .other = zeno_replay_id_of(event->other),
        .arrow = event->arrow,
        .kind = event->kind,
        .position = zeno_xyz_of(zeno_replay_position_of(event->position)),
    };
    memcpy(full->event.name, event->name, sizeof full->event.name);
    memcpy(full->event.other_name, event->other_name, sizeof full->event.other_name);
}

static void read_event(zeno_replay *replay)
{
    zeno_view_event event = {0};
    zeno_code_view_event(&replay->stream, &event);
    if (replay->stream.failed)
        return;
    if (event.type < ZENO_RECORDED_EVENT_TYPES) {
        add_event(replay, &event);
    } else if (event.type == ZENO_VIEW_EVENT_SUPPLEMENT) {
        zeno_client_full_event *newest = &replay->events[(replay->events_added - 1) % ZENO_CLIENT_MOST_EVENTS];
        newest->yaw_degrees = (float)event.other / ZENO_VIEW_UNITS_PER_DEGREE;
        newest->vetoed = event.kind != 0;
    }
}

static bool fail_malformed(zeno_replay *replay)
{
    return zeno_chunk_fail_malformed_at(replay->chunk->offset, &replay->problem);
}

static bool read_frame(zeno_replay *replay, bool is_first)
{
    const zeno_view_frame *before = is_first ? NULL : &replay->before.frame;
    zeno_view_frame *frame = &replay->after.frame;
    zeno_code_view_frame(&replay->stream, frame, before);
    replay->after.chunk = replay->chunk;
    zeno_view_span span = replay->chunk->span;
    bool is_in_order = is_first ? frame->tick == span.first : frame->tick > before->tick && frame->tick <= span.last;
    return (!replay->stream.failed && is_in_order) || fail_malformed(replay);
}

/* Reads on to the next frame, into `after`. Returns false at the end, and where the recording is damaged. */
static bool read_after(zeno_replay *replay, bool chunk_is_new)
{
    for (;;) {
        zeno_view_entry entry = zeno_code_view_entry(&replay->stream, ZENO_VIEW_END);
        if (entry == ZENO_VIEW_FRAME)
            return read_frame(replay, chunk_is_new);
        if (entry == ZENO_VIEW_EVENT) {
            read_event(replay);
            continue;
        }
        if (!zeno_stream_finish(&replay->stream) || chunk_is_new)
            return fail_malformed(replay);
        if (replay->chunk + 1 == replay->chunks + replay->chunk_count || !load_chunk(replay, replay->chunk + 1))
            return false;
        chunk_is_new = true;
    }
}

static void pass_frame(zeno_replay *replay)
{
    zeno_decoded_frame passed = replay->before;
    replay->before = replay->after;
    replay->after = passed;
    replay->has_after = read_after(replay, false);
}

/* A map that cannot be read leaves the one before it on show. */
static void load_map(zeno_replay *replay, const zeno_view_chunk *chunk)
{
    zeno_chunk_reader *reader = &replay->reader;
    if (chunk->map_serial == replay->map_serial)
        return;
    replay->map_serial = chunk->map_serial;
    if (!zeno_chunk_read_at(reader, chunk->map_offset, &replay->problem))
        return;
    zeno_map *map = zeno_map_decode(reader->payload, reader->size, &replay->problem);
    if (map == NULL) {
        zeno_fail_at(&replay->problem, "the map at byte %" PRIu64, chunk->map_offset);
        return;
    }
    zeno_map_destroy(replay->map);
    replay->map = map;
}

static void play_to(zeno_replay *replay, double tick)
{
    while (replay->has_after && (double)replay->after.frame.tick <= tick)
        pass_frame(replay);
    replay->tick = tick;
    load_map(replay, replay->before.chunk);
    zeno_game_cursor_advance(&replay->game, &replay->reader, tick, &replay->problem);
    if (replay->has_after)
        zeno_game_cursor_advance(&replay->game_after, &replay->reader, (double)replay->after.frame.tick,
                                 &replay->problem);
    zeno_replay_list_movers(replay);
}

/* A NaN gives the start. A sum of frame times that should reach a tick is not left just short of it. */
static double within_recording(const zeno_replay *replay, double tick)
{
    tick = fabs(tick - round(tick)) < 1e-6 ? round(tick) : tick;
    return fmin(fmax(tick, (double)replay->chunks[0].span.first),
                (double)replay->chunks[replay->chunk_count - 1].span.last);
}

static const zeno_view_chunk *chunk_at(const zeno_replay *replay, double tick)
{
    size_t low = 0;
    size_t high = replay->chunk_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *((double)replay->chunks[middle].span.first <= tick ? &low : &high) = middle;
    }
    return &replay->chunks[low];
}

static const zeno_client_full_event *due_event(const zeno_replay *replay)
{
    const zeno_client_full_event *full = &replay->events[replay->events_taken % ZENO_CLIENT_MOST_EVENTS];
    return replay->events_taken < replay->events_added && (double)full->event.tick <= replay->tick ? full : NULL;
}

static void go_to(zeno_replay *replay, double tick)
{
    replay->events_taken = replay->events_added;
    replay->has_after = load_chunk(replay, chunk_at(replay, tick)) && read_after(replay, true);
    if (!replay->has_after)
        return;
    zeno_game_cursor_seek(&replay->game, &replay->reader, tick, &replay->problem);
    zeno_game_cursor_seek(&replay->game_after, &replay->reader, tick, &replay->problem);
    play_to(replay, tick);
    while (due_event(replay) != NULL)
        replay->events_taken++;
}

void zeno_replay_seek(zeno_replay *replay, double seconds)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    ZENO_USE_C_LOCALE;
    go_to(replay, within_recording(replay, (double)replay->chunks[0].span.first + seconds * replay->heading.tick_rate));
}

void zeno_replay_advance(zeno_replay *replay, double seconds)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    ZENO_USE_C_LOCALE;
    double tick = within_recording(replay, replay->tick + seconds * replay->heading.tick_rate);
    if (seconds > 0.0)
        play_to(replay, tick);
    else if (seconds < 0.0)
        go_to(replay, tick);
}

bool zeno_replay_poll_event(zeno_replay *replay, zeno_client_full_event *event)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_client_full_event *due = due_event(replay);
    if (due == NULL || !zeno_full_event_copy(event, due))
        return false;
    replay->events_taken++;
    return true;
}

bool zeno_replay_next_event(zeno_replay *replay, zeno_client_event *event)
{
    zeno_client_full_event full = {.size = sizeof full};
    if (!zeno_replay_poll_event(replay, &full))
        return false;
    *event = full.event;
    return true;
}
