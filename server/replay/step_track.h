/* Writes the step track of recording/steps.h as a match is played. */
#ifndef ZENO_REPLAY_STEP_TRACK_H
#define ZENO_REPLAY_STEP_TRACK_H

#include "recording/steps.h"
#include "replay/chunk_buffer.h"

/* The indices of the entities that have changed since the track was last told. */
typedef struct zeno_entity_changes {
    uint32_t count;
    uint16_t indices[ZENO_MOST_ENTITIES];
} zeno_entity_changes;

typedef struct zeno_step_track {
    zeno_stream buffer;
    zeno_command latest_command;
    uint64_t keyframe_revision; /* of the world's entities */
    uint32_t entity_limit;      /* above every index that has been listed */
    zeno_input latest_inputs[ZENO_MOST_PLAYER_IDS];
    zeno_entity_state latest_entities[ZENO_MOST_ENTITIES];
} zeno_step_track;

void zeno_step_track_add_world(zeno_step_track *track, const zeno_world *world, const zeno_entity_changes *changes);

/* Just after a cut: forgets all that it has written, and adds the world as it stands. `changes` has every entity. */
void zeno_step_track_restart(zeno_step_track *track, const zeno_world *world, const zeno_entity_changes *changes);

/* `entry` is ZENO_STEP_JOIN or ZENO_STEP_LEAVE. */
void zeno_step_track_add_player(zeno_step_track *track, zeno_step_track_entry entry, zeno_player_id id);
void zeno_step_track_add_rules(zeno_step_track *track, const zeno_rules *rules);
void zeno_step_track_add_entities(zeno_step_track *track, const zeno_world *world, const zeno_entity_changes *changes);
void zeno_step_track_add_tick(zeno_step_track *track, const zeno_world *world, const zeno_input *inputs,
                              const zeno_entity_changes *changes);

/* Returns the chunk, which lives until more is added, and starts the next. */
zeno_stream zeno_step_track_cut(zeno_step_track *track);

#endif
