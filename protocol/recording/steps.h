/* A recording's step track: all that it takes to step the same world again. Its layout belongs to a simulation version,
 * and may change with it.
 *
 * A chunk is a run of entries, each a zeno_step_track_entry and then what the comment beside it lists. */
#ifndef ZENO_RECORDING_STEPS_H
#define ZENO_RECORDING_STEPS_H

#include "sim/world/world.h"
#include "wire/rule_codec.h"

enum {
    ZENO_RECORDED_ITEM_MOST_BYTES = 256, /* an input, a command or a body */
    ZENO_RECORDED_OUTLINE_MOST_BYTES = ZENO_RULES_MOST_BYTES + 32,
};

typedef enum zeno_step_track_entry {
    ZENO_STEP_END,    /* of the chunk */
    ZENO_STEP_WORLD,  /* an outline; a new world begins, on the latest map */
    ZENO_STEP_JOIN,   /* a player's id */
    ZENO_STEP_LEAVE,  /* a player's id */
    ZENO_STEP_RULES,  /* rules */
    ZENO_STEP_TICK,   /* each present player's input; a count and the applied commands; zeno_world_quick_hash */
    ZENO_STEP_BODIES, /* a keyframe: each present player's body, which says in what a world differs */
    ZENO_STEP_ENTRY_COUNT,
} zeno_step_track_entry;

typedef struct zeno_world_outline {
    zeno_tick start_tick;
    uint32_t player_capacity;
    uint32_t arrow_capacity;
    zeno_rules rules;
} zeno_world_outline;

/* As in wire/stream.h, each of these writes or reads. What is read is safe to give to a world. */
zeno_step_track_entry zeno_code_step_entry(zeno_stream *stream, zeno_step_track_entry entry);
void zeno_code_world_outline(zeno_stream *stream, zeno_world_outline *outline);
void zeno_code_recorded_body(zeno_stream *stream, zeno_body *body);

/* These code only how the next differs from `latest`, and make it the latest. A reader's `next` is NULL. */
void zeno_code_recorded_input(zeno_stream *stream, zeno_input *latest, const zeno_input *next);
void zeno_code_recorded_command(zeno_stream *stream, zeno_command *latest, const zeno_command *next);

#endif
