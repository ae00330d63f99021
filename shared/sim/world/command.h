/* Commands are the only way to change a world from outside its step. Game modes, operators and pushes between players
 * all queue them, so that a journal or a recording of commands and inputs says all that happened. */
#ifndef ZENO_SIM_WORLD_COMMAND_H
#define ZENO_SIM_WORLD_COMMAND_H

#include "sim/world/input.h"

/* How far from the origin, along each axis and in metres, a command may put a player. */
#define ZENO_MOST_COORDINATE 1e9

/* The longest time that a command may name. */
#define ZENO_MOST_COMMAND_SECONDS 1e6f

#define ZENO_MOST_SPEED_FACTOR 10.0f

/* Numbers that mean something only to the game mode and its clients. */
enum {
    ZENO_PLAYER_FIELD_COUNT = 4,
    ZENO_MATCH_FIELD_COUNT = 8,
};

/* Whose clients are told of a player's field. */
typedef enum zeno_audience {
    ZENO_AUDIENCE_ALL,
    ZENO_AUDIENCE_TEAM,
    ZENO_AUDIENCE_SELF,
} zeno_audience;

typedef enum zeno_command_type {
    /* These change a player's body, which its client predicts. */
    ZENO_COMMAND_KNOCK_BACK, /* vector: the impulse; amount: seconds without control */
    ZENO_COMMAND_STUN,       /* amount: seconds */
    ZENO_COMMAND_PUSH,       /* vector: x and z, in metres */
    ZENO_COMMAND_TELEPORT,   /* position; vector: the velocity */
    ZENO_COMMAND_RESPAWN,    /* position; amount: the yaw to face. Alive, with full health. */
    ZENO_COMMAND_KILL,       /* source: who gets the credit */
    ZENO_COMMAND_SET_SPEED,  /* amount: a factor on the walking speed, 0 to 10 */
    ZENO_COMMAND_SET_TEAM,   /* number: 0 to 255 */
    ZENO_COMMAND_SET_VAR,    /* index; number */
    /* These do not. */
    ZENO_COMMAND_DAMAGE,      /* number; source. Taking the last of the health is followed by a ZENO_COMMAND_KILL. */
    ZENO_COMMAND_HEAL,        /* number */
    ZENO_COMMAND_ADD_SCORE,   /* number */
    ZENO_COMMAND_TIME_EFFECT, /* number: the skill; player: the caster, if any. Starts after the skill's wind-up. */
    ZENO_COMMAND_TIME_SCALE,  /* number: the base zeno_time_scale; amount: seconds until it holds. No player. */
    ZENO_COMMAND_SET_SCORE,   /* number */
    ZENO_COMMAND_SET_FIELD,   /* index; number */
    ZENO_COMMAND_SET_MATCH_FIELD, /* index; number. No player. */
    /* number: the arrow kind; position: the target; source: whom it homes on. It starts at the player's chest, or with
     * no player at `vector`, and first flies on the next tick. Cooldowns and stuns play no part. */
    ZENO_COMMAND_FIRE,
    ZENO_COMMAND_CLEAR_ARROWS,   /* Every arrow expires. No player. */
    ZENO_COMMAND_NEW_ROUND,      /* The same, and every score and count of deaths returns to 0. No player. */
    ZENO_COMMAND_ARROW_COOLDOWN, /* index: the arrow kind; number: the ticks of game time that remain */
    ZENO_COMMAND_SKILL_COOLDOWN, /* index: the skill; number: the ticks that remain */
    ZENO_COMMAND_SET_AUDIENCE,   /* index: the field; number: a zeno_audience */
    ZENO_COMMAND_TYPE_COUNT,
} zeno_command_type;

typedef struct zeno_command {
    zeno_command_type type;
    zeno_player_id player;
    zeno_player_id source;
    int32_t number;
    float amount;
    zeno_vector vector;
    uint8_t index;
    zeno_position position;
} zeno_command;

static inline bool zeno_command_changes_body(zeno_command_type type)
{
    return type <= ZENO_COMMAND_SET_VAR;
}

/* By type, in snake_case, and then a NULL. */
extern const char *const ZENO_BODY_COMMAND_NAMES[];

typedef enum zeno_command_subject {
    ZENO_SUBJECT_PLAYER,
    ZENO_SUBJECT_PLAYER_OR_NONE,
    ZENO_SUBJECT_NONE, /* its `player` is ignored */
} zeno_command_subject;

zeno_command_subject zeno_command_subject_of(zeno_command_type type);

/* Whether the command does nothing to a dead player. */
bool zeno_command_needs_life(zeno_command_type type);

/* Whether every number is finite and in range. Only such a command may be applied. */
bool zeno_command_is_sound(const zeno_command *command);

#endif
