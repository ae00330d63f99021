/* Sweeps and contacts of an upright capsule, whose place is its lowest point. */
#ifndef ZENO_SIM_COLLISION_CAPSULE_H
#define ZENO_SIM_COLLISION_CAPSULE_H

#include "sim/collision/near_solids.h"
#include "sim/collision/precise.h"

typedef struct zeno_capsule {
    const zeno_triangle_list *triangles;
    float radius;
    float height;
    const zeno_near_solids *solids; /* optional */
} zeno_capsule;

/* A contact's `triangle` has, from this bit up, one more than the index of its solid among the near ones. */
#define ZENO_SOLID_SHIFT 28

typedef struct zeno_sweep {
    bool blocked;
    bool ends_clear;      /* of the map, for certain */
    float fraction;       /* of the motion that was made */
    zeno_contact contact; /* when blocked */
} zeno_sweep;

/* Holds the capsule and its skin, with room for rounding. */
static inline zeno_bounds zeno_capsule_bounds(const zeno_capsule *capsule, zeno_position position)
{
    zeno_vector foot = zeno_precise_rounded(position);
    float reach = capsule->radius + ZENO_BOUNDS_MARGIN;
    return (zeno_bounds){{foot.x - reach, foot.y - ZENO_BOUNDS_MARGIN, foot.z - reach},
                         {foot.x + reach, foot.y + (capsule->height + ZENO_BOUNDS_MARGIN), foot.z + reach}};
}

/* As zeno_capsule_sweep, for the paths that run on every tick: a result that is copied at once stalls the processor. */
void zeno_capsule_sweep_into(zeno_sweep *sweep, const zeno_capsule *capsule, zeno_position *position,
                             const zeno_vector *motion);

/* Moves the capsule until its skin touches something that it is moving into. If that is so from the start, no bit of
 * `position` changes. */
static inline zeno_sweep zeno_capsule_sweep(const zeno_capsule *capsule, zeno_position *position, zeno_vector motion)
{
    zeno_sweep sweep;
    zeno_capsule_sweep_into(&sweep, capsule, position, &motion);
    return sweep;
}

/* Visits each triangle that is at most `gap` away, which may be no more than twice the skin. */
void zeno_capsule_contacts(const zeno_capsule *capsule, zeno_position position, float gap, zeno_contact_visitor *visit,
                           void *state);

#endif
