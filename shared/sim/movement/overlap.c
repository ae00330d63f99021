/* Gets a capsule out of geometry that a teleport, a new map or a change of size has put it in. */
#include "sim/movement/controller.h"

enum {
    MOST_PUSHES = 24,
    MOST_RINGS = 48,
};

static const float FIRST_RING = 0.01f;
static const float RING_GROWTH = 1.15f;

static void keep_deepest(void *state, const zeno_contact *contact)
{
    zeno_contact *deepest = state;
    if (contact->gap < deepest->gap || (contact->gap == deepest->gap && contact->triangle < deepest->triangle))
        *deepest = *contact;
}

static bool find_overlap(const zeno_capsule *capsule, zeno_position position, zeno_contact *deepest)
{
    *deepest = (zeno_contact){.gap = ZENO_LEAST_GAP};
    zeno_capsule_contacts(capsule, position, ZENO_LEAST_GAP, keep_deepest, deepest);
    return deepest->gap < ZENO_LEAST_GAP;
}

bool zeno_overlaps(const zeno_capsule *capsule, zeno_position position, float gap)
{
    zeno_contact deepest;
    return find_overlap(capsule, position, &deepest) && deepest.gap < gap;
}

static bool push_along_normals(const zeno_capsule *capsule, zeno_position *position, zeno_contact deepest)
{
    for (int push = 0; push < MOST_PUSHES; push++) {
        *position = zeno_position_moved(*position, zeno_vector_scale(deepest.normal, ZENO_SKIN - deepest.gap));
        if (!find_overlap(capsule, *position, &deepest))
            return true;
    }
    return false;
}

/* A place that only touches something, such as the floor that a capsule was set down on, is as good as free. */
static bool is_free_after_nudge(const zeno_capsule *capsule, zeno_position *position, zeno_contact *deepest)
{
    return !find_overlap(capsule, *position, deepest) ||
           (deepest->gap > -ZENO_SKIN && push_along_normals(capsule, position, *deepest));
}

/* No shorter move gets out of an overlap. A triangle that cuts the axis may be left sideways, by one radius. */
static float least_way_out(const zeno_capsule *capsule, const zeno_contact *overlap)
{
    return zeno_lesser(-overlap->gap, capsule->radius) - 2.0f * ZENO_SKIN;
}

/* Tries 26 directions, upward ones first, at growing distances. It finds the ways out that normals do not point to:
 * from between two close faces, or off the side of a shelf. */
static bool search_around(const zeno_capsule *capsule, zeno_position *position, float most_distance)
{
    static const float STEPS[] = {0.0f, 1.0f, -1.0f};
    float blocked_until[27] = {0};
    float distance = FIRST_RING;
    for (int ring = 0; ring < MOST_RINGS && distance < most_distance; ring++) {
        for (int i = 1; i < 27; i++) {
            if (distance < blocked_until[i])
                continue;
            zeno_vector way =
                zeno_vector_direction((zeno_vector){STEPS[i / 3 % 3], STEPS[i % 3], STEPS[i / 9]}, ZENO_UP);
            zeno_position candidate = zeno_position_moved(*position, zeno_vector_scale(way, distance));
            zeno_contact deepest;
            if (is_free_after_nudge(capsule, &candidate, &deepest)) {
                *position = candidate;
                return true;
            }
            blocked_until[i] = distance + least_way_out(capsule, &deepest);
        }
        distance *= RING_GROWTH;
    }
    return false;
}

bool zeno_push_out(const zeno_capsule *capsule, zeno_position *position)
{
    zeno_contact deepest;
    if (!find_overlap(capsule, *position, &deepest))
        return true;

    zeno_position pushed = *position;
    if (push_along_normals(capsule, &pushed, deepest)) {
        float distance = zeno_vector_length(zeno_position_offset(*position, pushed));
        if (!search_around(capsule, position, 0.95f * distance))
            *position = pushed;
    } else if (deepest.gap < -ZENO_LEAST_GAP) {
        /* A mere tight fit is left alone, since the nearest free place may be beyond a wall. */
        search_around(capsule, position, FLT_MAX);
    }
    return false;
}

bool zeno_nudge_out(const zeno_capsule *capsule, zeno_position *position, float most_distance)
{
    zeno_contact deepest;
    if (!find_overlap(capsule, *position, &deepest))
        return true;
    zeno_position pushed = *position;
    if (-deepest.gap > most_distance || !push_along_normals(capsule, &pushed, deepest) ||
        zeno_vector_length(zeno_position_offset(*position, pushed)) > most_distance + ZENO_SKIN)
        return false;
    *position = pushed;
    return true;
}
