/* What a snapshot says of one entity, in whole bytes that do not depend on who receives them. It is the entity's latest
 * state, so a later record makes every earlier one needless. */
#ifndef ZENO_WIRE_ENTITY_RECORD_H
#define ZENO_WIRE_ENTITY_RECORD_H

#include "sim/world/entities.h"
#include "wire/stream.h"

enum {
    ZENO_MOST_ENTITY_RECORD_BYTES = 880,
    ZENO_MOST_MOVED_RECORD_BYTES = 32,
};

typedef enum zeno_entity_form {
    ZENO_ENTITY_GONE,  /* removed, or out of view */
    ZENO_ENTITY_MOVED, /* only its place is new */
    ZENO_ENTITY_WHOLE,
} zeno_entity_form;

typedef struct zeno_entity_place {
    zeno_vector position;
    float yaw_degrees;
} zeno_entity_place;

typedef struct zeno_entity_record {
    zeno_entity_form form;
    zeno_entity_place place; /* of a carried entity: its carrier's if it is seen by all, or else 0 */
    zeno_entity_slot slot;   /* unless the record is whole, only `since` and the index of the id */
} zeno_entity_record;

/* The members that only a solid or a bubble has, with the two flags. In one that is neither, they are read as 0. */
void zeno_code_solid_or_bubble(zeno_stream *stream, zeno_entity_state *state);

/* Ends on a whole byte. A state that is read has no fault. */
void zeno_code_entity_record(zeno_stream *stream, zeno_entity_record *record);

#endif
