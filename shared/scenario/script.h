/* A script: what players do, and what is done to them, tick by tick. It is the `script` list of a scenario, and what
 * `zeno-client --script` plays. Skills and arrows stay names, since a client learns the rules only when it joins. */
#ifndef ZENO_SCENARIO_SCRIPT_H
#define ZENO_SCENARIO_SCRIPT_H

#include "base/error.h"
#include "sim/world/command.h"
#include "sim/world/entity.h"

#include <stddef.h>

enum {
    ZENO_SCRIPT_MOST_TICKS = 10000000,
    ZENO_SCRIPT_MOST_ENTRIES = 1000000,
    ZENO_SCRIPT_MOST_BYTES = 32 << 20,
};

/* A `has_` field says whether the entry gives the value of that name. Move, run, yaw, pitch, buttons and time scale
 * hold until they are changed; the rest happen once. */
typedef struct zeno_script_entry {
    uint32_t tick;         /* acts before this tick is stepped; from 1 (a file's 0 is read as 1) */
    uint32_t order;        /* its place in the file */
    zeno_player_id player; /* 0 when the entry names none */
    bool has_move, has_run, has_yaw, has_pitch, has_target, has_buttons;
    bool run;
    bool jump;
    zeno_player_id target_player; /* or ZENO_NO_PLAYER */
    float move_x, move_z;         /* each from -1 to 1; `stop` is read as a move of 0, 0 */
    float yaw_degrees;
    float pitch_degrees;
    char skill[ZENO_RULE_NAME_CAPACITY]; /* empty for no cast */
    char arrow[ZENO_RULE_NAME_CAPACITY]; /* empty for no shot */
    zeno_position target;
    uint16_t buttons;
    char *message; /* for the mode, or NULL */
    uint32_t message_size;
    char *chat; /* or NULL */

    /* Only a scenario can do these; a client has no say in them. */
    bool has_knockback, has_stun, has_teleport, has_time_scale, has_command, has_pressed;
    zeno_vector impulse;
    float knockback_seconds;
    float stun_seconds;
    zeno_time_scale time_scale;
    zeno_position teleport;
    zeno_command command;  /* any that changes a body */
    uint16_t pressed;      /* replaces the presses that the tick's `buttons` make */
    zeno_touches *touches; /* unless NULL, they replace those that the world would find */
} zeno_script_entry;

typedef struct zeno_script {
    zeno_script_entry *entries; /* by tick, and within a tick in the file's order */
    size_t count;
} zeno_script;

/* Reads a bare list, or the `script` key of an object such as a whole scenario. Returns NULL on failure. */
zeno_script *zeno_script_load(const char *path, zeno_error *error);
void zeno_script_destroy(zeno_script *script);

#endif
