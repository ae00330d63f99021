#include "sim/world/body.h"

#include "sim/world/arrow_curve.h"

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
