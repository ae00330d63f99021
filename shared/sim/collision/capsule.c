/* The nearest points of a capsule and a triangle give a plane that separates them, and the capsule can safely go as far
 * as the first such plane. For a face that is the exact hit; around an edge a few such advances close in on it, always
 * from outside. So rounding can end a sweep early, but cannot carry it through anything. */
#include "sim/collision/capsule.h"

#include "sim/collision/bounds.h"

#include <string.h>

enum {
    MOST_ADVANCES = 2048
};

/* Floats stay accurate over this many metres, so a longer sweep is made in pieces. */
static const float LONGEST_PIECE = 2.0f;

/* A query in the frame of one of a capsule's solids. */
typedef struct solid_query {
    zeno_capsule capsule;
    zeno_position position;
    zeno_vector motion;
    const zeno_placement *placement;
    uint32_t index;
    const zeno_contact_relay *relay;
} solid_query;

__attribute__((always_inline)) static inline void measure(const zeno_capsule *capsule, zeno_position position,
                                                          zeno_vector motion, float length, float gap,
                                                          zeno_probe_kernel *kernel, void *state)
{
    zeno_probe probe;
    probe.bounds = zeno_bounds_swept(zeno_capsule_bounds(capsule, position), motion);
    probe.axis_x = (float)position.x;
    probe.axis_z = (float)position.z;
    probe.axis_length = zeno_greater(capsule->height - 2.0f * capsule->radius, 0.0f);
    probe.radius = capsule->radius;
    probe.motion = motion;
    probe.motion_length = length;
    probe.gap_of_interest = gap;
    position.y += (double)capsule->radius;
    zeno_triangle_list_measure(capsule->triangles, position, &probe, kernel, state);
}

__attribute__((always_inline)) static inline void find_limit(const zeno_capsule *capsule, zeno_position position,
                                                             zeno_vector motion, float length, zeno_limit *limit)
{
    limit->fraction = 1.0f;
    measure(capsule, position, motion, length, ZENO_SKIN, capsule->triangles->collision->kernels->limit_motion, limit);
}

static void find_contacts(const zeno_capsule *capsule, const zeno_position *position, float gap,
                          zeno_contact_relay *relay)
{
    measure(capsule, *position, (zeno_vector){0}, 0.0f, gap, capsule->triangles->collision->kernels->visit_contacts,
            relay);
}

/* Returns false if the solid is ignored or out of reach. */
static bool enter_frame(solid_query *query, const zeno_capsule *capsule, uint32_t index, zeno_position position,
                        zeno_vector motion)
{
    const zeno_near_solid *item = &capsule->solids->items[index];
    if ((capsule->solids->ignored >> index & 1) != 0)
        return false;
    query->capsule = (zeno_capsule){&item->triangles, capsule->radius, capsule->height, NULL};
    query->position = zeno_placement_to_local(&item->placement, position);
    query->motion = zeno_placement_turn_in(&item->placement, motion);
    query->placement = &item->placement;
    query->index = index;
    zeno_bounds bounds = zeno_bounds_swept(zeno_capsule_bounds(capsule, query->position), query->motion);
    return zeno_bounds_meet(&bounds, &item->triangles.collision->bounds);
}

static zeno_contact contact_in_world(const solid_query *query, zeno_contact contact)
{
    contact.normal = zeno_placement_turn_out(query->placement, contact.normal);
    contact.surface = zeno_placement_turn_out(query->placement, contact.surface);
    contact.triangle |= (query->index + 1) << ZENO_SOLID_SHIFT;
    return contact;
}

/* Not inlined, so that a capsule with no solids pays for nothing but a branch. */
__attribute__((noinline)) static void limit_by_solids(const zeno_capsule *capsule, const zeno_position *position,
                                                      const zeno_vector *whole, float share, float length,
                                                      zeno_limit *tightest)
{
    for (uint32_t i = 0; i < capsule->solids->count; i++) {
        solid_query query;
        if (!enter_frame(&query, capsule, i, *position, zeno_vector_scale(*whole, share)))
            continue;
        zeno_contact contact;
        zeno_limit own = {.contact = &contact};
        find_limit(&query.capsule, query.position, query.motion, share * length, &own);
        if (own.fraction == 0.0f)
            zeno_limit_touch(tightest, contact_in_world(&query, contact));
        tightest->fraction = zeno_lesser(tightest->fraction, own.fraction);
    }
}

/* Callers copy the position at once, 16 bytes at a time, and such a load has to wait if it spans two stores. */
static inline void advance_by(zeno_position *position, zeno_vector way)
{
    zeno_position end = zeno_position_moved(*position, way);
    double first_two __attribute__((vector_size(2 * sizeof(double)))) = {end.x, end.y};
    memcpy(position, &first_two, sizeof first_two);
    position->z = end.z;
}

void zeno_capsule_sweep_into(zeno_sweep *sweep, const zeno_capsule *capsule, zeno_position *position,
                             const zeno_vector *motion)
{
    float length = zeno_vector_length(*motion);
    *sweep = (zeno_sweep){.fraction = 1.0f};
    if (length == 0.0f)
        return;

    float left = 1.0f;
    for (int advance = 0; advance < MOST_ADVANCES && left > 0.0f; advance++) {
        /* The hint keeps the division out of every short sweep. */
        float share = __builtin_expect(left * length > LONGEST_PIECE, 0) ? LONGEST_PIECE / length : left;
        zeno_vector piece = zeno_vector_scale(*motion, share);
        zeno_limit tightest = {.contact = &sweep->contact};
        find_limit(capsule, *position, piece, share * length, &tightest);
        if (capsule->solids != NULL)
            limit_by_solids(capsule, position, motion, share, length, &tightest);
        sweep->ends_clear = !tightest.is_cramped;
        if (tightest.fraction == 0.0f) {
            sweep->blocked = true;
            break;
        }
        advance_by(position, zeno_vector_scale(piece, tightest.fraction));
        left -= share * tightest.fraction;
    }
    sweep->fraction = 1.0f - left;
}

static void relay_from_solid(void *state, const zeno_contact *local)
{
    const solid_query *query = state;
    zeno_contact contact = contact_in_world(query, *local);
    query->relay->visit(query->relay->state, &contact);
}

void zeno_capsule_contacts(const zeno_capsule *capsule, zeno_position position, float gap, zeno_contact_visitor *visit,
                           void *state)
{
    zeno_contact_relay relay = {visit, state};
    find_contacts(capsule, &position, gap, &relay);
    solid_query query;
    query.relay = &relay;
    for (uint32_t i = 0; capsule->solids != NULL && i < capsule->solids->count; i++)
        if (enter_frame(&query, capsule, i, position, (zeno_vector){0}))
            find_contacts(&query.capsule, &query.position, gap, &(zeno_contact_relay){relay_from_solid, &query});
}
