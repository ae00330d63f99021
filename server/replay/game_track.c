#include "replay/game_track.h"

#include "base/bit_set.h"
#include "base/text.h"
#include "recording/chunks.h"
#include "replay/capture_units.h"
#include "replay/entity_capture.h"
#include "replay/view_capture.h"

#include <string.h>

_Static_assert(ZENO_ROW_FIRST_PLAYER + ZENO_MOST_PLAYER_IDS == ZENO_ROW_FIRST_ENTITY &&
                   ZENO_ROW_FIRST_ENTITY + ZENO_MOST_ENTITIES == ZENO_ROW_COUNT &&
                   ZENO_ROW_PLAYER_VARS + ZENO_STEP_VARS == ZENO_ROW_PLAYER_RADIUS &&
                   ZENO_ROW_ENTITY_FIELDS + ZENO_ENTITY_FIELDS == ZENO_ROW_ENTITY_VECTOR &&
                   ZENO_ROW_MOVER_OPEN_TO_TEAMS + 1 == ZENO_ROW_NUMBERS,
               "more rows or numbers need a new kind of chunk");

enum {
    LEAST_BYTES_BETWEEN_KEYFRAMES = 64 << 10,
    CHANGED_BYTES_PER_KEYFRAME_BYTE = 4,
};

static void write_row(zeno_game_track *track, uint32_t index, zeno_row *row, const zeno_row *next)
{
    zeno_stream *stream = zeno_chunk_buffer_reserve(&track->buffer, ZENO_ROW_MOST_BYTES);
    if (stream->position_bits == 0 || track->written_tick != track->tick) {
        zeno_code_game_entry(stream, ZENO_GAME_ENTRY_TICK);
        track->written_tick = zeno_code_tick(stream, track->tick);
    }
    zeno_code_game_entry(stream, ZENO_GAME_ENTRY_ROW + index);
    zeno_code_row(stream, row, next);
}

static void set_row(zeno_game_track *track, uint32_t index, const zeno_row *next)
{
    bool is_event = index == ZENO_ROW_ACTION || index == ZENO_ROW_CHAT;
    if (!is_event && zeno_row_changes(&track->rows[index], next) == 0)
        return;
    write_row(track, index, &track->rows[index], next);
    if (index >= track->row_limit)
        track->row_limit = index + 1;
}

void zeno_game_track_note_entity(zeno_game_track *track, uint32_t index)
{
    zeno_bit_set_put(track->stale_entities, index, true);
}

void zeno_game_track_begin_world(zeno_game_track *track)
{
    zeno_game_track_add_status(track, ZENO_NO_PLAYER, "");
    for (uint32_t index = ZENO_ROW_FIRST_PLAYER; index < track->row_limit; index++) {
        if (index < ZENO_ROW_FIRST_ENTITY)
            zeno_game_track_add_status(track, (zeno_player_id)(index - ZENO_ROW_FIRST_PLAYER), "");
        else
            zeno_game_track_note_entity(track, index - ZENO_ROW_FIRST_ENTITY);
    }
}

static void add_entity(zeno_game_track *track, const zeno_world *world, uint32_t index)
{
    zeno_row next = track->rows[ZENO_ROW_FIRST_ENTITY + index];
    zeno_moment moment = zeno_world_moment(world);
    bool is_under_way = zeno_capture_entity(&world->entities->slots[index], &moment, &next);
    zeno_bit_set_put(track->under_way, index, is_under_way);
    set_row(track, ZENO_ROW_FIRST_ENTITY + index, &next);
}

static void note_ended_legs(zeno_game_track *track, double game_seconds)
{
    for (uint32_t index = 0; zeno_bit_set_find(track->under_way, ZENO_MOST_ENTITIES / 64, &index); index++) {
        const int32_t *numbers = track->rows[ZENO_ROW_FIRST_ENTITY + index].numbers;
        if (zeno_row_seconds(&numbers[ZENO_ROW_ENTITY_END]) <= game_seconds)
            zeno_game_track_note_entity(track, index);
    }
}

static void add_entities(zeno_game_track *track, const zeno_world *world)
{
    double game_seconds = zeno_game_seconds((double)world->game_time, world->rules.tick_rate);
    note_ended_legs(track, game_seconds);
    bool needs_time = false;
    for (uint32_t word = 0; word < ZENO_MOST_ENTITIES / 64; word++) {
        for (uint64_t *bits = &track->stale_entities[word]; *bits != 0; *bits &= *bits - 1)
            add_entity(track, world, 64 * word + (uint32_t)__builtin_ctzll(*bits));
        needs_time |= track->under_way[word] != 0;
    }
    if (!needs_time)
        return;
    zeno_row match = track->rows[ZENO_ROW_MATCH];
    zeno_capture_seconds(match.numbers, game_seconds);
    set_row(track, ZENO_ROW_MATCH, &match);
}

static void add_details(zeno_game_track *track, const zeno_world *world, zeno_player_id id)
{
    int32_t numbers[ZENO_ROW_NUMBERS] = {0};
    zeno_capture_details(&world->players[id].body, numbers);
    if (memcmp(numbers, track->rows[ZENO_ROW_FIRST_PLAYER + id].numbers, sizeof numbers) == 0)
        return;
    zeno_row next = track->rows[ZENO_ROW_FIRST_PLAYER + id];
    memcpy(next.numbers, numbers, sizeof numbers);
    set_row(track, ZENO_ROW_FIRST_PLAYER + id, &next);
}

void zeno_game_track_add_frame(zeno_game_track *track, const zeno_world *world)
{
    for (uint32_t i = 0; i < world->present_count; i++)
        add_details(track, world, world->present[i]);
    add_entities(track, world);
}

void zeno_game_track_add_actions(zeno_game_track *track, const zeno_world *world)
{
    for (uint32_t i = 0; world->step != NULL && i < world->event_count; i++) {
        if (world->events[i].type != ZENO_EVENT_ACTION)
            continue;
        zeno_row next = {0};
        zeno_capture_action(&world->events[i], next.numbers);
        set_row(track, ZENO_ROW_ACTION, &next);
    }
}

void zeno_game_track_add_status(zeno_game_track *track, zeno_player_id to, const char *text)
{
    if (to >= ZENO_MOST_PLAYER_IDS && to != ZENO_NO_PLAYER)
        return;
    uint32_t index = to == ZENO_NO_PLAYER ? ZENO_ROW_MATCH : ZENO_ROW_FIRST_PLAYER + (uint32_t)to;
    zeno_row next = track->rows[index];
    zeno_text_copy_plain(next.text, sizeof next.text, text);
    set_row(track, index, &next);
}

void zeno_game_track_add_chat(zeno_game_track *track, zeno_player_id from, const char *name, const char *text)
{
    zeno_row next = {.numbers[ZENO_ROW_EVENT_PLAYER] = zeno_capture_id(from)};
    zeno_text_copy_plain(next.name, sizeof next.name, name);
    zeno_text_copy_plain(next.text, sizeof next.text, text);
    set_row(track, ZENO_ROW_CHAT, &next);
}

zeno_stream zeno_game_track_cut(zeno_game_track *track)
{
    zeno_code_game_entry(zeno_chunk_buffer_reserve(&track->buffer, 1), ZENO_GAME_ENTRY_END);
    zeno_stream chunk = track->buffer;
    track->buffer.position_bits = 0;
    track->bytes_since_keyframe += ZENO_CHUNK_HEADER_SIZE + zeno_stream_size(&chunk);
    return chunk;
}

bool zeno_game_track_needs_keyframe(const zeno_game_track *track)
{
    return track->bytes_since_keyframe >
           LEAST_BYTES_BETWEEN_KEYFRAMES + CHANGED_BYTES_PER_KEYFRAME_BYTE * track->keyframe_bytes;
}

static void write_all_rows(zeno_game_track *track)
{
    /* The first row is written even if it is empty, so that the chunk has a tick. */
    for (uint32_t index = 0; index < track->row_limit; index++) {
        zeno_row zeros = {0};
        if (index == 0 || zeno_row_changes(&zeros, &track->rows[index]) != 0)
            write_row(track, index, &zeros, &track->rows[index]);
    }
}

void zeno_game_track_restart(zeno_game_track *track)
{
    track->buffer.failed = false;
    track->rows[ZENO_ROW_ACTION] = track->rows[ZENO_ROW_CHAT] = (zeno_row){0};
    write_all_rows(track);
    track->bytes_since_keyframe = 0;
}

zeno_stream zeno_game_track_cut_keyframe(zeno_game_track *track)
{
    write_all_rows(track);
    zeno_stream chunk = zeno_game_track_cut(track);
    track->keyframe_bytes = zeno_stream_size(&chunk);
    track->bytes_since_keyframe = 0;
    return chunk;
}
