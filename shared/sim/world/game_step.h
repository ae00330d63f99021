/* Calls a game's step for one body, checks all that it wrote, and hands the result to the controller. */
#ifndef ZENO_SIM_WORLD_GAME_STEP_H
#define ZENO_SIM_WORLD_GAME_STEP_H

#include "sim/world/body.h"

typedef struct zeno_game_step_result {
    zeno_move_input move;
    uint16_t actions;
    uint32_t faults;
    zeno_solid_reader solids; /* for its sweeps */
    zeno_move_context own;
} zeno_game_step_result;

/* The body is alive and not frozen. `result` arrives with the input's move, no faults and an open reader. Returns the
 * context to move the body in, which is `context` itself unless the step gave it rules of its own. */
const zeno_move_context *zeno_game_step_run(zeno_body *body, const zeno_body_input *input,
                                            const zeno_move_context *context, zeno_game_step_result *result);

/* The member of zeno_step_player that a bit of an outcome's `faults` stands for, or NULL past the last. */
const char *zeno_step_fault_name(uint32_t bit);

#endif
