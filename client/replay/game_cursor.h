/* Follows a recording's game track: its rows at the moment shown, and the events on the way there. */
#ifndef ZENO_REPLAY_GAME_CURSOR_H
#define ZENO_REPLAY_GAME_CURSOR_H

#include "recording/chunks.h"
#include "recording/game.h"
#include "zeno/client.h"

typedef struct zeno_game_chunk {
    uint64_t offset;
    zeno_tick first_tick;
    bool is_keyframe;
} zeno_game_chunk;

/* Zeroed, it has no chunks and every row is empty. */
typedef struct zeno_game_cursor {
    zeno_game_chunk *chunks;
    size_t chunk_count;
    size_t chunk_capacity;

    size_t next_chunk;
    uint8_t *payload; /* of the chunk before that one, until it is through; `stream` reads it */
    zeno_stream stream;
    zeno_tick tick; /* of the entries that come next */

    uint64_t events_added;
    uint64_t events_taken;
    zeno_game_event events[ZENO_CLIENT_MOST_EVENTS];

    uint32_t row_limit; /* above every row that has changed */
    zeno_row rows[ZENO_ROW_COUNT];
} zeno_game_cursor;

/* Indexes the reader's latest chunk. */
bool zeno_game_cursor_add_chunk(zeno_game_cursor *cursor, const zeno_chunk_reader *reader, zeno_error *error);
void zeno_game_cursor_release(zeno_game_cursor *cursor);

/* At a chunk that cannot be read, both set `problem`, and the rows stay as they are until the next seek. */
void zeno_game_cursor_advance(zeno_game_cursor *cursor, zeno_chunk_reader *reader, double tick, zeno_error *problem);
void zeno_game_cursor_seek(zeno_game_cursor *cursor, zeno_chunk_reader *reader, double tick, zeno_error *problem);

#endif
