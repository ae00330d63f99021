/* One entity as the world, the wire and recordings hold it. zeno/entity.h says what its members mean. */
#ifndef ZENO_SIM_WORLD_ENTITY_H
#define ZENO_SIM_WORLD_ENTITY_H

#include "sim/world/input.h"
#include "zeno/step.h"

#define ZENO_MOST_ENTITY_COORDINATE 1e5f
#define ZENO_MOST_ENTITY_EXTENT 1000.0f
#define ZENO_STATE_NO_MARKER UINT16_MAX

typedef struct zeno_entity_state {
    uint32_t id; /* the generation in the high 16 bits, from 1, and the index in the low */
    uint16_t kind;
    uint8_t shape;
    bool predicted;
    bool seen_by_all;
    bool disabled;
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
} zeno_entity_state;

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

/* Whether it can be touched and hit. */
static inline bool zeno_entity_is_tangible(const zeno_entity_state *state)
{
    return !state->disabled && state->carrier == ZENO_NO_PLAYER;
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

/* The public form. The carrier's feet and yaw are read only for a carried entity. */
zeno_entity zeno_entity_of_state(const zeno_entity_state *state, zeno_position carrier_feet, float carrier_yaw_degrees);

#endif
