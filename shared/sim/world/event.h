/* What happened in a match during one tick. */
#ifndef ZENO_SIM_WORLD_EVENT_H
#define ZENO_SIM_WORLD_EVENT_H

#include "sim/world/input.h"

/* The one list of events, from the world through the wire and recordings up to the client's public API. Recordings
 * store the numbers of the first ZENO_RECORDED_EVENT_TYPES, which therefore never change. */
typedef enum zeno_event_type {
    ZENO_EVENT_JOIN,
    ZENO_EVENT_LEAVE,
    ZENO_EVENT_ARROW_FIRED,       /* player: the shooter; other: whom it homes on; arrow; kind; tag */
    ZENO_EVENT_ARROW_HIT,         /* player: the victim, or none for the map; other: the shooter; vector: direction */
    ZENO_EVENT_ARROW_EXPIRED,     /* other: the shooter; arrow; kind */
    ZENO_EVENT_TIME_EFFECT_START, /* on the first tick that it scales; player: the caster; kind: the skill */
    ZENO_EVENT_TIME_EFFECT_END,   /* on the first tick that it does not */
    ZENO_EVENT_JUMP,
    ZENO_EVENT_LAND,
    ZENO_EVENT_KNOCKBACK, /* other: the source; vector: the impulse */
    ZENO_EVENT_DEATH,     /* other: who gets the credit */
    ZENO_EVENT_RESPAWN,
    ZENO_EVENT_RULES,
    ZENO_RECORDED_EVENT_TYPES,

    ZENO_EVENT_SHOT_REFUSED = ZENO_RECORDED_EVENT_TYPES, /* kind; tag; refusal */
    ZENO_EVENT_CAST,                                     /* an accepted cast; kind: the skill */
    ZENO_EVENT_CAST_REFUSED,                             /* kind; refusal */
    ZENO_EVENT_FELL,          /* a living player is 20 m below the map; the game mode decides what follows */
    ZENO_EVENT_NEW_ROUND,     /* no player */
    ZENO_EVENT_ARROW_STEERED, /* position: a homing arrow's new end, for a client that cannot see the target */
    ZENO_EVENT_ACTION,        /* raised by the game's step; kind: its number; position: the chest; vector: the look */
    ZENO_EVENT_CRUSHED,       /* on each tick that a mover has no room for a living player; entity */
    ZENO_EVENT_TYPE_COUNT,
} zeno_event_type;

typedef enum zeno_refusal {
    ZENO_REFUSAL_NONE,
    ZENO_REFUSAL_UNKNOWN_KIND,
    ZENO_REFUSAL_CANNOT_ACT, /* dead, frozen, out of control, or barred by the game's step */
    ZENO_REFUSAL_COOLDOWN,
    ZENO_REFUSAL_BAD_TARGET,
    ZENO_REFUSAL_NO_ROOM, /* the pool of arrows or of time effects is full */
    ZENO_REFUSAL_VETOED,  /* by the game mode; also marks an arrow's hit that did not count */
    ZENO_REFUSAL_COUNT,
} zeno_refusal;

typedef struct zeno_event {
    zeno_event_type type;
    zeno_player_id player;
    zeno_player_id other;
    uint32_t arrow;      /* the arrow's id */
    uint32_t entity;     /* a mover that crushed the player, or that the arrow hit */
    uint16_t arrow_slot; /* its place in the pool, which is free again from the next tick */
    uint16_t tag;
    uint8_t kind;
    zeno_refusal refusal;
    zeno_position position; /* of the arrow for an arrow's event, or else of the player */
    zeno_vector vector;
} zeno_event;

/* False for the events that the match raises around the world, such as a join. */
bool zeno_event_comes_from_world(zeno_event_type type);

/* In snake_case, such as "arrow_hit". */
const char *zeno_event_name(zeno_event_type type);
const char *zeno_refusal_name(zeno_refusal refusal);

#endif
