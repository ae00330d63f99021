#include "replay/game_cursor.h"

#include "library/output/output.h"
#include "replay/units.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(ZENO_ROW_TEXT_CAPACITY == ZENO_CLIENT_MOST_TEXT_BYTES + 1, "a row's text is handed over whole");

bool zeno_game_cursor_add_chunk(zeno_game_cursor *cursor, const zeno_chunk_reader *reader, zeno_error *error)
{
    zeno_stream stream = zeno_stream_reader(reader->payload, reader->size);
    zeno_stream_require(&stream, zeno_code_game_entry(&stream, 0) == ZENO_GAME_ENTRY_TICK);
    zeno_game_chunk chunk = {reader->offset, zeno_code_tick(&stream, 0), reader->type == ZENO_CHUNK_GAME_KEYFRAME};
    if (stream.failed)
        return zeno_chunk_fail_malformed(reader, error);

    if (cursor->chunk_count == cursor->chunk_capacity) {
        size_t capacity = 2 * cursor->chunk_capacity + 256;
        zeno_game_chunk *grown = realloc(cursor->chunks, capacity * sizeof *grown);
        if (grown == NULL)
            return zeno_fail(error, "out of memory for the recording's index");
        cursor->chunks = grown;
        cursor->chunk_capacity = capacity;
    }
    cursor->chunks[cursor->chunk_count++] = chunk;
    return true;
}

void zeno_game_cursor_release(zeno_game_cursor *cursor)
{
    free(cursor->payload);
    free(cursor->chunks);
}

static void close_chunk(zeno_game_cursor *cursor)
{
    free(cursor->payload);
    cursor->payload = NULL;
}

static void open_chunk(zeno_game_cursor *cursor, zeno_chunk_reader *reader, zeno_error *problem)
{
    const zeno_game_chunk *chunk = &cursor->chunks[cursor->next_chunk++];
    if (!zeno_chunk_read_at(reader, chunk->offset, problem)) {
        cursor->next_chunk = cursor->chunk_count;
        return;
    }
    cursor->payload = zeno_chunk_take_payload(reader);
    cursor->stream = zeno_stream_reader(cursor->payload, reader->size);
    cursor->tick = chunk->first_tick;
}

static void add_event(zeno_game_cursor *cursor, zeno_game_event_type type, const zeno_row *row)
{
    if (cursor->events_added - cursor->events_taken == ZENO_CLIENT_MOST_EVENTS)
        cursor->events_taken++;
    zeno_game_event *event = &cursor->events[cursor->events_added++ % ZENO_CLIENT_MOST_EVENTS];
    *event = (zeno_game_event){
        .size = sizeof *event,
        .type = type,
        .tick = cursor->tick,
        .player = zeno_replay_id_of(row->numbers[ZENO_ROW_EVENT_PLAYER]),
        .action = (uint32_t)row->numbers[ZENO_ROW_EVENT_ACTION] % ZENO_STEP_ACTIONS,
        .position = zeno_xyz_of(zeno_replay_position_of(&row->numbers[ZENO_ROW_EVENT_POSITION])),
        .direction = zeno_xyz_of(zeno_replay_position_of(&row->numbers[ZENO_ROW_EVENT_DIRECTION])),
    };
    memcpy(event->name, row->name, sizeof event->name);
    memcpy(event->text, row->text, sizeof event->text);
}

static void read_row(zeno_game_cursor *cursor, uint32_t index)
{
    zeno_code_row(&cursor->stream, &cursor->rows[index], NULL);
    if (index >= cursor->row_limit)
        cursor->row_limit = index + 1;
    if ((index == ZENO_ROW_ACTION || index == ZENO_ROW_CHAT) && !cursor->stream.failed)
        add_event(cursor, index == ZENO_ROW_CHAT ? ZENO_GAME_EVENT_CHAT : ZENO_GAME_EVENT_ACTION, &cursor->rows[index]);
}

static void read_entry(zeno_game_cursor *cursor, zeno_error *problem)
{
    uint32_t entry = zeno_code_game_entry(&cursor->stream, 0);
    if (entry >= ZENO_GAME_ENTRY_ROW) {
        read_row(cursor, entry - ZENO_GAME_ENTRY_ROW);
    } else if (entry == ZENO_GAME_ENTRY_TICK) {
        cursor->tick = zeno_code_tick(&cursor->stream, 0);
    } else {
        close_chunk(cursor);
        if (zeno_stream_finish(&cursor->stream))
            return;
        zeno_chunk_fail_malformed_at(cursor->chunks[cursor->next_chunk - 1].offset, problem);
        cursor->next_chunk = cursor->chunk_count;
    }
}

void zeno_game_cursor_advance(zeno_game_cursor *cursor, zeno_chunk_reader *reader, double tick, zeno_error *problem)
{
    while ((double)cursor->tick <= tick) {
        if (cursor->payload != NULL)
            read_entry(cursor, problem);
        else if (cursor->next_chunk == cursor->chunk_count)
            return;
        else if (cursor->chunks[cursor->next_chunk].is_keyframe)
            cursor->next_chunk++;
        else
            open_chunk(cursor, reader, problem);
    }
}

void zeno_game_cursor_seek(zeno_game_cursor *cursor, zeno_chunk_reader *reader, double tick, zeno_error *problem)
{
    close_chunk(cursor);
    memset(cursor->rows, 0, cursor->row_limit * sizeof *cursor->rows);
    cursor->row_limit = 0;
    cursor->next_chunk = 0;
    for (size_t i = 0; i < cursor->chunk_count && (double)cursor->chunks[i].first_tick <= tick; i++)
        if (cursor->chunks[i].is_keyframe)
            cursor->next_chunk = i;
    if (cursor->chunk_count > 0)
        open_chunk(cursor, reader, problem);
    zeno_game_cursor_advance(cursor, reader, tick, problem);
    cursor->events_taken = cursor->events_added;
}
