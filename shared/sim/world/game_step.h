/* Calls a game's step for one body, checks all that it wrote, and hands the result to the controller. */
#ifndef ZENO_SIM_WORLD_GAME_STEP_H
#define ZENO_SIM_WORLD_GAME_STEP_H

#include "sim/world/body.h"

/* The body is alive and not frozen. `move` arrives as the input's. Returns the context to move it in, which is
 * `context` itself unless the step gave the body rules of its own, and then `own`. */
const zeno_move_context *zeno_game_step_run(zeno_body *body, const zeno_body_input *input,
                                            const zeno_move_context *context, zeno_move_context *own,
                                            zeno_move_input *move, zeno_body_outcome *outcome);

/* The member of zeno_step_player that a bit of an outcome's `faults` stands for, or NULL past the last. */
const char *zeno_step_fault_name(uint32_t bit);

#endif
