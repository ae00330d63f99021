/* All that a game's step is written against.
 *
 * A step is one pure function. Zeno calls it for each living player just before the controller moves them: on the
 * server, and again on the client that predicts that player, as often as the client must replay the tick. It is not
 * called while its player is frozen.
 *
 * It must give the same bits everywhere. So it reads nothing but its argument, keeps state only in `vars`, and calls
 * only the functions in its argument: no globals that change, no clock, no rand and nothing from math.h. Build it with
 * CMake's zeno_add_step, which sets the floating-point flags and ZENO_STEP_SOURCE_HASH.
 *
 * Metres, seconds and degrees. Y is up and the axes are right-handed. A player's position is the lowest point of
 * their capsule. A yaw of 0 looks along -z, and 90 along -x. */
#ifndef ZENO_STEP_H
#define ZENO_STEP_H

#include "zeno/entity.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Marks a function that a shared library offers. */
#if defined(_WIN32)
#define ZENO_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define ZENO_EXPORT __attribute__((visibility("default")))
#else
#define ZENO_EXPORT
#endif

/* Rises when the structs below gain members. Zeno takes a step of every version up to its own. */
#define ZENO_STEP_VERSION 1

#define ZENO_STEP_VARS 16
#define ZENO_STEP_MOST_SHOWN_VARS 4
#define ZENO_STEP_BUTTONS 16
#define ZENO_STEP_ACTIONS 16
#define ZENO_STEP_MOST_PARAMETERS 32
#define ZENO_STEP_MOST_TOUCHES 8

/* The settings under rules.movement that may differ between players. Each is kept within that setting's range. */
typedef struct zeno_step_rules {
    float speed;
    float run_multiplier;
    float ground_acceleration; /* for these two, 0 is instant */
    float air_acceleration;
    float jump_speed;
    float jump_cooldown;
    uint32_t max_jumps;
    float max_slope;
    float slope_acceleration;
    float gravity; /* below 0 */
    float radius;  /* the capsule grows only where it fits; until then it keeps its size */
    float height;
    float step_height;
    float knockback_friction;
} zeno_step_rules;

/* A predicted entity that the player's capsule overlaps as the step begins. */
typedef struct zeno_step_touch {
    uint32_t id;
    uint32_t kind;
    zeno_vec3 position;
    zeno_vec3 vector;
    int32_t fields[ZENO_ENTITY_FIELDS];
} zeno_step_touch;

typedef struct zeno_step_hit {
    zeno_vec3 position; /* of the sphere's centre when it touches */
    zeno_vec3 normal;
    double distance;
    uint32_t entity; /* a mover, or ZENO_NO_ENTITY for the map */
} zeno_step_hit;

typedef struct zeno_step_player zeno_step_player;
struct zeno_step_player {
    /* To read. */

    int32_t elapsed;  /* the game time of this step in microseconds, at least 1; it is less in slow motion */
    double seconds;   /* the same, not rounded */
    uint32_t held;    /* a bit for each of the 16 buttons */
    uint32_t pressed; /* a bit is set on exactly one step for each press, however short the press was */
    double yaw_degrees;
    double pitch_degrees;
    zeno_vec3 position;
    zeno_vec3 ground_normal; /* 0 in the air */
    float radius, height;    /* the capsule's size now */
    bool grounded;
    bool in_control; /* false while knocked back or stunned */
    uint32_t team;
    uint32_t mount;          /* the mover that the player stands on, or ZENO_NO_ENTITY. `velocity` is relative to it. */
    const float *parameters; /* in the order of zeno_step's */
    const zeno_step_touch *touching; /* in the order of their ids; the first ZENO_STEP_MOST_TOUCHES */
    size_t touching_count;

    /* To read and to change. What is not finite is ignored, and what is out of range is brought into it. */

    int32_t vars[ZENO_STEP_VARS]; /* the step's own state, which lasts through deaths. The mode may set them too. */
    zeno_step_rules rules;        /* for this step only; they start as the match's */
    zeno_vec3 move;               /* the wished direction in the world's axes, level and at most 1 long */
    bool run;
    bool jump; /* a press */

    /* While `steering` holds, the controller turns the level part of the velocity towards the wished velocity plus
     * `carried`. `carried` is level, lasts through the air, and returns to 0 after each step that ends on the ground.
     * Without steering, only gravity and the map change the velocity. */
    zeno_vec3 velocity;
    zeno_vec3 carried;
    bool steering; /* starts true */

    /* To set. */

    zeno_vec3 launch;        /* unless 0, it becomes the velocity, and its level part is carried */
    uint32_t allowed_arrows; /* a bit for each kind, in the order of the rules; all are set at first */
    uint32_t allowed_skills; /* the same. A cast comes before its tick's step, so it heeds the step before. */
    uint32_t actions;        /* set a bit to raise that action: the local game, the mode and others each hear it once */

    /* To call. */

    double (*sin)(double degrees);
    double (*cos)(double degrees);
    double (*atan2)(double y, double x); /* in degrees */
    double (*sqrt)(double value);
    zeno_vec3 (*direction)(double yaw_degrees, double pitch_degrees); /* 1 long */

    /* Sweeps a sphere, or with a radius of 0 a ray, against the map and the movers that are solid to this player.
     * `hit` may be NULL. */
    bool (*sweep)(const zeno_step_player *player, zeno_vec3 from, zeno_vec3 to, double radius, zeno_step_hit *hit);
};

/* A number that hosts can tune without a rebuild, as the setting rules.step.NAME. */
typedef struct zeno_step_parameter {
    const char *name; /* up to 23 lower-case letters, digits and underscores */
    float initial, least, most;
} zeno_step_parameter;

typedef struct zeno_step {
    uint32_t version; /* ZENO_STEP_VERSION */

    /* The step's identity. A server refuses a predicting client whose step differs in either. Each is up to 31 bytes.
     */
    const char *name;
    const char *source_hash; /* ZENO_STEP_SOURCE_HASH, or any text that changes whenever the sources do */

    void (*step)(zeno_step_player *player);

    zeno_step_parameter parameters[ZENO_STEP_MOST_PARAMETERS]; /* up to the first with no name */
    uint32_t shown_vars; /* a bit for each var that other players' clients see, for at most four */

    /* Optional, for reports, traces and the stock viewer. */
    const char *var_names[ZENO_STEP_VARS];
    const char *button_names[ZENO_STEP_BUTTONS];
    const char *action_names[ZENO_STEP_ACTIONS];
} zeno_step;

/* A step's shared library defines this. A program that links its step in calls it. */
ZENO_EXPORT const zeno_step *zeno_step_entry(void);

#ifdef __cplusplus
}
#endif

#endif
