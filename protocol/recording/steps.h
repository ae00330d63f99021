/* A recording's step track: all that it takes to step the same world again. Its layout belongs to a simulation version,
 * and may change with it.
 *
 * A chunk is a run of entries, each a zeno_step_track_entry and then what the comment beside it lists. Entities
 * are listed as each that has changed since the last list, after a flag that is set, and then a flag that is not. */
#ifndef ZENO_RECORDING_STEPS_H
#define ZENO_RECORDING_STEPS_H

#include "sim/world/world.h"
#include "wire/rule_codec.h"
#include "wire/snapshot.h"

enum {
    ZENO_RECORDED_ITEM_MOST_BYTES = 128,    /* an input or a command */
    ZENO_RECORDED_ENTITY_MOST_BYTES = 1024, /* with a scheduled change, and a path in each */
    ZENO_RECORDED_FIELD_MOST_BYTES = 11,    /* of a body */
    ZENO_RECORDED_OUTLINE_MOST_BYTES = ZENO_RULES_MOST_BYTES + sizeof(zeno_step_identity) + 48,
};

typedef enum zeno_step_track_entry {
    ZENO_STEP_END,      /* of the chunk */
    ZENO_STEP_WORLD,    /* an outline and entities; a new world begins, on the latest map */
    ZENO_STEP_JOIN,     /* a player's id */
    ZENO_STEP_LEAVE,    /* a player's id */
    ZENO_STEP_RULES,    /* rules */
    ZENO_STEP_TICK,     /* each present player's input; a count and the applied commands; entities; the quick hash */
    ZENO_STEP_ENTITIES, /* entities, as they are before the next step */
    /* Says in what a world differs: each present player's body, and a list of the index and the checksum of each entity
     * that has changed since the last keyframe. */
    ZENO_STEP_KEYFRAME,
    ZENO_STEP_WORLD_UNDER_WAY, /* an outline, entities and a state; it starts each file of a run but the first */
    ZENO_STEP_ENTRY_COUNT,
} zeno_step_track_entry;

typedef struct zeno_world_outline {
    zeno_tick start_tick;
    uint32_t player_capacity;
    uint32_t arrow_capacity;
    zeno_step_identity step;
    zeno_rules rules;
} zeno_world_outline;

/* As in wire/stream.h, each of these writes or reads. What is read is safe to give to a world. */
zeno_step_track_entry zeno_code_step_entry(zeno_stream *stream, zeno_step_track_entry entry);
void zeno_code_world_outline(zeno_stream *stream, zeno_world_outline *outline);

/* These code only how the next differs from `latest`, and make it the latest. A reader's `next` is NULL. */
void zeno_code_recorded_input(zeno_stream *stream, zeno_input *latest, const zeno_input *next);
void zeno_code_recorded_command(zeno_stream *stream, zeno_command *latest, const zeno_command *next);

/* Likewise, where `latest` has a state for each index. A reader's slot starts as zeros, and gets no `since`. */
void zeno_code_recorded_entity(zeno_stream *stream, zeno_entity_state latest[ZENO_MOST_ENTITIES],
                               zeno_entity_slot *slot);

uint32_t zeno_recorded_entity_checksum(const zeno_entity_slot *slot);

#endif
