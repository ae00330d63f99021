/* A recording's view track: what there was to see, as frames of whole numbers, and the events between them.
 *
 * Every release must read what any earlier one wrote. So nothing here follows the simulation's or the wire's types, and
 * no number or order below may change within a format version. docs/replays.md gives the layout. */
#ifndef ZENO_RECORDING_VIEW_H
#define ZENO_RECORDING_VIEW_H

#include "sim/world/event.h"
#include "wire/stream.h"

enum {
    ZENO_VIEW_UNITS_PER_METRE = 1000,
    ZENO_VIEW_UNITS_PER_DEGREE = 10,
    ZENO_VIEW_ONE = 1000000, /* for time scales, and for progress along a curve */
    ZENO_VIEW_NOBODY = -1,
    ZENO_VIEW_NAME_CAPACITY = 32,
    ZENO_VIEW_SPAN_SIZE = 16,
    ZENO_VIEW_ITEM_MOST_BYTES = 160, /* an item or an event */
};

/* A frame is a few lists of items. Each enum below names the numbers of one list's items. */
typedef enum zeno_view_list_type {
    ZENO_VIEW_MATCH,       /* always one item */
    ZENO_VIEW_ARROW_KINDS, /* these two have only names; the id is the index */
    ZENO_VIEW_SKILLS,
    ZENO_VIEW_EFFECTS,
    ZENO_VIEW_PLAYERS,
    ZENO_VIEW_ARROWS,
    ZENO_VIEW_LIST_COUNT,
} zeno_view_list_type;

enum {
    ZENO_VIEW_MATCH_TIME_SCALE,
    ZENO_VIEW_MATCH_RADIUS,
    ZENO_VIEW_MATCH_HEIGHT,
    ZENO_VIEW_MATCH_MAX_SLOPE,
    ZENO_VIEW_MATCH_FULL_HEALTH,
    ZENO_VIEW_MATCH_FIELDS,
    ZENO_VIEW_MATCH_NUMBERS = ZENO_VIEW_MATCH_FIELDS + 8,
};

enum {
    ZENO_VIEW_EFFECT_START, /* these two are in ticks after the frame's */
    ZENO_VIEW_EFFECT_END,
    ZENO_VIEW_EFFECT_SKILL,
    ZENO_VIEW_EFFECT_CASTER,
    ZENO_VIEW_EFFECT_CASTER_EXEMPT,
    ZENO_VIEW_EFFECT_TIME_SCALE,
    ZENO_VIEW_EFFECT_NUMBERS,
};

enum {
    ZENO_VIEW_PLAYER_POSITION,
    ZENO_VIEW_PLAYER_YAW = ZENO_VIEW_PLAYER_POSITION + 3,
    ZENO_VIEW_PLAYER_PITCH,
    ZENO_VIEW_PLAYER_FLAGS,
    ZENO_VIEW_PLAYER_HEALTH,
    ZENO_VIEW_PLAYER_ARRIVALS, /* when it changes, the player did not travel from the last frame */
    ZENO_VIEW_PLAYER_SCORE,
    ZENO_VIEW_PLAYER_DEATHS,
    ZENO_VIEW_PLAYER_GENERATION,
    ZENO_VIEW_PLAYER_TEAM,
    ZENO_VIEW_PLAYER_FIELDS,
    ZENO_VIEW_PLAYER_NUMBERS = ZENO_VIEW_PLAYER_FIELDS + 4,
};

enum {
    ZENO_VIEW_ALIVE = 1,
    ZENO_VIEW_MOVING = 2,
    ZENO_VIEW_GROUNDED = 4,
    ZENO_VIEW_OUT_OF_CONTROL = 8,
};

enum {
    ZENO_VIEW_ARROW_PROGRESS,
    ZENO_VIEW_ARROW_CURVE,                            /* three points */
    ZENO_VIEW_ARROW_PACE = ZENO_VIEW_ARROW_CURVE + 9, /* progress in a tick at full speed */
    ZENO_VIEW_ARROW_OWNER,
    ZENO_VIEW_ARROW_KIND,
    ZENO_VIEW_ARROW_NUMBERS,
};

typedef struct zeno_view_item {
    uint32_t id;
    int32_t numbers[ZENO_VIEW_PLAYER_NUMBERS]; /* a player has the most */
    char name[ZENO_VIEW_NAME_CAPACITY];
} zeno_view_item;

/* In the order of their ids. */
typedef struct zeno_view_list {
    zeno_view_item *items;
    uint32_t count;
} zeno_view_list;

typedef struct zeno_view_frame {
    zeno_tick tick;
    zeno_view_list lists[ZENO_VIEW_LIST_COUNT];
} zeno_view_frame;

/* An event of this type adds to the one before it: `other` is a respawn's yaw, and `kind` is 1 for a vetoed hit. */
enum {
    ZENO_VIEW_EVENT_SUPPLEMENT = 100
};

typedef struct zeno_view_event {
    uint32_t type; /* a later release may add types, which a reader passes over */
    zeno_tick tick;
    int32_t player;
    int32_t other;
    uint32_t arrow;
    uint32_t kind;
    int32_t position[3];
    char name[ZENO_VIEW_NAME_CAPACITY];
    char other_name[ZENO_VIEW_NAME_CAPACITY];
} zeno_view_event;

/* The ticks of a chunk's first frame and of its last. */
typedef struct zeno_view_span {
    zeno_tick first, last;
} zeno_view_span;

/* A chunk is its span, and then entries. */
typedef enum zeno_view_entry {
    ZENO_VIEW_END,
    ZENO_VIEW_FRAME,
    ZENO_VIEW_EVENT,
} zeno_view_entry;

/* Takes room for the most that each list may hold. On failure the frame must still be released. */
bool zeno_view_frame_init(zeno_view_frame *frame);
void zeno_view_frame_release(zeno_view_frame *frame);

/* NULL if the list has no such item. */
const zeno_view_item *zeno_view_find(const zeno_view_list *list, uint32_t id);

/* As in wire/stream.h, each of these writes or reads. */
void zeno_code_view_span(zeno_stream *stream, zeno_view_span *span);
zeno_view_entry zeno_code_view_entry(zeno_stream *stream, zeno_view_entry entry);
void zeno_code_view_event(zeno_stream *stream, zeno_view_event *event);

/* Codes the numbers whose bits are set in `changed`, as differences that wrap. */
void zeno_code_differences(zeno_stream *stream, int32_t *numbers, const int32_t *before, uint32_t changed);

/* Codes how a frame differs from the one before it, which is NULL for a chunk's first. */
void zeno_code_view_frame(zeno_stream *stream, zeno_view_frame *frame, const zeno_view_frame *before);

#endif
