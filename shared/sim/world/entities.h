/* A world's entities, and a grid that finds those near a place. An entity costs nothing while it does not change.
 *
 * Unlike the rest of a world, entities change at once and not by commands. Each change is listed, so that recordings
 * and clients can follow. */
#ifndef ZENO_SIM_WORLD_ENTITIES_H
#define ZENO_SIM_WORLD_ENTITIES_H

#include "sim/world/entity.h"
#include "sim/world/solid_index.h"

enum {
    ZENO_ENTITY_GRID_SIDE = 128
};

typedef struct zeno_entity_slot {
    bool present;        /* if not, only the id of the state counts: it is the last that the slot held */
    zeno_tick since;     /* the first tick whose step reads `state`, or finds it gone */
    zeno_tick next_tick; /* when `next` replaces it, or ZENO_NEVER */
    uint64_t revision;   /* the pool's, just after this slot last changed */
    zeno_entity_state state;
    zeno_entity_state next;
} zeno_entity_slot;

/* What a search reads of an entity, apart from the slot so that many fit in the cache. */
typedef struct zeno_entity_node {
    float x, z, reach;
    uint16_t following; /* one more than the index of the next in its cell, or 0 */
    uint16_t cell;      /* one more than the cell that lists it, or 0 */
} zeno_entity_node;

/* Zeroed but for the parts, it is empty. */
typedef struct zeno_entities {
    zeno_parts parts; /* the map's */
    uint32_t count;
    uint32_t predicted_count; /* of those that can be touched */
    uint32_t bubble_count;
    uint32_t limit; /* above every index that has been used */
    uint32_t first_free;
    uint64_t revision; /* counts the changes */
    uint64_t hash;     /* of every slot */
    zeno_tick next_due;

    /* The indices that have changed since zeno_entities_clear_changes, once each. */
    uint32_t changed_count;
    uint64_t listed_from;
    uint16_t changed[ZENO_MOST_ENTITIES];

    uint64_t bubbles[ZENO_MOST_ENTITIES / 64]; /* a bit for each index */
    zeno_solid_index solids;                   /* those that are not disabled */

    uint16_t cells[ZENO_ENTITY_GRID_SIDE * ZENO_ENTITY_GRID_SIDE + 1]; /* the last holds those too large for one */
    zeno_entity_node nodes[ZENO_MOST_ENTITIES];
    zeno_tick due[ZENO_MOST_ENTITIES]; /* each slot's `next_tick` */
    zeno_entity_slot slots[ZENO_MOST_ENTITIES];
} zeno_entities;

/* The slot of a present entity, for any number; or NULL. */
static inline const zeno_entity_slot *zeno_entities_find(const zeno_entities *entities, uint32_t id)
{
    const zeno_entity_slot *slot = &entities->slots[zeno_entity_index(id) % ZENO_MOST_ENTITIES];
    return slot->present && slot->state.id == id ? slot : NULL;
}

bool zeno_entity_state_equal(const zeno_entity_state *a, const zeno_entity_state *b);

/* Covers all that makes a solid what and where it is. */
uint64_t zeno_solid_hash(const zeno_entity_state *state);

/* In these, a state has no fault, and `tick` is the first whose step will read the change. */

/* Returns the new id, or ZENO_NO_ENTITY when the pool is full. */
uint32_t zeno_entities_add(zeno_entities *entities, const zeno_entity_state *state, zeno_tick tick);

/* The entity of `state->id` is present. A change that is scheduled waits, through any that are made meanwhile. */
void zeno_entities_change(zeno_entities *entities, const zeno_entity_state *state, zeno_tick tick);
void zeno_entities_schedule(zeno_entities *entities, const zeno_entity_state *state, zeno_tick tick);
void zeno_entities_remove(zeno_entities *entities, uint32_t id, zeno_tick tick);

/* Makes the slot at the index of `slot->state.id` the same as that of another pool, for a recording. */
void zeno_entities_put(zeno_entities *entities, const zeno_entity_slot *slot);

/* Makes the scheduled changes that are due by `tick`. */
void zeno_entities_advance(zeno_entities *entities, zeno_tick tick);
void zeno_entities_clear_changes(zeno_entities *entities);

typedef void zeno_entity_visitor(void *context, const zeno_entity_state *state);

/* Visits, once each and in no order, every tangible entity within `reach` of the place along x and z, and a few more.
 */
void zeno_entities_search(const zeno_entities *entities, zeno_position place, double reach, zeno_entity_visitor *visit,
                          void *context);

#endif
