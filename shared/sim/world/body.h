/* A player's body: exactly the state that its client predicts. It depends on nothing but the map, the rules, the game's
 * step, the player's inputs and time scales, the entities that it touches or meets, and the commands aimed at it. */
#ifndef ZENO_SIM_WORLD_BODY_H
#define ZENO_SIM_WORLD_BODY_H

#include "sim/movement/character.h"
#include "sim/world/command.h"
#include "sim/world/solids.h"

typedef struct zeno_body {
    zeno_character character;
    float speed_change; /* the speed factor less 1 */
    bool alive;
    uint32_t team; /* 0 for none */

    /* A game's step keeps these. Without one, only commands set the vars and the rest stays 0. */
    float radius, height;     /* each is 0 while it is that of the rules */
    uint32_t presses_waiting; /* buttons that were pressed while the body was frozen */
    uint32_t blocked_arrows;  /* a bit for each kind */
    uint32_t blocked_skills;
    int32_t vars[ZENO_STEP_VARS];
} zeno_body;

/* What a body's step reads beside the body, the map and the movement rules. */
typedef struct zeno_body_input {
    zeno_move_input move;
    zeno_time_scale scale;
    const zeno_solid_source *solids; /* NULL if there are none */
    zeno_solid_cache *solid_cache;   /* optional */
    const zeno_step *step;           /* NULL if the game has none, and then the rest is not read */
    const float *parameters;
    const zeno_touches *touches; /* NULL for none */
    float yaw_degrees, pitch_degrees;
    uint16_t held, pressed;
} zeno_body_input;

typedef struct zeno_body_outcome {
    zeno_move_outcome move;
    uint16_t actions;     /* a bit for each that the game's step raised */
    float turn_degrees;   /* by what it rides */
    uint32_t solids_hash; /* of the solids that it read; 0 for none */
    uint32_t faults;      /* a bit for each thing that it wrote out of range; see zeno_step_fault_name */
} zeno_body_outcome;

static inline zeno_capsule_shape zeno_body_capsule(const zeno_body *body, const zeno_movement_rules *rules)
{
    float radius = body->radius != 0.0f ? body->radius : rules->radius;
    float height = body->height != 0.0f ? body->height : rules->height;
    /* A change of rules may leave one of a body's own two too small for the other. */
    return (zeno_capsule_shape){body->character.position, radius, height > 2.0f * radius ? height : 2.0f * radius};
}

/* Where the body's arrows and actions start, and what homing arrows follow. */
zeno_position zeno_body_chest(const zeno_body *body, const zeno_movement_rules *rules);

/* The context with the body's own capsule. */
zeno_move_context zeno_body_move_context(const zeno_body *body, const zeno_move_context *context);

/* The character's fields, then the body's own. */
size_t zeno_body_field_count(void);
const zeno_field *zeno_body_field(size_t index);

/* Whether every field has the same bits. */
bool zeno_body_equal(const zeno_body *a, const zeno_body *b);

/* Whether a body that came from outside is safe to step: finite, with every field in range. */
bool zeno_body_is_sound(const zeno_body *body);

/* Whether a player at this time scale may fire or cast: alive, not frozen and in control. */
bool zeno_body_can_act(const zeno_body *body, zeno_time_scale scale);

/* Lets the solids move it, runs the game's step, if there is one, and then the controller. A dead body stays as it is.
 */
zeno_body_outcome zeno_body_step(zeno_body *body, zeno_move_cache *cache, const zeno_body_input *input,
                                 const zeno_move_context *context);

/* Applies a sound command for which zeno_command_changes_body holds. A dead body takes only those for which
 * zeno_command_needs_life does not. */
void zeno_body_apply(zeno_body *body, zeno_move_cache *cache, const zeno_command *command,
                     const zeno_move_context *context);

#endif
