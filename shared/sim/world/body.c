#include "sim/world/body.h"

#include "sim/collision/bounds.h"
#include "sim/collision/near_solids.h"
#include "sim/collision/precise.h"
#include "sim/movement/riding.h"
#include "sim/world/arrow_curve.h"
#include "sim/world/game_step.h"

#include <assert.h>

static_assert(offsetof(zeno_body, character) == 0, "the character's field table must also describe a body");

#define FIELD(member, type)                                     \
    {                                                           \
#member, ZENO_FIELD_##type, offsetof(zeno_body, member) \
    }

static const zeno_field OWN_FIELDS[] = {
    FIELD(speed_change, FLOAT),    FIELD(alive, BOOL),
    FIELD(team, UINT32),           FIELD(radius, FLOAT),
    FIELD(height, FLOAT),          FIELD(presses_waiting, UINT32),
    FIELD(blocked_arrows, UINT32), FIELD(blocked_skills, UINT32),
    FIELD(vars[0], INT32),         FIELD(vars[1], INT32),
    FIELD(vars[2], INT32),         FIELD(vars[3], INT32),
    FIELD(vars[4], INT32),         FIELD(vars[5], INT32),
    FIELD(vars[6], INT32),         FIELD(vars[7], INT32),
    FIELD(vars[8], INT32),         FIELD(vars[9], INT32),
    FIELD(vars[10], INT32),        FIELD(vars[11], INT32),
    FIELD(vars[12], INT32),        FIELD(vars[13], INT32),
    FIELD(vars[14], INT32),        FIELD(vars[15], INT32),
};

size_t zeno_body_field_count(void)
{
    return ZENO_CHARACTER_FIELD_COUNT + sizeof OWN_FIELDS / sizeof OWN_FIELDS[0];
}

const zeno_field *zeno_body_field(size_t index)
{
    assert(index < zeno_body_field_count());
    return index < ZENO_CHARACTER_FIELD_COUNT ? &ZENO_CHARACTER_FIELDS[index]
                                              : &OWN_FIELDS[index - ZENO_CHARACTER_FIELD_COUNT];
}

bool zeno_body_equal(const zeno_body *a, const zeno_body *b)
{
    for (size_t index = 0; index < zeno_body_field_count(); index++) {
        const zeno_field *field = zeno_body_field(index);
        if (zeno_field_get(field, a) != zeno_field_get(field, b))
            return false;
    }
    return true;
}

/* The bounds are wide enough for any state that stepping can reach, and narrow enough that stepping cannot overflow. */
static bool field_is_sound(const zeno_field *field, const zeno_body *body)
{
    const zeno_game_time longest = (zeno_game_time)ZENO_MOST_COMMAND_SECONDS * ZENO_MOST_TICK_RATE * ZENO_FULL_SPEED;
    const void *value = (const char *)body + field->offset;
    switch (field->type) {
    case ZENO_FIELD_INT64:
        return *(const int64_t *)value >= 0 && *(const int64_t *)value <= longest;
    case ZENO_FIELD_FLOAT:
        return fabsf(*(const float *)value) <= 2.0f * ZENO_MOST_SPEED;
    case ZENO_FIELD_DOUBLE:
        return fabs(*(const double *)value) <= 1000.0 * ZENO_MOST_COORDINATE;
    default:
        return true;
    }
}

bool zeno_body_is_sound(const zeno_body *body)
{
    for (size_t index = 0; index < zeno_body_field_count(); index++)
        if (!field_is_sound(zeno_body_field(index), body))
            return false;
    return (body->radius == 0.0f || (body->radius >= 0.05f && body->radius <= 2.0f)) && body->height >= 0.0f &&
           body->height <= 10.0f && body->team <= UINT8_MAX && body->speed_change >= -1.0f &&
           body->speed_change <= ZENO_MOST_SPEED_FACTOR - 1.0f &&
           zeno_vector_length(body->character.ground_normal) <= 1.01f;
}

bool zeno_body_can_act(const zeno_body *body, zeno_time_scale scale)
{
    return body->alive && scale > 0 && body->character.control_loss <= 0;
}

zeno_position zeno_body_chest(const zeno_body *body, const zeno_movement_rules *rules)
{
    return zeno_chest_of(body->character.position, zeno_body_capsule(body, rules).height);
}

zeno_move_context zeno_body_move_context(const zeno_body *body, const zeno_move_context *context)
{
    zeno_capsule_shape capsule = zeno_body_capsule(body, &context->rules);
    zeno_move_context own = *context;
    own.rules.radius = capsule.radius;
    own.rules.height = capsule.height;
    return own;
}

/* Returns the context for the controller. */
static inline const zeno_move_context *run_game_step(zeno_body *body, const zeno_body_input *input,
                                                     const zeno_move_context *context, zeno_game_step_result *result)
{
    result->move = input->move;
    result->actions = 0;
    result->faults = 0;
    if (input->step == NULL)
        return context;
    body->presses_waiting |= input->pressed;
    return input->scale > 0 ? zeno_game_step_run(body, input, context, result) : context;
}

static inline zeno_body_outcome run_controller(zeno_body *body, zeno_move_cache *cache, zeno_time_scale scale,
                                               const zeno_game_step_result *step, const zeno_move_context *context)
{
    return (zeno_body_outcome){
        .move = zeno_character_step(&body->character, cache, &step->move, scale, 1.0f + body->speed_change, context),
        .actions = step->actions,
        .faults = step->faults};
}

static float sum_of(zeno_vector vector)
{
    return fabsf(vector.x) + fabsf(vector.y) + fabsf(vector.z);
}

/* Holds all that the controller can touch in one step. */
static zeno_bounds reach_of(const zeno_body *body, float seconds, const zeno_movement_rules *rules)
{
    const zeno_character *character = &body->character;
    float speed = sum_of(character->velocity) +
                  sum_of((zeno_vector){character->carried_x, 0.0f, character->carried_z}) +
                  rules->speed * rules->run_multiplier * (1.0f + body->speed_change) + rules->jump_speed;
    zeno_vector feet = zeno_precise_rounded(character->position);
    zeno_capsule_shape capsule = zeno_body_capsule(body, rules);
    return zeno_bounds_grown(zeno_bounds_swept((zeno_bounds){feet, feet}, (zeno_vector){.y = capsule.height}),
                             2.0f * (speed * seconds + capsule.radius) + rules->step_height);
}

/* Returns the bounds within which every solid is listed. A fast one may take the body to others that lie farther off.
 */
static zeno_bounds find_solids(zeno_solid_reader *reader, zeno_bounds needed, uint32_t mount, zeno_near_solids *solids)
{
    const float slack_metres = 0.4f;
    zeno_bounds covered = zeno_bounds_grown(needed, slack_metres);
    float longest_move = zeno_solids_find(reader, covered, mount, solids);
    if (longest_move > slack_metres) {
        covered = zeno_bounds_grown(covered, longest_move);
        zeno_solids_find(reader, covered, mount, solids);
    }
    return covered;
}

/* A body that a bubble holds is still carried and pushed. Not inlined, since its frame is large. */
__attribute__((noinline)) static zeno_body_outcome step_among_solids(zeno_body *body, zeno_move_cache *cache,
                                                                     const zeno_body_input *input,
                                                                     const zeno_move_context *context)
{
    zeno_character *character = &body->character;
    zeno_time_scale scale =
        input->solids != NULL && input->solids->scale > input->scale ? input->solids->scale : input->scale;
    float seconds = (float)scale / (float)(ZENO_FULL_SPEED * context->tick_rate);
    zeno_near_solids solids;
    zeno_game_step_result step;
    zeno_solid_reader_open(&step.solids, input->solids, body->team);
    zeno_bounds covered =
        find_solids(&step.solids, reach_of(body, seconds, &context->rules), character->mount, &solids);

    zeno_move_context among;
    float turn_degrees = 0.0f;
    bool was_near = solids.count > 0 || character->mount != 0 || character->crusher != 0;
    if (was_near) {
        among = zeno_body_move_context(body, context);
        among.solids = &solids;
        zeno_solids_prepare(&solids, character, false, input->solid_cache, &among);
        turn_degrees = zeno_character_ride(character, cache, &solids, seconds, &among);
        among.rules = context->rules;
        context = &among;
    }
    context = run_game_step(body, input, context, &step);

    zeno_bounds needed = was_near || input->step != NULL ? reach_of(body, seconds, &context->rules) : covered;
    if (!zeno_bounds_contain(&covered, &needed)) {
        zeno_solids_find(&step.solids, needed, character->mount, &solids);
        among = *context;
        among.solids = &solids;
        zeno_solids_prepare(&solids, character, true, input->solid_cache, &among);
        context = solids.count > 0 || was_near ? &among : context;
    }
    zeno_body_outcome outcome = run_controller(body, cache, input->scale, &step, context);
    if (context->solids != NULL) {
        among = zeno_body_move_context(body, context);
        zeno_character_find_mount(character, cache, outcome.move.landed, seconds, &among);
    }
    outcome.turn_degrees = turn_degrees;
    outcome.solids_hash = step.solids.hash;
    return outcome;
}

zeno_body_outcome zeno_body_step(zeno_body *body, zeno_move_cache *cache, const zeno_body_input *input,
                                 const zeno_move_context *context)
{
    if (!body->alive)
        return (zeno_body_outcome){0};
    bool passes = input->scale > 0 || (input->solids != NULL && input->solids->scale > 0);
    if (passes && (input->solids != NULL || (body->character.mount | body->character.crusher) != 0))
        return step_among_solids(body, cache, input, context);
    zeno_game_step_result step;
    step.solids.source = NULL;
    context = run_game_step(body, input, context, &step);
    return run_controller(body, cache, input->scale, &step, context);
}

void zeno_body_apply(zeno_body *body, zeno_move_cache *cache, const zeno_command *command,
                     const zeno_move_context *context)
{
    assert(zeno_command_changes_body(command->type));
    if (!body->alive && zeno_command_needs_life(command->type))
        return;

    zeno_character *character = &body->character;
    zeno_move_context own = zeno_body_move_context(body, context);
    switch (command->type) {
    case ZENO_COMMAND_KNOCK_BACK:
        zeno_character_knock_back(character, command->vector, zeno_game_time_of(command->amount, context->tick_rate));
        break;
    case ZENO_COMMAND_STUN:
        zeno_character_take_control_away(character, zeno_game_time_of(command->amount, context->tick_rate));
        break;
    case ZENO_COMMAND_PUSH:
        zeno_character_push(character, cache, command->vector.x, command->vector.z, &own);
        break;
    case ZENO_COMMAND_TELEPORT:
        zeno_character_teleport(character, command->position, command->vector, &own);
        break;
    case ZENO_COMMAND_RESPAWN:
        zeno_character_teleport(character, command->position, (zeno_vector){0}, &own);
        body->alive = true;
        break;
    case ZENO_COMMAND_KILL:
        *character = (zeno_character){.position = character->position};
        body->alive = false;
        body->presses_waiting = 0;
        break;
    case ZENO_COMMAND_SET_SPEED:
        body->speed_change = command->amount - 1.0f;
        break;
    case ZENO_COMMAND_SET_TEAM:
        body->team = (uint32_t)command->number;
        break;
    case ZENO_COMMAND_SET_VAR:
        body->vars[command->index] = command->number;
        break;
    default:
        break;
    }
}
