/* A player's body: exactly the state that its client predicts. It depends on nothing but the map, the rules, the
 * player's inputs and time scales, and the commands aimed at it. */
#ifndef ZENO_SIM_WORLD_BODY_H
#define ZENO_SIM_WORLD_BODY_H

#include "sim/movement/character.h"
#include "sim/world/command.h"

typedef struct zeno_body {
    zeno_character character;
    float speed_change; /* the speed factor less 1 */
    bool alive;
} zeno_body;

/* The character's fields, then the body's own. */
size_t zeno_body_field_count(void);
const zeno_field *zeno_body_field(size_t index);

/* Whether every field has the same bits. */
bool zeno_body_equal(const zeno_body *a, const zeno_body *b);

/* Whether a body that came from outside is safe to step: finite, with every field in range. */
bool zeno_body_is_sound(const zeno_body *body);

/* Whether a player at this time scale may fire or cast: alive, not frozen and in control. */
bool zeno_body_can_act(const zeno_body *body, zeno_time_scale scale);

/* A dead body stays as it is. */
zeno_move_outcome zeno_body_step(zeno_body *body, zeno_move_cache *cache, const zeno_move_input *input,
                                 zeno_time_scale scale, const zeno_move_context *context);

/* Applies a sound command for which zeno_command_changes_body holds. A dead body takes only those for which
 * zeno_command_needs_life does not. */
void zeno_body_apply(zeno_body *body, zeno_move_cache *cache, const zeno_command *command,
                     const zeno_move_context *context);

#endif
