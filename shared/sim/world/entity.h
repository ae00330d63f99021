/* One entity as the world, the wire and recordings hold it. zeno/entity.h says what its members mean. */
#ifndef ZENO_SIM_WORLD_ENTITY_H
#define ZENO_SIM_WORLD_ENTITY_H

#include "sim/world/path.h"
#include "sim/world/timeline.h"
#include "zeno/step.h"

#define ZENO_MOST_ENTITY_COORDINATE 1e5f
#define ZENO_MOST_ENTITY_EXTENT 1000.0f
#define ZENO_STATE_NO_MARKER UINT16_MAX
#define ZENO_NEVER INT64_MAX

/* The path that a mode has given a mover, which starts with the pose that it had then. Without keyframes, a part
 * follows the path that the map gives it. */
typedef struct zeno_own_path {
    zeno_game_time start;
    uint8_t count;
    bool repeat;
    zeno_keyframe keyframes[ZENO_MOST_PATH_POINTS + 1];
} zeno_own_path;

typedef struct zeno_entity_state {
    uint32_t id; /* the generation in the high 16 bits, from 1, and the index in the low */
    uint16_t kind;
    uint8_t shape;
    bool predicted;
    bool seen_by_all;
    bool disabled;
    bool solid;
    bool bubble;
    zeno_player_id carrier;
    zeno_vector position; /* while it is carried, the offset */
    zeno_vector extent;
    float yaw_degrees;
    zeno_vector vector;
    int32_t fields[ZENO_ENTITY_FIELDS];
    uint32_t color;
    uint16_t marker;
    char name[ZENO_ENTITY_TEXT_CAPACITY]; /* both are filled up with zeros */
    char label[ZENO_ENTITY_TEXT_CAPACITY];
    uint16_t part;
    uint32_t open_to_teams;
    zeno_time_effect effect; /* of a bubble. It has no skill, and its end may be ZENO_NEVER. */
    zeno_own_path path;      /* of a solid */
} zeno_entity_state;

/* When, and in which map, entities are looked at. Both times may lie between two ticks. */
typedef struct zeno_moment {
    zeno_parts parts;
    uint32_t tick_rate;
    double tick;
    double game_time;
} zeno_moment;

/* All that a step may read of a predicted entity. */
typedef struct zeno_touch {
    uint32_t id;
    uint32_t kind;
    zeno_vector position;
    zeno_vector vector;
    int32_t fields[ZENO_ENTITY_FIELDS];
} zeno_touch;

/* The touched entities with the lowest ids, in that order. */
typedef struct zeno_touches {
    uint32_t count;
    zeno_touch items[ZENO_STEP_MOST_TOUCHES];
} zeno_touches;

/* An upright capsule, or with a height of twice the radius a sphere. */
typedef struct zeno_capsule_shape {
    zeno_position feet;
    float radius;
    float height;
} zeno_capsule_shape;

static inline uint32_t zeno_entity_index(uint32_t id)
{
    return id & UINT16_MAX;
}

/* Whether it can be touched, and found by a query for entities. */
static inline bool zeno_entity_is_tangible(const zeno_entity_state *state)
{
    return !state->disabled && !state->solid && !state->bubble && state->carrier == ZENO_NO_PLAYER;
}

/* Names a member that is out of range, or returns NULL. The id is not looked at. */
const char *zeno_entity_fault(const zeno_entity_state *state);

/* From the capsule's surface to the entity's; at most 0 when they overlap. The entity is not carried. */
double zeno_entity_gap(const zeno_entity_state *state, zeno_capsule_shape capsule);

/* Adds a predicted and tangible entity if the capsule overlaps it. The order of the calls makes no difference. */
void zeno_touches_test(zeno_touches *touches, const zeno_entity_state *state, zeno_capsule_shape capsule);
void zeno_touches_add(zeno_touches *touches, const zeno_touch *touch);

bool zeno_touch_equal(const zeno_touch *a, const zeno_touch *b);
uint64_t zeno_touches_hash(const zeno_touches *touches);

/* A solid's path, which is empty if it stands still; and its bounds in its own frame. A part that the map lacks has no
 * size. */
zeno_path zeno_entity_path(const zeno_entity_state *state, zeno_parts parts);
zeno_bounds zeno_entity_own_bounds(const zeno_entity_state *state, zeno_parts parts);

/* Holds a solid wherever its path takes it. */
zeno_bounds zeno_entity_range(const zeno_entity_state *state, zeno_parts parts);

/* Where an entity that is not carried is at a moment. */
zeno_placement zeno_entity_placement(const zeno_entity_state *state, const zeno_moment *moment);

/* The public form. The carrier's feet and yaw are read only for a carried entity. */
zeno_entity zeno_entity_of_state(const zeno_entity_state *state, const zeno_moment *moment, zeno_position carrier_feet,
                                 float carrier_yaw_degrees);

#endif
