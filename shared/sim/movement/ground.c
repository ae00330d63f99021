/* What counts as ground. */
#include "sim/movement/controller.h"
#include "sim/movement/planes.h"

/* Contacts this near, in metres, all bear the capsule together. */
static const float BEARING_GAP = ZENO_SKIN + 0.0001f;

/* A drop finds a walkable face from this far, since a bank or a rim can stop it a hair above the floor. */
static const float FLOOR_GAP = ZENO_SKIN + 0.0009f;

/* A contact whose normal rises less than this is beside the capsule, not under it. */
static const float LEAST_BEARING_Y = 0.01f;

/* A groove that falls less than this, about 3 degrees, holds the capsule. A slide down it would take many seconds. */
static const float LEAST_SLIDE_SINE = 0.05f;

static const float SUPPORT_REACH = 0.001f;

/* In rising order of preference. */
typedef enum ground_kind {
    GROUND_NONE,
    GROUND_RIDGE, /* the top of steep faces, touched from nearly straight above */
    GROUND_RIM,   /* the edge of a walkable face */
    GROUND_FACE,
} ground_kind;

typedef struct ground_search {
    const zeno_move_context *context;
    bool from_ground;
    ground_kind kind;
    zeno_contact ground;
    zeno_contact steep_face; /* its normal is 0 if there is none */
} ground_search;

static ground_kind kind_of(const ground_search *search, const zeno_contact *contact)
{
    bool nearly_below = zeno_is_walkable(search->context, contact->normal);
    if (contact->on_face)
        return nearly_below ? GROUND_FACE : GROUND_NONE;
    if (!zeno_is_walkable(search->context, contact->surface))
        return nearly_below ? GROUND_RIDGE : GROUND_NONE;
    return nearly_below || (search->from_ground && contact->normal.y > LEAST_BEARING_Y) ? GROUND_RIM : GROUND_NONE;
}

/* Two faces that share a rim are equally far below, and then the flatter one is the ground. */
static bool is_more_below(const zeno_contact *a, const zeno_contact *b)
{
    float a_rank = a->normal.y + 0.01f * a->surface.y;
    float b_rank = b->normal.y + 0.01f * b->surface.y;
    return a_rank != b_rank ? a_rank > b_rank : a->triangle < b->triangle;
}

static void consider(void *state, const zeno_contact *contact)
{
    ground_search *search = state;
    ground_kind kind = kind_of(search, contact);
    if (kind != GROUND_FACE && contact->gap > BEARING_GAP)
        return;
    if (kind == GROUND_NONE) {
        if (contact->on_face && contact->normal.y > 0.0f && is_more_below(contact, &search->steep_face))
            search->steep_face = *contact;
    } else if (kind > search->kind || (kind == search->kind && is_more_below(contact, &search->ground))) {
        search->kind = kind;
        search->ground = *contact;
    }
}

/* A steep slope that is built in layers has level faces inside it, whose rims lie in its surface. The smaller
 * the capsule, the farther from the slope's normal such an edge can be and still bear. */
static bool is_buried_rim(const ground_search *search)
{
    float least_cosine = 1.0f - zeno_greater(0.001f, 2.0f * (BEARING_GAP - ZENO_SKIN) / search->context->rules.radius);
    return search->kind != GROUND_FACE &&
           zeno_vector_dot(search->ground.normal, search->steep_face.normal) > least_cosine;
}

static inline bool find_footing(const zeno_controller *controller, zeno_position position, zeno_contact *contact,
                                bool from_ground, float floor_gap, zeno_footing *footing)
{
    if (contact->on_face && zeno_is_walkable(controller->context, contact->normal)) {
        *footing = (zeno_footing){position, contact->normal, 0.0f};
        return true;
    }

    ground_search search = {.context = controller->context, .from_ground = from_ground};
    zeno_capsule_contacts(&controller->capsule, position, floor_gap, consider, &search);
    if (search.kind == GROUND_NONE || is_buried_rim(&search))
        return false;

    *contact = search.ground;
    *footing = (zeno_footing){position, search.ground.normal, 0.0f};
    if (search.kind == GROUND_RIM) {
        footing->normal = search.ground.surface;
        float turn = zeno_greater(1.0f - zeno_vector_dot(search.ground.normal, footing->normal), 0.0f);
        footing->rim_drop = (controller->capsule.radius + ZENO_SKIN) * turn / footing->normal.y;
    }
    return true;
}

bool zeno_footing_at(const zeno_controller *controller, zeno_position position, zeno_contact *contact, bool from_ground,
                     zeno_footing *footing)
{
    return find_footing(controller, position, contact, from_ground, BEARING_GAP, footing);
}

/* Grazing a rim may leave the capsule a little way into its skin, where it would feel the seams of a floor. */
static void restore_skin(const zeno_controller *controller, zeno_position *position, const zeno_contact *contact)
{
    float lack = ZENO_SKIN - contact->gap;
    if (lack > 2.0f * ZENO_GAP_NOISE && contact->on_face && zeno_is_walkable(controller->context, contact->normal))
        zeno_controller_sweep(controller, position, (zeno_vector){.y = lack / contact->normal.y});
}

bool zeno_footing_after_drop(const zeno_controller *controller, zeno_position position, zeno_contact *contact,
                             bool from_ground, zeno_footing *footing)
{
    restore_skin(controller, &position, contact);
    if (find_footing(controller, position, contact, from_ground, FLOOR_GAP, footing))
        return true;

    zeno_vector normal;
    *footing = (zeno_footing){position, ZENO_UP, 0.0f};
    return zeno_support_at(controller, position, &normal) == ZENO_SUPPORT_WEDGED;
}

bool zeno_footing_below(const zeno_controller *controller, zeno_position position, float reach, bool from_ground,
                        zeno_footing *footing)
{
    zeno_sweep drop;
    zeno_controller_sweep_into(&drop, controller, &position, (zeno_vector){.y = -reach});
    return drop.blocked && zeno_footing_after_drop(controller, position, &drop.contact, from_ground, footing);
}

/* Lets a copy of the capsule start to fall, and sees what its surroundings leave of that. */
zeno_support zeno_support_at(const zeno_controller *controller, zeno_position position, zeno_vector *normal)
{
    const zeno_vector down = {.y = -1.0f};
    zeno_planes planes = {0};
    zeno_vector slide = down;
    while (planes.count < ZENO_MOST_PLANES) {
        zeno_vector motion = zeno_vector_scale(zeno_vector_direction(slide, down), SUPPORT_REACH);
        zeno_sweep sweep;
        zeno_controller_sweep_into(&sweep, controller, &position, motion);
        if (!sweep.blocked)
            break;
        planes.normals[planes.count++] = sweep.contact.normal;
        slide = zeno_planes_clip(&planes, down);
        if (zeno_vector_length(slide) < LEAST_SLIDE_SINE)
            return ZENO_SUPPORT_WEDGED;
    }
    if (planes.count == ZENO_MOST_PLANES)
        return ZENO_SUPPORT_WEDGED;

    zeno_vector held = zeno_vector_subtract(slide, down);
    *normal = zeno_vector_direction(held, ZENO_UP);
    return zeno_vector_length(held) > LEAST_BEARING_Y ? ZENO_SUPPORT_SLIDING : ZENO_SUPPORT_NONE;
}

void zeno_stand_on(zeno_character *character, const zeno_footing *footing)
{
    character->position = footing->position;
    /* Adding 0 turns -0 into 0, which is cheaper to send. */
    character->ground_normal = zeno_vector_add(footing->normal, (zeno_vector){0});
    character->rim_drop = footing->rim_drop;
    character->grounded = true;
    character->on_steep_slope = false;
    character->jumping = false;
    character->jumps_used = 0;
}

void zeno_leave_ground(zeno_character *character)
{
    character->ground_normal = (zeno_vector){0};
    character->rim_drop = 0.0f;
    character->grounded = false;
    character->on_steep_slope = false;
}
