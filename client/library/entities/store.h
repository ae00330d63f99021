/* The entities that the server has told this client of, each with the versions that prediction may need: the one before
 * its latest change, the present one, and one that is scheduled. It reads only the clock. */
#ifndef ZENO_LIBRARY_ENTITIES_STORE_H
#define ZENO_LIBRARY_ENTITIES_STORE_H

#include "library/entities/trail.h"
#include "sim/world/bubbles.h"
#include "sim/world/solids.h"

typedef struct zeno_known_entity {
    zeno_bounds range; /* of all its versions that are solid */
    zeno_entity_slot slot;
    bool has_earlier;
    zeno_entity_state earlier; /* before `slot.since` */
    zeno_trail trail;
} zeno_known_entity;

/* Zeroed, it is empty. */
typedef struct zeno_entity_store {
    zeno_parts parts; /* the map's */
    bool has_had_solids;
    uint32_t count;
    uint32_t capacity;
    uint32_t predicted_revision; /* rises with each change that a step may notice */
    zeno_known_entity *items;
    uint32_t bubble_words;                     /* how many of `bubbles` have been used */
    uint64_t bubbles[ZENO_MOST_ENTITIES / 64]; /* by index: a bit for each entity of which a version is a bubble */
    uint16_t places[ZENO_MOST_ENTITIES];       /* by index: one more than its place among the items, or 0 */
} zeno_entity_store;

void zeno_entity_store_clear(zeno_entity_store *store);

/* Takes a record from a snapshot. The server repeats each until it hears that one has arrived. Returns false when out
 * of memory. */
bool zeno_entity_store_receive(zeno_entity_store *store, const zeno_clock *clock, const zeno_entity_record *record);

/* Drops the entities that were gone by `tick`. */
void zeno_entity_store_forget_through(zeno_entity_store *store, zeno_tick tick);

/* The entity as the step of `tick` reads it; NULL if it is not there then. */
const zeno_entity_state *zeno_known_entity_at(const zeno_known_entity *known, zeno_tick tick);

void zeno_entity_store_find_touches(const zeno_entity_store *store, zeno_tick tick, zeno_capsule_shape capsule,
                                    zeno_touches *touches);

/* Counts from `*index`, which starts at 0, through the entities that are bubbles in some version. NULL past the last.
 */
const zeno_known_entity *zeno_entity_store_next_bubble(const zeno_entity_store *store, uint32_t *index);

void zeno_entity_store_find_bubbles(const zeno_entity_store *store, const zeno_timeline *timeline, zeno_tick tick,
                                    zeno_bubbles *bubbles);

/* Fills in `source`, whose tick, rate and times are set already. Returns it, or NULL if there are no solids. */
const zeno_solid_source *zeno_entity_store_solids(const zeno_entity_store *store, zeno_solid_source *source);

/* The entity with this id as the step of `tick` reads it, or NULL. */
const zeno_entity_state *zeno_entity_store_find(const zeno_entity_store *store, uint32_t id, zeno_tick tick);

#endif
