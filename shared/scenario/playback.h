/* Plays a scenario's file against a world and its mode: places the players, and turns the script into commands, inputs
 * and messages. */
#ifndef ZENO_SCENARIO_PLAYBACK_H
#define ZENO_SCENARIO_PLAYBACK_H

#include "scenario/mode_output.h"
#include "scenario/scenario_file.h"

/* Set the first four members and leave the rest zeroed. */
typedef struct zeno_playback {
    const zeno_scenario_file *file;
    zeno_world *world;
    zeno_mode_runner *runner;
    const zeno_mode_output *output;
    size_t next_entry;
    zeno_input inputs[ZENO_MOST_PLAYER_IDS];
} zeno_playback;

/* For a built-in mode. Each player is placed and then joins, so that the mode takes that place for their home. */
void zeno_playback_place_and_join(zeno_playback *playback);

/* For a studio's mode. The players join dead, as on a server, and are placed once the mode has had its turn. */
void zeno_playback_join_and_place(zeno_playback *playback);

/* Acts on the entries of the coming tick, and leaves its inputs in `inputs`. */
void zeno_playback_prepare_tick(zeno_playback *playback);

#endif
