/* What a capsule's queries find. */
#ifndef ZENO_SIM_COLLISION_CONTACT_H
#define ZENO_SIM_COLLISION_CONTACT_H

#include "sim/vector.h"

#include <stdint.h>

typedef struct zeno_contact {
    float gap;
    zeno_vector normal;  /* from the nearest point of the triangle towards the capsule */
    zeno_vector surface; /* the triangle's own normal, on its upper side */
    uint32_t triangle;
    bool on_face; /* and not on an edge or a corner */
} zeno_contact;

/* Contacts come in no promised order, so a visitor must break its ties by triangle. */
typedef void zeno_contact_visitor(void *state, const zeno_contact *contact);

typedef struct zeno_contact_relay {
    zeno_contact_visitor *visit;
    void *state;
} zeno_contact_relay;

/* What most limits an advance. */
typedef struct zeno_limit {
    float fraction;        /* of the motion that is sure to be free; 0 when something touches */
    bool is_cramped;       /* something is as near as ZENO_CLEAR_GAP; if not, no part of the advance overlaps */
    zeno_contact *contact; /* is filled in when something touches */
} zeno_limit;

/* A face goes before an edge, whose normal may be that of a seam. The index settles the rest, so that the result does
 * not depend on the order of the list. */
static inline bool zeno_contact_goes_before(const zeno_contact *a, const zeno_contact *b)
{
    if (a->on_face != b->on_face)
        return a->on_face;
    return a->gap != b->gap ? a->gap < b->gap : a->triangle < b->triangle;
}

static inline void zeno_limit_touch(zeno_limit *limit, zeno_contact contact)
{
    if (limit->fraction > 0.0f || zeno_contact_goes_before(&contact, limit->contact))
        *limit->contact = contact;
    limit->fraction = 0.0f;
}

#endif
