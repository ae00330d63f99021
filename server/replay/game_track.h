/* Writes the game track of recording/game.h as a match is played. A game with nothing to put there gets no chunks. */
#ifndef ZENO_REPLAY_GAME_TRACK_H
#define ZENO_REPLAY_GAME_TRACK_H

#include "recording/game.h"
#include "replay/chunk_buffer.h"
#include "sim/world/world.h"

typedef struct zeno_game_track {
    zeno_stream buffer;
    zeno_tick tick;         /* the caller sets it: that of what is added now */
    zeno_tick written_tick; /* of the latest entry */
    size_t keyframe_bytes;  /* of the latest */
    size_t bytes_since_keyframe;
    uint32_t row_limit;                               /* above every row that has changed */
    uint64_t stale_entities[ZENO_MOST_ENTITIES / 64]; /* a bit for each that the next frame must look at */
    uint64_t under_way[ZENO_MOST_ENTITIES / 64];      /* and for each mover whose leg will end */
    zeno_row rows[ZENO_ROW_COUNT];
} zeno_game_track;

/* The old world's entities and status texts go. */
void zeno_game_track_begin_world(zeno_game_track *track);

/* Entities and players' details are added with each frame of the view track, so that the two agree. */
void zeno_game_track_note_entity(zeno_game_track *track, uint32_t index);
void zeno_game_track_add_frame(zeno_game_track *track, const zeno_world *world);

void zeno_game_track_add_actions(zeno_game_track *track, const zeno_world *world);
void zeno_game_track_add_status(zeno_game_track *track, zeno_player_id to, const char *text);
void zeno_game_track_add_chat(zeno_game_track *track, zeno_player_id from, const char *name, const char *text);

/* Returns the chunk, which must have an entry and lives until more is added, and starts the next. */
zeno_stream zeno_game_track_cut(zeno_game_track *track);

/* Just after a cut: adds every row again, for a reader who starts here. Past events are left out. */
void zeno_game_track_restart(zeno_game_track *track);

/* Just after a cut: whether seeking has so many changes to read that a keyframe is worth its size, and that chunk. */
bool zeno_game_track_needs_keyframe(const zeno_game_track *track);
zeno_stream zeno_game_track_cut_keyframe(zeno_game_track *track);

#endif
