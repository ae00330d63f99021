/* Reads a recording through once, to check and index what can be shown. */
#include "replay/playback.h"

#include "base/file_system.h"
#include "base/float_mode.h"
#include "base/locale_scope.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool add_chunk(zeno_replay *replay, zeno_view_chunk chunk)
{
    const zeno_chunk_reader *reader = &replay->reader;
    zeno_stream stream = zeno_stream_reader(reader->payload, reader->size);
    zeno_code_view_span(&stream, &chunk.span);
    chunk.offset = reader->offset;
    bool is_in_order = replay->chunk_count == 0 || chunk.span.first > replay->chunks[replay->chunk_count - 1].span.last;
    if (stream.failed || !is_in_order || chunk.map_serial == 0)
        return zeno_chunk_fail_malformed(reader, &replay->problem);

    if (replay->chunk_count == replay->chunk_capacity) {
        size_t capacity = 2 * replay->chunk_capacity + 256;
        zeno_view_chunk *grown = realloc(replay->chunks, capacity * sizeof *grown);
        if (grown == NULL)
            return zeno_fail(&replay->problem, "out of memory for the recording's index");
        replay->chunks = grown;
        replay->chunk_capacity = capacity;
    }
    replay->chunks[replay->chunk_count++] = chunk;
    return true;
}

static void index_chunks(zeno_replay *replay)
{
    zeno_chunk_reader *reader = &replay->reader;
    zeno_view_chunk chunk = {0};
    while (zeno_chunk_read_next(reader, ZENO_CHUNK_STEPS, &replay->problem) == ZENO_CHUNK_READ) {
        if (reader->type == ZENO_CHUNK_MAP) {
            chunk.map_offset = reader->offset;
            chunk.map_serial++;
        } else if (reader->type == ZENO_CHUNK_VIEW && !add_chunk(replay, chunk)) {
            return;
        }
        bool is_of_game = reader->type == ZENO_CHUNK_GAME || reader->type == ZENO_CHUNK_GAME_KEYFRAME;
        if (is_of_game && (!zeno_game_cursor_add_chunk(&replay->game, reader, &replay->problem) ||
                           !zeno_game_cursor_add_chunk(&replay->game_after, reader, &replay->problem)))
            return;
    }
}

static bool prepare(zeno_replay *replay, zeno_chunk_source source)
{
    if (!zeno_chunk_reader_open(&replay->reader, source, &replay->heading, &replay->problem))
        return false;
    if (!zeno_view_frame_init(&replay->before.frame) || !zeno_view_frame_init(&replay->after.frame))
        return zeno_fail(&replay->problem, "out of memory");
    index_chunks(replay);
    if (replay->chunk_count == 0)
        return replay->problem.message[0] == '\0' && zeno_fail(&replay->problem, "the recording holds no ticks");
    zeno_replay_seek(replay, 0.0);
    return replay->map != NULL;
}

static zeno_replay *open_source(zeno_chunk_source source, const char *place, zeno_replay_error *error)
{
    zeno_error why;
    zeno_replay *replay = source.file != NULL || source.bytes != NULL ? calloc(1, sizeof *replay) : NULL;
    if (replay == NULL) {
        zeno_fail(&why, "%s", strerror(errno));
        if (source.file != NULL)
            fclose(source.file);
    } else if (prepare(replay, source)) {
        return replay;
    } else {
        why = replay->problem;
        zeno_replay_close(replay);
    }
    if (place != NULL)
        zeno_fail_at(&why, "%s", place);
    if (error != NULL)
        snprintf(error->message, sizeof error->message, "%s", why.message);
    return NULL;
}

zeno_replay *zeno_replay_open(const char *path, zeno_replay_error *error)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    ZENO_USE_C_LOCALE;
    return open_source((zeno_chunk_source){.file = zeno_file_open(path, 'r')}, path, error);
}

zeno_replay *zeno_replay_open_bytes(const void *bytes, size_t size, zeno_replay_error *error)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    ZENO_USE_C_LOCALE;
    return open_source((zeno_chunk_source){.bytes = size > 0 ? bytes : "", .size = size}, NULL, error);
}

void zeno_replay_close(zeno_replay *replay)
{
    if (replay == NULL)
        return;
    zeno_game_cursor_release(&replay->game_after);
    zeno_game_cursor_release(&replay->game);
    zeno_map_destroy(replay->map);
    free(replay->payload);
    zeno_view_frame_release(&replay->after.frame);
    zeno_view_frame_release(&replay->before.frame);
    free(replay->chunks);
    zeno_chunk_reader_close(&replay->reader);
    free(replay);
}
