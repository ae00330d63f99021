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

/* Whose triangles are being measured. Each visitor's state starts with one. */
typedef struct source {
    const zeno_placement *placement; /* NULL for the map */
    uint32_t number;                 /* one more than a solid's index */
} source;

/* What most limits an advance. */
typedef struct limit {
    source source;
    float fraction; /* 0 when it touches */
    float graze_sine;
    zeno_contact contact;
} limit;

typedef struct contact_relay {
    source source;
    zeno_contact_visitor *visit;
    void *state;
} contact_relay;

zeno_bounds zeno_capsule_bounds(const zeno_capsule *capsule, zeno_position position)
{
    zeno_vector foot = zeno_precise_rounded(position);
    float reach = capsule->radius + BOUNDS_MARGIN;
    return (zeno_bounds){{foot.x - reach, foot.y - BOUNDS_MARGIN, foot.z - reach},
                         {foot.x + reach, foot.y + (capsule->height + BOUNDS_MARGIN), foot.z + reach}};
}

static inline void measure_list(const zeno_capsule *capsule, const zeno_triangle_list *list, zeno_position position,
                                zeno_vector motion, float length, float gap, zeno_measure_visitor *visit, source *state)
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
    if (state->placement == NULL || zeno_bounds_meet(&probe.bounds, &list->collision->bounds))
        zeno_triangle_list_measure(list, position, &probe, visit, state);
}

static void measure_solids(const zeno_capsule *capsule, zeno_position position, zeno_vector motion, float length,
                           float gap, zeno_measure_visitor *visit, source *state)
{
    for (uint32_t i = 0; i < capsule->solids->count; i++) {
        const zeno_near_solid *item = &capsule->solids->items[i];
        *state = (source){&item->placement, i + 1};
        if ((capsule->solids->ignored >> i & 1) == 0)
            measure_list(capsule, &item->triangles, zeno_placement_to_local(&item->placement, position),
                         zeno_placement_turn_in(&item->placement, motion), length, gap, visit, state);
    }
    *state = (source){0};
}

static inline void measure(const zeno_capsule *capsule, zeno_position position, zeno_vector motion, float length,
                           float gap, zeno_measure_visitor *visit, source *state)
{
    measure_list(capsule, capsule->triangles, position, motion, length, gap, visit, state);
    if (capsule->solids != NULL)
        measure_solids(capsule, position, motion, length, gap, visit, state);
}

static inline zeno_contact contact_in_lane(const source *from, const zeno_triangle_block *block,
                                           const zeno_measures *measures, uint32_t lane)
{
    zeno_vector surface = zeno_vector_block_get(&block->normal, lane);
    zeno_contact contact = {
        .gap = measures->gap[lane],
        .normal = zeno_vector_block_get(&measures->normal, lane),
        .surface = zeno_vector_scale(surface, surface.y < 0.0f ? -1.0f : 1.0f),
        .triangle = block->triangle[lane],
        .on_face = measures->gap[lane] == measures->plane_gap[lane],
    };
    if (from->placement != NULL) {
        contact.normal = zeno_placement_turn_out(from->placement, contact.normal);
        contact.surface = zeno_placement_turn_out(from->placement, contact.surface);
        contact.triangle |= from->number << ZENO_SOLID_SHIFT;
    }
    return contact;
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
        zeno_contact contact = contact_in_lane(&tightest->source, block, measures, lane);
        if (fraction < tightest->fraction || goes_before(&contact, &tightest->contact)) {
            tightest->fraction = fraction;
            tightest->contact = contact;
            probe->spared_fraction = 1.0f - fraction;
        }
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
        measure(capsule, *position, piece, share * length, ZENO_SKIN, tighten_limit, &tightest.source);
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
        zeno_contact contact = contact_in_lane(&relay->source, block, measures, zeno_lowest_lane(mask));
        relay->visit(relay->state, &contact);
    }
}

void zeno_capsule_contacts(const zeno_capsule *capsule, zeno_position position, float gap, zeno_contact_visitor *visit,
                           void *state)
{
    contact_relay relay = {.visit = visit, .state = state};
    measure(capsule, position, (zeno_vector){0}, 0.0f, gap, relay_contacts, &relay.source);
}
