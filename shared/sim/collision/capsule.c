/* The nearest points of a capsule and a triangle give a plane that separates them, and the capsule can safely go as far
 * as the first such plane. For a face that is the exact hit; around an edge a few such advances close in on it, always
 * from outside. So rounding can end a sweep early, but cannot carry it through anything. */
#include "sim/collision/capsule.h"

#include "sim/collision/bounds.h"
#include "sim/collision/precise.h"

enum {
    MOST_ADVANCES = 2048
};

/* Floats stay accurate over this many metres, so a longer sweep is made in pieces. */
static const float LONGEST_PIECE = 2.0f;

/* An edge that would cut less deep than this into the skin is passed. The hidden sides of flush boxes are such. */
static const float GRAZE_DEPTH = 0.00025f;

static const float BOUNDS_MARGIN = 0.008f;

/* What most limits an advance. */
typedef struct limit {
    float fraction; /* 0 when it touches */
    float graze_sine;
    zeno_contact contact;
} limit;

typedef struct contact_relay {
    zeno_contact_visitor *visit;
    void *state;
} contact_relay;

/* A query in the frame of one of a capsule's solids. */
typedef struct solid_query {
    zeno_capsule capsule;
    zeno_position position;
    zeno_vector motion;
    const zeno_placement *placement;
    uint32_t index;
    const contact_relay *relay;
} solid_query;

zeno_bounds zeno_capsule_bounds(const zeno_capsule *capsule, zeno_position position)
{
    zeno_vector foot = zeno_precise_rounded(position);
    float reach = capsule->radius + BOUNDS_MARGIN;
    return (zeno_bounds){{foot.x - reach, foot.y - BOUNDS_MARGIN, foot.z - reach},
                         {foot.x + reach, foot.y + (capsule->height + BOUNDS_MARGIN), foot.z + reach}};
}

static inline void measure(const zeno_capsule *capsule, zeno_position position, zeno_vector motion, float length,
                           float gap, zeno_measure_visitor *visit, void *state)
{
    zeno_probe probe = {
        .bounds = zeno_bounds_swept(zeno_capsule_bounds(capsule, position), motion),
        .axis_length = zeno_greater(capsule->height - 2.0f * capsule->radius, 0.0f),
        .radius = capsule->radius,
        .motion = motion,
        .motion_length = length,
        .gap_of_interest = gap,
    };
    position.y += (double)capsule->radius;
    zeno_triangle_list_measure(capsule->triangles, position, &probe, visit, state);
}

static zeno_contact contact_in_lane(const zeno_triangle_block *block, const zeno_measures *measures, uint32_t lane)
{
    zeno_vector surface = zeno_vector_block_get(&block->normal, lane);
    return (zeno_contact){
        .gap = measures->gap[lane],
        .normal = zeno_vector_block_get(&measures->normal, lane),
        .surface = zeno_vector_scale(surface, surface.y < 0.0f ? -1.0f : 1.0f),
        .triangle = block->triangle[lane],
        .on_face = measures->gap[lane] == measures->plane_gap[lane],
    };
}

/* How much of the motion one triangle is sure to allow; 1 or more for all of it. */
static float allowed_fraction(const zeno_probe *probe, const zeno_measures *measures, uint32_t lane, float graze_sine)
{
    float gap = measures->gap[lane];
    float closing = -zeno_vector_dot(zeno_vector_block_get(&measures->normal, lane), probe->motion);
    if (closing <= (gap > 0.25f * ZENO_SKIN ? ZENO_PARALLEL_SINE * probe->motion_length : 0.0f))
        return 1.0f;

    float plane_gap = measures->plane_gap[lane];
    bool grazes = gap != plane_gap && closing < graze_sine * probe->motion_length;
    float room = gap - (grazes ? ZENO_SKIN - 2.0f * GRAZE_DEPTH : ZENO_SKIN);
    if (room >= closing)
        return 1.0f;
    if (room <= (grazes ? GRAZE_DEPTH : ZENO_GAP_NOISE))
        return 0.0f;

    float plane_closing = measures->plane_closing[lane];
    bool plane_is_ahead = plane_gap > ZENO_SKIN && plane_closing > 0.0f;
    return zeno_greater(room / closing, plane_is_ahead ? (plane_gap - ZENO_SKIN) / plane_closing : 0.0f);
}

/* A face goes before an edge, whose normal may be that of a seam. The index settles the rest, so that the result does
 * not depend on the order of the list. */
static bool goes_before(const zeno_contact *a, const zeno_contact *b)
{
    if (a->on_face != b->on_face)
        return a->on_face;
    return a->gap != b->gap ? a->gap < b->gap : a->triangle < b->triangle;
}

static void tighten_limit(void *state, zeno_probe *probe, const zeno_triangle_block *block,
                          const zeno_measures *measures, uint32_t mask)
{
    limit *tightest = state;
    for (; mask != 0; mask &= mask - 1) {
        uint32_t lane = zeno_lowest_lane(mask);
        float fraction = allowed_fraction(probe, measures, lane, tightest->graze_sine);
        if (fraction >= 1.0f || fraction > tightest->fraction)
            continue;
        zeno_contact contact = contact_in_lane(block, measures, lane);
        if (fraction < tightest->fraction || goes_before(&contact, &tightest->contact)) {
            tightest->fraction = fraction;
            tightest->contact = contact;
            probe->spared_fraction = 1.0f - fraction;
        }
    }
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

/* This and contacts_with_solids are not inlined, so that a capsule with no solids pays for nothing but a branch. */
__attribute__((noinline)) static void limit_by_solids(const zeno_capsule *capsule, const zeno_position *position,
                                                      const zeno_vector *whole, float share, float length,
                                                      limit *tightest)
{
    for (uint32_t i = 0; i < capsule->solids->count; i++) {
        solid_query query;
        if (!enter_frame(&query, capsule, i, *position, zeno_vector_scale(*whole, share)))
            continue;
        limit own = {.fraction = 1.0f, .graze_sine = tightest->graze_sine};
        measure(&query.capsule, query.position, query.motion, share * length, ZENO_SKIN, tighten_limit, &own);
        if (own.fraction >= 1.0f || own.fraction > tightest->fraction)
            continue;
        own.contact = contact_in_world(&query, own.contact);
        if (own.fraction < tightest->fraction || goes_before(&own.contact, &tightest->contact))
            *tightest = own;
    }
}

zeno_sweep zeno_capsule_sweep(const zeno_capsule *capsule, zeno_position *position, zeno_vector motion)
{
    float length = zeno_vector_length(motion);
    if (length == 0.0f)
        return (zeno_sweep){.fraction = 1.0f};

    limit tightest = {.graze_sine = sqrtf(2.0f * GRAZE_DEPTH / capsule->radius)};
    float left = 1.0f;
    for (int advance = 0; advance < MOST_ADVANCES && left > 0.0f; advance++) {
        float share = left * length > LONGEST_PIECE ? LONGEST_PIECE / length : left;
        zeno_vector piece = zeno_vector_scale(motion, share);
        tightest.fraction = 1.0f;
        measure(capsule, *position, piece, share * length, ZENO_SKIN, tighten_limit, &tightest);
        if (capsule->solids != NULL)
            limit_by_solids(capsule, position, &motion, share, length, &tightest);
        if (tightest.fraction == 0.0f)
            return (zeno_sweep){true, 1.0f - left, tightest.contact};
        *position = zeno_position_moved(*position, zeno_vector_scale(piece, tightest.fraction));
        left -= share * tightest.fraction;
    }
    return (zeno_sweep){.fraction = 1.0f - left};
}

static void relay_contacts(void *state, zeno_probe *probe, const zeno_triangle_block *block,
                           const zeno_measures *measures, uint32_t mask)
{
    (void)probe;
    const contact_relay *relay = state;
    for (; mask != 0; mask &= mask - 1) {
        zeno_contact contact = contact_in_lane(block, measures, zeno_lowest_lane(mask));
        relay->visit(relay->state, &contact);
    }
}

static void relay_from_solid(void *state, const zeno_contact *local)
{
    const solid_query *query = state;
    zeno_contact contact = contact_in_world(query, *local);
    query->relay->visit(query->relay->state, &contact);
}

__attribute__((noinline)) static void contacts_with_solids(const zeno_capsule *capsule, zeno_position position,
                                                           float gap, contact_relay *relay)
{
    measure(capsule, position, (zeno_vector){0}, 0.0f, gap, relay_contacts, relay);
    solid_query query;
    query.relay = relay;
    for (uint32_t i = 0; i < capsule->solids->count; i++)
        if (enter_frame(&query, capsule, i, position, (zeno_vector){0}))
            measure(&query.capsule, query.position, query.motion, 0.0f, gap, relay_contacts,
                    &(contact_relay){relay_from_solid, &query});
}

void zeno_capsule_contacts(const zeno_capsule *capsule, zeno_position position, float gap, zeno_contact_visitor *visit,
                           void *state)
{
    contact_relay relay = {visit, state};
    if (capsule->solids != NULL)
        contacts_with_solids(capsule, position, gap, &relay);
    else
        measure(capsule, position, (zeno_vector){0}, 0.0f, gap, relay_contacts, &relay);
}
