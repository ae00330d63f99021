/* Sweeps and contacts of an upright capsule, whose place is its lowest point. */
#ifndef ZENO_SIM_COLLISION_CAPSULE_H
#define ZENO_SIM_COLLISION_CAPSULE_H

#include "sim/collision/near_solids.h"

typedef struct zeno_capsule {
    const zeno_triangle_list *triangles;
    float radius;
    float height;
    const zeno_near_solids *solids; /* optional */
} zeno_capsule;

/* A contact's `triangle` has, from this bit up, one more than the index of its solid among the near ones. */
#define ZENO_SOLID_SHIFT 28

typedef struct zeno_contact {
    float gap;
    zeno_vector normal;  /* from the nearest point of the triangle towards the capsule */
    zeno_vector surface; /* the triangle's own normal, on its upper side */
    uint32_t triangle;
    bool on_face; /* and not on an edge or a corner */
} zeno_contact;

typedef struct zeno_sweep {
    bool blocked;
    float fraction;       /* of the motion that was made */
    zeno_contact contact; /* when blocked */
} zeno_sweep;

/* Contacts come in no promised order, so a visitor must break its ties by triangle. */
typedef void zeno_contact_visitor(void *state, const zeno_contact *contact);

/* Holds the capsule and its skin, with room for rounding. */
zeno_bounds zeno_capsule_bounds(const zeno_capsule *capsule, zeno_position position);

/* Moves the capsule until its skin touches something that it is moving into. If that is so from the start, no bit of
 * `position` changes. */
zeno_sweep zeno_capsule_sweep(const zeno_capsule *capsule, zeno_position *position, zeno_vector motion);

/* Visits each triangle that is at most `gap` away, which may be no more than twice the skin. */
void zeno_capsule_contacts(const zeno_capsule *capsule, zeno_position position, float gap, zeno_contact_visitor *visit,
                           void *state);

#endif
