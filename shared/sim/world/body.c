#include "sim/world/body.h"

#include <assert.h>

static_assert(offsetof(zeno_body, character) == 0, "the character's field table must also describe a body");

static const zeno_field OWN_FIELDS[] = {
    {"speed_change", ZENO_FIELD_FLOAT, offsetof(zeno_body, speed_change)},
    {"alive", ZENO_FIELD_BOOL, offsetof(zeno_body, alive)},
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
    return body->speed_change >= -1.0f && body->speed_change <= ZENO_MOST_SPEED_FACTOR - 1.0f &&
           zeno_vector_length(body->character.ground_normal) <= 1.01f;
}

bool zeno_body_can_act(const zeno_body *body, zeno_time_scale scale)
{
    return body->alive && scale > 0 && body->character.control_loss <= 0;
}

zeno_move_outcome zeno_body_step(zeno_body *body, zeno_move_cache *cache, const zeno_move_input *input,
                                 zeno_time_scale scale, const zeno_move_context *context)
{
    if (!body->alive)
        return (zeno_move_outcome){0};
    return zeno_character_step(&body->character, cache, input, scale, 1.0f + body->speed_change, context);
}

void zeno_body_apply(zeno_body *body, zeno_move_cache *cache, const zeno_command *command,
                     const zeno_move_context *context)
{
    assert(zeno_command_changes_body(command->type));
    if (!body->alive && zeno_command_needs_life(command->type))
        return;

    zeno_character *character = &body->character;
    switch (command->type) {
    case ZENO_COMMAND_KNOCK_BACK:
        zeno_character_knock_back(character, command->vector, zeno_game_time_of(command->amount, context->tick_rate));
        break;
    case ZENO_COMMAND_STUN:
        zeno_character_take_control_away(character, zeno_game_time_of(command->amount, context->tick_rate));
        break;
    case ZENO_COMMAND_PUSH:
        zeno_character_push(character, cache, command->vector.x, command->vector.z, context);
        break;
    case ZENO_COMMAND_TELEPORT:
        zeno_character_teleport(character, command->position, command->vector, context);
        break;
    case ZENO_COMMAND_RESPAWN:
        zeno_character_teleport(character, command->position, (zeno_vector){0}, context);
        body->alive = true;
        break;
    case ZENO_COMMAND_KILL:
        *character = (zeno_character){.position = character->position};
        body->alive = false;
        break;
    case ZENO_COMMAND_SET_SPEED:
        body->speed_change = command->amount - 1.0f;
        break;
    default:
        break;
    }
}
