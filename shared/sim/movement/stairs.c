/* A step is whatever lies between two walkable grounds that are at most `step_height` apart in height. All of it bears
 * a walker, however steep, so it is crossed at the walker's own pace. A steep place is known to be part of a step by
 * striding on from it to the other ground. Heights are those of the points that the capsule touches, since its round
 * foot would otherwise add to its reach. */
#include "sim/movement/controller.h"

enum {
    MOST_PROBES = 48,
    PROBES_PER_STEP = 16,
};

/* How far over a rim, in metres, the capsule has to be for the rim to bear it. */
static const float LEAST_OVERHANG = 0.002f;

/* A stride that is cut shorter than this, in metres, has only used up the slack of the skin. */
static const float LEAST_ADVANCE = 0.0005f;

static const float HEIGHT_SLACK = 0.0005f;

/* A face seems to reach up to this share of the radius past its edge, since a gap is only known to within rounding. */
static const float FACE_SLACK_SHARE = 0.05f;

/* The plane that a step's height is measured from. */
typedef struct step_base {
    zeno_position point;
    zeno_vector normal;
} step_base;

/* Where a stride has set the capsule down. */
typedef struct foothold {
    zeno_footing footing;
    zeno_contact contact;
    float height; /* of the contact, above the base */
    bool walkable;
} foothold;

static zeno_position touched_point(const zeno_controller *controller, zeno_position position, zeno_vector normal)
{
    position.y += (double)controller->capsule.radius;
    return zeno_position_moved(position, zeno_vector_scale(normal, -(controller->capsule.radius + ZENO_SKIN)));
}

static float height_above(const step_base *base, zeno_position point)
{
    return zeno_vector_dot(zeno_position_offset(base->point, point), base->normal) / base->normal.y;
}

/* How far the capsule is below the place where it would stand on the base. */
static float depth_below(const zeno_controller *controller, const step_base *base, zeno_position position)
{
    return -height_above(base, touched_point(controller, position, base->normal));
}

/* The base is level across the step, and follows the ground only along it, as a kerb follows a hill. */
static step_base base_of(const zeno_controller *controller, const zeno_footing *ground, zeno_vector step_normal)
{
    zeno_position point = touched_point(controller, ground->position, ground->normal);
    point.y += (double)ground->rim_drop;
    zeno_vector along = zeno_vector_direction(zeno_vector_cross(ground->normal, step_normal), (zeno_vector){0});
    return (step_base){point, zeno_vector_direction(zeno_vector_add_scaled(ZENO_UP, along, -along.y), ZENO_UP)};
}

/* Ground that rises towards a step counts up to the step's foot, which the round foot keeps the capsule away from. */
static void raise_to_foot(const zeno_controller *controller, step_base *base, const zeno_footing *ground,
                          zeno_vector step_normal)
{
    zeno_position foot = touched_point(controller, ground->position, step_normal);
    foot.y -= (double)height_above(&(step_base){base->point, ground->normal}, foot);
    if (height_above(base, foot) > 0.0f)
        base->point = foot;
}

/* On a steep place the footing keeps the base, so that the next tick measures from the same ground. */
static foothold foothold_at(const zeno_controller *controller, const step_base *base, zeno_position position,
                            const zeno_contact *contact)
{
    foothold hold = {.contact = *contact};
    hold.walkable = zeno_footing_at(controller, position, &hold.contact, true, &hold.footing);
    hold.height = height_above(base, touched_point(controller, position, hold.contact.normal));
    if (!hold.walkable)
        hold.footing = (zeno_footing){position, base->normal, depth_below(controller, base, position)};
    return hold;
}

static float most_height(const zeno_controller *controller, bool walkable)
{
    float slack = walkable ? HEIGHT_SLACK : FACE_SLACK_SHARE * controller->capsule.radius;
    return controller->context->rules.step_height + slack;
}

/* `sense` is 1 on the way up and -1 on the way down. Returns the share of `level` that was made, or 0 if the stride
 * ends on nothing, or too far above or below the base. */
static float stride_on(const zeno_controller *controller, const step_base *base, foothold *hold, zeno_vector level,
                       float sense)
{
    zeno_position start = hold->footing.position;
    float step_height = controller->context->rules.step_height;
    float depth = depth_below(controller, base, start);
    zeno_stride stride = {
        .motion = zeno_lifted_onto(level, base->normal),
        .across = zeno_vector_scale(zeno_vector_horizontal(hold->contact.normal), -sense),
        .obstacle = hold->contact.triangle,
        .lift = sense > 0.0f ? zeno_greater(step_height + depth, 0.0f) : 0.0f,
        .drop = HEIGHT_SLACK + (sense > 0.0f ? 0.0f : step_height + controller->capsule.radius - depth),
    };
    zeno_position end = start;
    zeno_contact contact;
    float made = zeno_take_stride(controller, &end, &stride, &contact);
    if (made == 0.0f || (made < 1.0f && made * zeno_vector_length(level) < LEAST_ADVANCE))
        return 0.0f;
    foothold next = foothold_at(controller, base, end, &contact);
    if (sense * next.height > most_height(controller, next.walkable))
        return 0.0f;
    *hold = next;
    return made;
}

/* Follows the fall line, in strides that are too short to miss a tread and that end where a face would pass the limit.
 */
static bool leads_to_ground(const zeno_controller *controller, const step_base *base, foothold hold, float sense)
{
    float limit = most_height(controller, false);
    float longest = FLT_MAX;
    for (int probe = 0; probe < MOST_PROBES && !hold.walkable; probe++) {
        zeno_vector outward = zeno_vector_horizontal(hold.contact.normal);
        float run = hold.contact.normal.y / zeno_greater(zeno_vector_length(outward), ZENO_PARALLEL_SINE);
        float length = zeno_greater(0.25f * controller->capsule.radius, run * limit / PROBES_PER_STEP);
        if (hold.contact.on_face)
            length = zeno_lesser(length, run * (limit - HEIGHT_SLACK - sense * hold.height));
        length = zeno_greater(zeno_lesser(length, longest), LEAST_OVERHANG);

        zeno_vector level = zeno_vector_scale(zeno_vector_direction(outward, (zeno_vector){0}), -sense * length);
        if (stride_on(controller, base, &hold, level, sense) > 0.0f)
            continue;
        if (length == LEAST_OVERHANG)
            return false;
        longest = 0.5f * length;
    }
    return hold.walkable;
}

/* Returns the share of `level` that was made. */
static float step_up(const zeno_controller *controller, const step_base *base, foothold *hold, zeno_vector level)
{
    foothold next = *hold;
    float made = stride_on(controller, base, &next, level, 1.0f);
    if (made == 0.0f || !leads_to_ground(controller, base, next, 1.0f))
        return 0.0f;
    *hold = next;
    return made;
}

float zeno_climb_step(const zeno_controller *controller, zeno_footing *ground, zeno_position position,
                      zeno_vector motion, const zeno_contact *wall)
{
    float length = zeno_vector_length(motion);
    if (length == 0.0f || wall->normal.y < -0.5f)
        return 0.0f;
    step_base base = base_of(controller, ground, wall->normal);
    raise_to_foot(controller, &base, ground, wall->normal);
    foothold hold = {.footing.position = position, .contact = *wall};

    /* A short stride meets each step of a staircase by itself, however fast the character is. */
    float share = zeno_lesser(0.75f * controller->capsule.radius / length, 1.0f);
    share *= step_up(controller, &base, &hold, zeno_vector_scale(motion, share));
    if (share == 0.0f) {
        /* A slow or glancing stride does not get over the rim, and a long one may end on the next step. */
        zeno_vector outward = zeno_vector_direction(zeno_vector_horizontal(wall->normal), (zeno_vector){0});
        if (step_up(controller, &base, &hold, zeno_vector_scale(outward, -LEAST_OVERHANG)) == 0.0f)
            return 0.0f;
        share = zeno_lesser(LEAST_OVERHANG / length, 1.0f);
    }
    *ground = hold.footing;
    return share;
}

/* Gives back the height that a walk has gained over `ground`, or over its base where that falls, and no more. */
static bool slide_to_ground(const zeno_controller *controller, const step_base *base, zeno_footing *ground,
                            zeno_position position, zeno_vector normal)
{
    zeno_vector travel = zeno_position_offset(ground->position, position);
    float gain = zeno_greater(travel.y, zeno_vector_dot(travel, base->normal) / base->normal.y);
    zeno_vector downhill = zeno_vector_add_scaled((zeno_vector){.y = -1.0f}, normal, normal.y);
    float loss = zeno_lesser(-downhill.y, -zeno_vector_dot(downhill, base->normal) / base->normal.y);
    if (loss < ZENO_PARALLEL_SINE)
        return false;
    zeno_vector motion = zeno_vector_scale(downhill, (zeno_greater(gain, 0.0f) + HEIGHT_SLACK) / loss);
    zeno_sweep slide = zeno_controller_sweep(controller, &position, motion);
    return slide.blocked && zeno_footing_at(controller, position, &slide.contact, true, ground);
}

bool zeno_ground_from_steep_face(const zeno_controller *controller, zeno_footing *ground, zeno_position position,
                                 const zeno_contact *contact)
{
    step_base base = base_of(controller, ground, contact->normal);
    foothold hold = foothold_at(controller, &base, position, contact);
    if (fabsf(hold.height) > most_height(controller, false) ||
        !leads_to_ground(controller, &base, hold, hold.height > 0.0f ? 1.0f : -1.0f))
        return slide_to_ground(controller, &base, ground, position, contact->normal);
    *ground = hold.footing;
    return true;
}
