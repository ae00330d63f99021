/* The inside of a replay, for the files of this folder only. It keeps an index of the file, one chunk and two frames.
 */
#ifndef ZENO_REPLAY_PLAYBACK_H
#define ZENO_REPLAY_PLAYBACK_H

#include "map/map.h"
#include "replay/game_cursor.h"
#include "replay/units.h"
#include "sim/world/entity.h"
#include "zeno/replay.h"

/* A chunk of the view track. */
typedef struct zeno_view_chunk {
    zeno_view_span span;
    uint64_t offset;
    uint64_t map_offset;
    uint32_t map_serial;
} zeno_view_chunk;

typedef struct zeno_decoded_frame {
    zeno_view_frame frame;
    const zeno_view_chunk *chunk;
} zeno_decoded_frame;

typedef struct zeno_shown_mover {
    zeno_bounds range;
    zeno_entity_state state;
} zeno_shown_mover;

struct zeno_replay {
    zeno_chunk_reader reader;
    zeno_recording_header heading;
    zeno_error problem;
    zeno_view_chunk *chunks;
    size_t chunk_count;
    size_t chunk_capacity;

    /* The moment shown is from `before` to just short of `after`. There is no `after` at the end. */
    double tick;
    zeno_decoded_frame before;
    zeno_decoded_frame after;
    bool has_after;
    zeno_map *map;
    uint32_t map_serial;

    /* Where the next frame comes from. */
    const zeno_view_chunk *chunk;
    zeno_stream stream;
    uint8_t *payload;

    /* Those up to `after`, of which the caller gets the ones that are due. */
    zeno_client_full_event events[ZENO_CLIENT_MOST_EVENTS];
    uint64_t events_added;
    uint64_t events_taken;

    zeno_game_cursor game;
    zeno_game_cursor game_after; /* at the tick of `after`, for where movers are going */
    uint32_t mover_count;
    zeno_shown_mover movers[ZENO_MOST_ENTITIES];
};

static inline bool zeno_replay_can_blend(const zeno_replay *replay)
{
    return replay->has_after && replay->after.chunk->map_serial == replay->before.chunk->map_serial;
}

static inline double zeno_replay_ticks_since_frame(const zeno_replay *replay)
{
    return replay->tick - (double)replay->before.frame.tick;
}

/* These two mean something only for what is in both frames. */
static inline double zeno_replay_ticks_between_frames(const zeno_replay *replay)
{
    return replay->has_after ? (double)(replay->after.frame.tick - replay->before.frame.tick) : 1.0;
}

static inline double zeno_replay_blend(const zeno_replay *replay)
{
    return zeno_replay_ticks_since_frame(replay) / zeno_replay_ticks_between_frames(replay);
}

#endif
