/* A recording's game track: what there was to see of a studio's own game. It is a table of rows that start as zeros,
 * and a list of the changes to them, so a row costs nothing while it stays the same.
 *
 * As with the view track, no number or order below may change. docs/replays.md gives the layout. */
#ifndef ZENO_RECORDING_GAME_H
#define ZENO_RECORDING_GAME_H

#include "recording/view.h"

enum {
    ZENO_ROW_NUMBERS = 30,
    ZENO_ROW_TEXT_CAPACITY = 201,
    ZENO_ROW_MOST_BYTES = 448,
};

enum {
    ZENO_ROW_MATCH,  /* the game time, while any mover is under way; text: the status for everybody */
    ZENO_ROW_ACTION, /* these two hold the latest, and each entry for one of them is an event */
    ZENO_ROW_CHAT,   /* player; name; text */
    ZENO_ROW_FIRST_PLAYER,
    ZENO_ROW_FIRST_ENTITY = ZENO_ROW_FIRST_PLAYER + 4096,
    ZENO_ROW_COUNT = ZENO_ROW_FIRST_ENTITY + 8192,
};

enum {
    ZENO_ROW_EVENT_PLAYER,
    ZENO_ROW_EVENT_POSITION,
    ZENO_ROW_EVENT_DIRECTION = ZENO_ROW_EVENT_POSITION + 3,
    ZENO_ROW_EVENT_ACTION = ZENO_ROW_EVENT_DIRECTION + 3,
};

/* A player's text is their own status. */
enum {
    ZENO_ROW_PLAYER_VARS,
    ZENO_ROW_PLAYER_RADIUS = ZENO_ROW_PLAYER_VARS + 16, /* each of these two is 0 while it is the match's */
    ZENO_ROW_PLAYER_HEIGHT,
    ZENO_ROW_PLAYER_BLOCKED_ARROWS,
    ZENO_ROW_PLAYER_BLOCKED_SKILLS,
    ZENO_ROW_PLAYER_MOUNT,
};

/* An entity's text is its label. */
enum {
    ZENO_ROW_ENTITY_GENERATION, /* 0 while there is nothing to draw, and then the rest means nothing */
    ZENO_ROW_ENTITY_POSITION,   /* while it is carried, the offset */
    ZENO_ROW_ENTITY_YAW = ZENO_ROW_ENTITY_POSITION + 3,
    ZENO_ROW_ENTITY_FIELDS,
    ZENO_ROW_ENTITY_VECTOR = ZENO_ROW_ENTITY_FIELDS + 4,
    ZENO_ROW_ENTITY_EXTENT = ZENO_ROW_ENTITY_VECTOR + 3,
    ZENO_ROW_ENTITY_CARRIER = ZENO_ROW_ENTITY_EXTENT + 3, /* these two are -1 for none */
    ZENO_ROW_ENTITY_MARKER,
    ZENO_ROW_ENTITY_KIND,
    ZENO_ROW_ENTITY_COLOR,
    ZENO_ROW_ENTITY_FLAGS,

    /* A mover is on one leg of its path, from its position and yaw to its goal, between these two game times. A bubble
     * runs between these two real times. */
    ZENO_ROW_ENTITY_START,
    ZENO_ROW_ENTITY_END = ZENO_ROW_ENTITY_START + 2,
    ZENO_ROW_MOVER_GOAL = ZENO_ROW_ENTITY_END + 2,
    ZENO_ROW_MOVER_GOAL_YAW = ZENO_ROW_MOVER_GOAL + 3,
    ZENO_ROW_MOVER_PART,
    ZENO_ROW_MOVER_OPEN_TO_TEAMS,
    ZENO_ROW_BUBBLE_TIME_SCALE = ZENO_ROW_MOVER_GOAL,
    ZENO_ROW_BUBBLE_CASTER,
};

enum {
    ZENO_ROW_BOX = 1,
    ZENO_ROW_PREDICTED = 2,
    ZENO_ROW_SEEN_BY_ALL = 4,
    ZENO_ROW_SOLID = 8,
    ZENO_ROW_PART = 16,
    ZENO_ROW_HAS_PATH = 32,
    ZENO_ROW_EASED = 64,
    ZENO_ROW_BUBBLE = 128,
    ZENO_ROW_CASTER_EXEMPT = 256,
};

/* A time takes two numbers: seconds and microseconds. */
#define ZENO_ROW_NEVER ((double)INT32_MAX)

static inline double zeno_row_seconds(const int32_t time[2])
{
    return time[0] + (double)time[1] / ZENO_VIEW_ONE;
}

typedef struct zeno_row {
    int32_t numbers[ZENO_ROW_NUMBERS];
    char name[ZENO_VIEW_NAME_CAPACITY];
    char text[ZENO_ROW_TEXT_CAPACITY];
} zeno_row;

/* A chunk is a run of entries, of which the first is a tick. */
enum {
    ZENO_GAME_ENTRY_END,
    ZENO_GAME_ENTRY_TICK, /* which holds for the entries after it */
    ZENO_GAME_ENTRY_ROW,  /* plus the row's index */
};

/* A bit for each number that differs, and after those one for the name and one for the text. */
uint32_t zeno_row_changes(const zeno_row *row, const zeno_row *next);

/* As in wire/stream.h, each of these writes or reads. */
uint32_t zeno_code_game_entry(zeno_stream *stream, uint32_t entry);

/* Codes how `next` differs from the row, and makes the row the same. A reader's `next` is NULL. */
void zeno_code_row(zeno_stream *stream, zeno_row *row, const zeno_row *next);

#endif
