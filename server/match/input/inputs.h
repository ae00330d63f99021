/* Gives each player exactly one input for each tick, from their client's input buffer or from a bot, and keeps the
 * journal of what a client's prediction could not know. It reads the slots and the world, and sends nothing. */
#ifndef ZENO_MATCH_INPUTS_H
#define ZENO_MATCH_INPUTS_H

#include "brains/brain.h"
#include "match/input/input_buffer.h"
#include "match/input/journal.h"
#include "match/slots/slots.h"
#include "settings/settings.h"

typedef struct zeno_slot_input {
    bool has_ack;          /* the client has acknowledged a snapshot, so a missing input counts as missed */
    zeno_tick served_from; /* a message that acknowledges no later tick was overtaken by a change of map */
    zeno_tick active_tick; /* when its client last did anything that takes a person */
    zeno_input_buffer buffer;
    zeno_journal journal;
} zeno_slot_input;

/* A press from before `start` names its kind by the old number. */
typedef struct zeno_renumbering {
    zeno_tick start;
    zeno_kind_map kinds;
} zeno_renumbering;

typedef struct zeno_inputs {
    const zeno_settings *settings;
    zeno_slots *slots; /* of which it writes only the counters */

    zeno_slot_input *by_id;
    struct zeno_input_store *stores;
    zeno_buffered_input *buffered;
    zeno_input *taken;  /* by id, for the world's step */
    zeno_brain *brains; /* of the bots, whose ids are the first */
    zeno_random random;

    /* The older first. Rules change at most twice in the second for which a late press counts. */
    zeno_renumbering renumberings[2];
} zeno_inputs;

void zeno_inputs_open(zeno_inputs *inputs, const zeno_settings *settings, zeno_slots *slots, zeno_tables *tables);

/* The first is for a client that is new to the slot; the second for each time that it starts to get snapshots. */
void zeno_inputs_assign(zeno_inputs *inputs, zeno_player_id id, zeno_tick tick);
void zeno_inputs_start(zeno_inputs *inputs, zeno_player_id id, zeno_tick tick);

/* Call the first before each step, to fill `taken`, and the second once the tick's commands have been applied. */
void zeno_inputs_take(zeno_inputs *inputs, const zeno_world *world);
void zeno_inputs_journal_step(zeno_inputs *inputs, const zeno_world *world);

/* Call the first when new rules hold from `start`, and the second on each message before it goes into a buffer. */
void zeno_inputs_renumber(zeno_inputs *inputs, zeno_tick start, const zeno_kind_map *kinds);
void zeno_inputs_renumber_late_presses(const zeno_inputs *inputs, zeno_input_message *message);

/* bots.c */
zeno_input zeno_server_bot_think(zeno_brain *brain, zeno_random *random, const zeno_world *world, zeno_player_id id);

#endif
