#include "sim/world/command.h"

#include "zeno/step.h"

#include <float.h>

const char *const ZENO_BODY_COMMAND_NAMES[] = {
    [ZENO_COMMAND_KNOCK_BACK] = "knock_back",
    [ZENO_COMMAND_STUN] = "stun",
    [ZENO_COMMAND_PUSH] = "push",
    [ZENO_COMMAND_TELEPORT] = "teleport",
    [ZENO_COMMAND_RESPAWN] = "respawn",
    [ZENO_COMMAND_KILL] = "kill",
    [ZENO_COMMAND_SET_SPEED] = "set_speed",
    [ZENO_COMMAND_SET_TEAM] = "set_team",
    [ZENO_COMMAND_SET_VAR] = "set_var",
    NULL,
};

typedef struct command_limits {
    float least_amount, most_amount;
    int32_t least_number, most_number;
    float most_vector; /* along each axis */
    bool needs_life;
    uint8_t most_index;
    zeno_command_subject subject;
} command_limits;

#define ANY_AMOUNT -FLT_MAX, FLT_MAX
#define SECONDS 0.0f, ZENO_MOST_COMMAND_SECONDS
#define ANY_NUMBER INT32_MIN, INT32_MAX
#define ANY_VECTOR .most_vector = FLT_MAX

static const command_limits LIMITS[ZENO_COMMAND_TYPE_COUNT] = {
    [ZENO_COMMAND_KNOCK_BACK] = {SECONDS, ANY_NUMBER, 1e6f, .needs_life = true},
    [ZENO_COMMAND_STUN] = {SECONDS, ANY_NUMBER, ANY_VECTOR, .needs_life = true},
    [ZENO_COMMAND_PUSH] = {ANY_AMOUNT, ANY_NUMBER, 100.0f, .needs_life = true},
    [ZENO_COMMAND_TELEPORT] = {ANY_AMOUNT, ANY_NUMBER, ZENO_MOST_SPEED, .needs_life = true},
    [ZENO_COMMAND_RESPAWN] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR},
    [ZENO_COMMAND_KILL] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR, .needs_life = true},
    [ZENO_COMMAND_SET_SPEED] = {0.0f, ZENO_MOST_SPEED_FACTOR, ANY_NUMBER, ANY_VECTOR},
    [ZENO_COMMAND_DAMAGE] = {ANY_AMOUNT, 0, INT32_MAX, ANY_VECTOR, .needs_life = true},
    [ZENO_COMMAND_HEAL] = {ANY_AMOUNT, 0, INT32_MAX, ANY_VECTOR, .needs_life = true},
    [ZENO_COMMAND_ADD_SCORE] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR},
    [ZENO_COMMAND_TIME_EFFECT] = {ANY_AMOUNT, 0, ZENO_MOST_SKILLS - 1, ANY_VECTOR,
                                  .subject = ZENO_SUBJECT_PLAYER_OR_NONE},
    [ZENO_COMMAND_TIME_SCALE] = {SECONDS, 0, ZENO_FULL_SPEED, ANY_VECTOR, .subject = ZENO_SUBJECT_NONE},
    [ZENO_COMMAND_SET_SCORE] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR},
    [ZENO_COMMAND_SET_TEAM] = {ANY_AMOUNT, 0, UINT8_MAX, ANY_VECTOR},
    [ZENO_COMMAND_SET_VAR] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR, .most_index = ZENO_STEP_VARS - 1},
    [ZENO_COMMAND_SET_AUDIENCE] = {ANY_AMOUNT, 0, ZENO_AUDIENCE_SELF, ANY_VECTOR,
                                   .most_index = ZENO_PLAYER_FIELD_COUNT - 1},
    [ZENO_COMMAND_SET_FIELD] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR, .most_index = ZENO_PLAYER_FIELD_COUNT - 1},
    [ZENO_COMMAND_SET_MATCH_FIELD] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR, .most_index = ZENO_MATCH_FIELD_COUNT - 1,
                                      .subject = ZENO_SUBJECT_NONE},
    [ZENO_COMMAND_FIRE] = {ANY_AMOUNT, 0, ZENO_MOST_ARROW_KINDS - 1, 1e6f, .needs_life = true,
                           .subject = ZENO_SUBJECT_PLAYER_OR_NONE},
    [ZENO_COMMAND_CLEAR_ARROWS] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR, .subject = ZENO_SUBJECT_NONE},
    [ZENO_COMMAND_NEW_ROUND] = {ANY_AMOUNT, ANY_NUMBER, ANY_VECTOR, .subject = ZENO_SUBJECT_NONE},
    [ZENO_COMMAND_ARROW_COOLDOWN] = {ANY_AMOUNT, 0, INT32_MAX, ANY_VECTOR, .most_index = ZENO_MOST_ARROW_KINDS - 1},
    [ZENO_COMMAND_SKILL_COOLDOWN] = {ANY_AMOUNT, 0, INT32_MAX, ANY_VECTOR, .most_index = ZENO_MOST_SKILLS - 1},
};

zeno_command_subject zeno_command_subject_of(zeno_command_type type)
{
    return LIMITS[type].subject;
}

bool zeno_command_needs_life(zeno_command_type type)
{
    return LIMITS[type].needs_life;
}

/* Every comparison below is false for a NaN. */
bool zeno_command_is_sound(const zeno_command *command)
{
    if ((uint32_t)command->type >= ZENO_COMMAND_TYPE_COUNT)
        return false;
    const command_limits *limits = &LIMITS[command->type];
    zeno_vector vector = command->vector;
    zeno_position position = command->position;
    return command->index <= limits->most_index && command->amount >= limits->least_amount &&
           command->amount <= limits->most_amount && command->number >= limits->least_number &&
           command->number <= limits->most_number && fabsf(vector.x) <= limits->most_vector &&
           fabsf(vector.y) <= limits->most_vector && fabsf(vector.z) <= limits->most_vector &&
           fabs(position.x) <= ZENO_MOST_COORDINATE && fabs(position.y) <= ZENO_MOST_COORDINATE &&
           fabs(position.z) <= ZENO_MOST_COORDINATE;
}
