/* What a player wants on one tick. */
#ifndef ZENO_SIM_WORLD_INPUT_H
#define ZENO_SIM_WORLD_INPUT_H

#include "sim/movement/character.h"

typedef uint16_t zeno_player_id;

#define ZENO_NO_PLAYER UINT16_MAX

enum {
    ZENO_MOST_PLAYER_IDS = 4096,
    ZENO_REWIND_STEPS = 256, /* to a tick */
};

typedef struct zeno_shot {
    uint8_t kind; /* an index into the rules' arrows */
    zeno_position target;
    zeno_player_id target_player; /* for a homing kind */
    uint32_t rewind;              /* how far in the past the shooter saw the others, in ZENO_REWIND_STEPS */
    uint16_t tag;                 /* comes back in the shot's event, so that a client can find its prediction */
    bool vetoed;                  /* by the game mode, which is asked before the step */
} zeno_shot;

/* A zeroed input is a player who stands still. */
typedef struct zeno_input {
    zeno_move_input move;
    float yaw_degrees;   /* 0 looks along -z, 90 along -x */
    float pitch_degrees; /* -90 is straight down */
    uint16_t buttons;    /* held */
    uint16_t pressed;    /* the buttons whose presses act on this tick */
    uint32_t rewind;  /* how far before this tick the player saw the others, in ZENO_REWIND_STEPS; only modes read it */
    bool fire;        /* a press */
    bool cast;        /* a press */
    bool cast_vetoed; /* by the game mode, which is asked before the step */
    uint8_t skill;    /* an index into the rules' skills */
    zeno_shot shot;
    bool has_touches; /* the world's `touches` for this player are filled in already, as by a scenario's script */
} zeno_input;

#endif
