/* A rig that runs a step, under a mode that spawns each player at the origin and counts what it is told. */
#ifndef ZENO_TESTS_STEP_TRIAL_H
#define ZENO_TESTS_STEP_TRIAL_H

#include "match/networks.h"

#define POOR_LINK LINK(.latency_ms = 150, .jitter_ms = 20, .loss_percent = 5)

typedef struct trial_state {
    rig *rig;
    zeno_game *game;
    uint32_t actions[ZENO_STEP_ACTIONS]; /* that the mode has heard */
    zeno_tick action_tick;
} trial_state;

extern trial_state trial;

/* A step of that function, with nothing else to it. */
const zeno_step *step_of(void (*function)(zeno_step_player *player));

/* The boxes stand on a floor. The rig lasts until trial_close, a suite's `.fini`. */
void trial_open(const zeno_step *step, const zeno_box *boxes, size_t count);
void trial_close(void);

/* Joins and waits until all is settled, with no corrections counted. */
rig_player *trial_join(zeno_link_conditions link);

void trial_tap(rig_player *player, uint32_t buttons);

/* Takes the client's game events, and counts its own actions of that number. */
uint32_t trial_take_actions(rig_player *player, uint32_t action);

const zeno_body *trial_body(const rig_player *player); /* on the server */
const zeno_body *trial_predicted(const rig_player *player);
zeno_client_game_corrections trial_corrections(const rig_player *player);

#endif
