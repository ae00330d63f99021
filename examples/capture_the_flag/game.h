/* The numbers that the step, the mode, the map and a client agree on. */
#ifndef GAME_H
#define GAME_H

enum button {
    DASH = 1 << 0,
    CROUCH = 1 << 1,
    FIRE = 1 << 2,
    CHANGE_CLASS = 1 << 3,
};

enum action {
    DASHED,
    SHOT,
    LAUNCHED,
};

/* All zeros is a scout with a full gun. Times count down, in microseconds. */
enum var {
    CLASS,
    ROUNDS_SPENT,
    GUN_WAIT,
    DASH_WAIT,
    DASH_LEFT,
    DASH_YAW,
    FLYING,
    VAR_COUNT,
};

/* An entity's `kind` in map.json. A flag and a base have their team in field 0. */
enum kind {
    SCENERY,
    JUMP_PAD,
    HEALTH,
    FLAG,
    BASE,
};

enum {
    SCOUT,
    HEAVY,
};

/* The first four are factors: on the match's movement rules, and on the damage taken. */
static const struct player_class {
    float speed, radius, height, frailty;
    int magazine, damage;
    float shot_seconds;
    const char *name;
} CLASSES[] = {
    [SCOUT] = {1.0f, 1.0f, 1.0f, 1.0f, 12, 12, 0.15f, "Scout"},
    [HEAVY] = {0.75f, 1.4f, 1.2f, 0.65f, 5, 35, 0.45f, "Heavy"},
};

#endif
