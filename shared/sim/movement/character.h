/* The capsule controller: the one movement entry point that the server and the client both run. A step reads only its
 * arguments, and gives the same bits on every machine. */
#ifndef ZENO_SIM_MOVEMENT_CHARACTER_H
#define ZENO_SIM_MOVEMENT_CHARACTER_H

#include "base/prefetch.h"
#include "sim/collision/solid.h"
#include "sim/field.h"
#include "sim/rules.h"
#include "sim/ticks.h"
#include "sim/vector.h"

/* The fastest that a character moves, in m/s. Knockbacks add up to no more. */
#define ZENO_MOST_SPEED 10000.0f

/* All that one step hands to the next. Each field has a row in ZENO_CHARACTER_FIELDS and travels in every snapshot,
 * where a field that is 0 costs one bit. */
typedef struct zeno_character {
    zeno_position position;         /* the capsule's lowest point */
    zeno_vector velocity;           /* unscaled */
    zeno_vector velocity_remainder; /* in slow motion, the gain that is still too small to show in `velocity` */
    zeno_vector ground_normal;      /* of walkable or steep ground; 0 in the air */
    float rim_drop;                 /* on a rim or a step, how far the foot is below the ground it counts as on */
    float carried_x, carried_z;     /* a velocity that steering adds to, until a step ends on the ground */
    zeno_game_time jump_cooldown;
    zeno_game_time control_loss; /* out of control while above 0 */
    uint32_t jumps_used;
    uint32_t mount;   /* the id of the solid that it last stood on, until it stands on something else; or 0 */
    uint32_t crusher; /* the id of a solid that has crushed it and still overlaps it; or 0 */
    bool riding;      /* its velocity is relative to its mount */
    bool moving;
    bool running;
    bool grounded;
    bool on_steep_slope;
    bool jumping;
} zeno_character;

extern const zeno_field ZENO_CHARACTER_FIELDS[];
extern const size_t ZENO_CHARACTER_FIELD_COUNT;

typedef struct zeno_move_input {
    float x, z; /* the wished direction, in the world's axes */
    bool run;
    bool jump;  /* a press: true on one tick */
    bool coast; /* leaves the velocity to gravity and the map */
} zeno_move_input;

/* Is called for each straight move of the capsule, in order, those that were only tried too. For tests and debug views.
 */
typedef void zeno_sweep_listener(void *state, zeno_position from, zeno_position to);

/* The map and the movement rules, with what can be worked out from them once. */
typedef struct zeno_move_context {
    const zeno_collision *collision;
    zeno_movement_rules rules;
    uint32_t tick_rate;
    float walkable_normal_y; /* a walkable normal's y is above this */
    float max_slope_tangent;
    const zeno_near_solids *solids; /* optional: those near the one character that the context is for */
    zeno_sweep_listener *listener;  /* optional */
    void *listener_state;
} zeno_move_context;

/* All that decides whether a walk on the map is blocked. */
typedef struct zeno_walk_start {
    uint64_t map;
    zeno_position position;
    zeno_vector velocity, velocity_remainder, mean_velocity, wished_velocity, ground_normal;
    float rim_drop;
    float dt_seconds;
    uint32_t tick_rate;
    uint32_t in_control, slowed;
    zeno_movement_rules rules;
} zeno_walk_start;

/* Triangles near one character, kept between its steps. It changes the cost of a step and never the result, and
 * notices by itself when the character or the map has changed. A zeroed cache is empty. */
typedef struct zeno_move_cache {
    zeno_walk_start blocked_walk;
    uint8_t padding[24];          /* so that no SIMD load spans two cache lines */
    zeno_position clear_position; /* where a capsule of the size below was last found to be clear of the map */
    float clear_radius;
    float clear_height;
    uint64_t clear_map;
    bool was_blocked; /* its last walk, which is then `blocked_walk` */
    zeno_block_cache triangles;
} zeno_move_cache;

typedef struct zeno_move_outcome {
    bool jumped;
    bool landed;
} zeno_move_outcome;

/* What a game or a debug panel may ask about a character. No step reads it. */
typedef struct zeno_character_probe {
    float ground_distance; /* `ground_check_distance` when there is no ground within it */
    float ground_slope_degrees;
    float forward_slope_degrees;
    float slope_factor;
    bool forward_blocked;
} zeno_character_probe;

zeno_move_context zeno_move_context_make(const zeno_collision *collision, const zeno_movement_rules *rules,
                                         uint32_t tick_rate);

void zeno_move_context_set_rules(zeno_move_context *context, const zeno_movement_rules *rules);

/* Empty caches for a crowd, in memory that is quick to step through. NULL when there is none. */
zeno_move_cache *zeno_move_caches_create(size_t count);
void zeno_move_caches_destroy(zeno_move_cache *caches);

/* Fetches the part that every step reads. */
static inline void zeno_move_cache_prefetch(const zeno_move_cache *cache)
{
    zeno_prefetch(&cache->clear_position,
                  offsetof(zeno_move_cache, triangles.group.gaps) - offsetof(zeno_move_cache, clear_position));
}

/* Advances one tick. `speed_factor` multiplies the walking speed. At a scale of 0 nothing changes. */
zeno_move_outcome zeno_character_step(zeno_character *character, zeno_move_cache *cache, const zeno_move_input *input,
                                      zeno_time_scale scale, float speed_factor, const zeno_move_context *context);

/* Starts the character afresh at a place: clear of geometry, and grounded if there is ground under its feet and the
 * velocity does not leave it. */
void zeno_character_teleport(zeno_character *character, zeno_position position, zeno_vector velocity,
                             const zeno_move_context *context);

/* A velocity that points away from the ground leaves it, and any other is laid along it. */
void zeno_character_set_velocity(zeno_character *character, zeno_vector velocity);

/* Whether the context's capsule fits. One that has grown `widening` wider may move the character aside to make room. */
bool zeno_character_make_room(zeno_character *character, float widening, const zeno_move_context *context);

void zeno_character_knock_back(zeno_character *character, zeno_vector impulse, zeno_game_time control_loss);
void zeno_character_take_control_away(zeno_character *character, zeno_game_time control_loss);

/* Shifts the character sideways, as far as the map lets it, and leaves its velocity alone. */
void zeno_character_push(zeno_character *character, zeno_move_cache *cache, float x, float z,
                         const zeno_move_context *context);

/* `input` is the one that the character last stepped with. */
zeno_character_probe zeno_character_probe_ground(const zeno_character *character, const zeno_move_input *input,
                                                 const zeno_move_context *context);

#endif
