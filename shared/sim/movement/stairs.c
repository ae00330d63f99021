/* A step is whatever lies between two walkable grounds that are at most `step_height` apart in height. All of it bears
 * a walker, however steep, so it is crossed at the walker's own pace. A steep place is known to be part of a step by
 * striding on from it to the other ground. Heights are those of the points that the capsule touches, since its round
 * foot would otherwise add to its reach. */
#include "sim/movement/controller.h"
#include "sim/movement/planes.h"

enum {
    MOST_PROBES = 48,
    PROBES_PER_STEP = 16,
};

/* How far over a rim, in metres, the capsule has to be for the rim to bear it. */
static const float LEAST_OVERHANG = 0.002f;

static const float HEIGHT_SLACK = 0.0005f;

/* A capsule that has grazed a rim is up to 0.5 mm into its skin, so the next step seems that much higher. */
static const float TOP_SLACK = 0.00075f;

/* A face seems to reach up to this share of the radius past its edge, since a gap is only known to within rounding. */
static const float FACE_SLACK_SHARE = 0.05f;

/* A slide veers this much off its face, so as not to catch on the seams in it. */
static const float SLIDE_CLEARANCE = 0.003f;

/* How far a capsule that rests on a steep face may be above the floor beside it, in metres. */
static const float MOST_HOVER = 0.0015f;

/* Ground that is steeper than this along a step is more likely a chamfer that runs into a wall than a hill. */
static const float MOST_BASE_SINE = 0.25f;

/* A steep face that is turned further than this from a step, seen from above, stands beside it. */
static const float BANK_COSINE = 0.7f;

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
    float share;  /* of the stride that led here */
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
    float tilt = zeno_greater(zeno_lesser(along.y, MOST_BASE_SINE), -MOST_BASE_SINE);
    return (step_base){point, zeno_vector_direction(zeno_vector_add_scaled(ZENO_UP, along, -tilt), ZENO_UP)};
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

static zeno_vector outward_of(const zeno_contact *contact)
{
    return zeno_vector_direction(zeno_vector_horizontal(contact->normal), (zeno_vector){0});
}

static bool is_on_bank(const foothold *hold, const zeno_contact *step)
{
    return !hold->walkable && zeno_vector_dot(outward_of(&hold->contact), outward_of(step)) < BANK_COSINE;
}

static float most_height(const zeno_controller *controller, bool walkable)
{
    float slack = walkable ? TOP_SLACK : FACE_SLACK_SHARE * controller->capsule.radius;
    return controller->context->rules.step_height + slack;
}

static float level_distance(zeno_position from, zeno_position to)
{
    return zeno_vector_length(zeno_vector_horizontal(zeno_position_offset(from, to)));
}

/* The way down along steep faces. */
static zeno_vector downhill_of(const zeno_planes *faces)
{
    zeno_vector downhill = zeno_planes_clip(faces, (zeno_vector){.y = -1.0f});
    for (int i = 0; i < faces->count; i++)
        downhill = zeno_vector_add_scaled(downhill, faces->normals[i], SLIDE_CLEARANCE);
    return downhill;
}

/* `sense` is 1 on the way up and -1 on the way down. A stride that ends too far above or below the base has missed. */
static zeno_stride_result stride_on(const zeno_controller *controller, const step_base *base, foothold *hold,
                                    zeno_vector level, float sense)
{
    zeno_position start = hold->footing.position;
    float step_height = controller->context->rules.step_height;
    float depth = depth_below(controller, base, start);
    zeno_stride stride = {
        .motion = zeno_lifted_onto(level, base->normal),
        .across = zeno_vector_scale(hold->contact.normal, -sense),
        .obstacle = hold->contact.triangle,
        .lift = sense > 0.0f ? zeno_greater(step_height + depth, 0.0f) : 0.0f,
        .drop = HEIGHT_SLACK + (sense > 0.0f ? 0.0f : step_height + controller->capsule.radius - depth),
    };
    zeno_position end = start;
    zeno_contact contact;
    float made = 0.0f;
    zeno_stride_result result = zeno_take_stride(controller, &end, &stride, &contact, &made);
    if (result != ZENO_STRIDE_MADE)
        return result;
    foothold next = foothold_at(controller, base, end, &contact);
    if (is_on_bank(&next, &hold->contact)) {
        /* A bank bears nobody, so the stride ends where a slide down it meets the step. */
        zeno_vector downhill = downhill_of(&(zeno_planes){1, {next.contact.normal}});
        float fall = zeno_greater((float)(end.y - start.y) - made * stride.motion.y, 0.0f) + stride.drop;
        zeno_sweep slide = zeno_controller_sweep(controller, &end, zeno_vector_scale(downhill, fall / -downhill.y));
        next = foothold_at(controller, base, end, &slide.contact);
        bool is_ahead = zeno_vector_dot(zeno_position_offset(start, end), level) > 0.0f &&
                        level_distance(start, end) <= zeno_vector_length(level) + HEIGHT_SLACK;
        if (!slide.blocked || !is_ahead || (next.walkable && sense > 0.0f && end.y < start.y + (double)HEIGHT_SLACK))
            return ZENO_STRIDE_MISSED;
    }
    if (sense * next.height > most_height(controller, next.walkable && sense > 0.0f))
        return ZENO_STRIDE_MISSED;
    *hold = next;
    hold->share = made;
    return ZENO_STRIDE_MADE;
}

/* Too short to miss a tread, and no farther than where a face would pass the limit. */
static float probe_length(const zeno_controller *controller, const foothold *hold, float sense)
{
    float limit = most_height(controller, false);
    zeno_vector normal = hold->contact.normal;
    float run = normal.y / zeno_greater(zeno_vector_length(zeno_vector_horizontal(normal)), ZENO_PARALLEL_SINE);
    float length = zeno_greater(0.25f * controller->capsule.radius, run * limit / PROBES_PER_STEP);
    return hold->contact.on_face ? zeno_lesser(length, run * (limit - HEIGHT_SLACK - sense * hold->height)) : length;
}

/* Follows the fall line. */
static bool leads_to_ground(const zeno_controller *controller, const step_base *base, foothold hold, float sense)
{
    float longest = FLT_MAX;
    for (int probe = 0; probe < MOST_PROBES && !hold.walkable; probe++) {
        float length = zeno_greater(zeno_lesser(probe_length(controller, &hold, sense), longest), LEAST_OVERHANG);
        zeno_vector level = zeno_vector_scale(outward_of(&hold.contact), -sense * length);
        zeno_stride_result result = stride_on(controller, base, &hold, level, sense);
        if (result == ZENO_STRIDE_MISSED && length > LEAST_OVERHANG)
            longest = 0.5f * length;
        else if (result != ZENO_STRIDE_MADE)
            return false;
    }
    return hold.walkable;
}

/* Returns the share of `level` that was made, or less than 0 if no other stride would get past the same face either. */
static float step_up(const zeno_controller *controller, const step_base *base, foothold *hold, zeno_vector level)
{
    foothold next = *hold;
    zeno_stride_result result = stride_on(controller, base, &next, level, 1.0f);
    if (result != ZENO_STRIDE_MADE)
        return result == ZENO_STRIDE_WALLED ? -1.0f : 0.0f;
    /* A drop grazes the rim that a stride has barely crossed, and ends on the floor again, inside the skin. */
    zeno_vector travel = zeno_position_offset(hold->footing.position, next.footing.position);
    if (next.walkable && next.contact.on_face &&
        -zeno_vector_dot(travel, outward_of(&hold->contact)) < ZENO_LEAST_ADVANCE)
        return 0.0f;
    if (!leads_to_ground(controller, base, next, 1.0f))
        return next.contact.on_face && next.contact.triangle == hold->contact.triangle ? -1.0f : 0.0f;
    *hold = next;
    return next.share;
}

float zeno_climb_step(const zeno_controller *controller, zeno_footing *ground, zeno_position position,
                      zeno_vector motion, const zeno_contact *wall, bool beside_wall)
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
    if (share < 0.0f)
        return 0.0f;
    if (share == 0.0f) {
        /* A slow or glancing stride does not get over the rim, and a long one may end on the next step. */
        zeno_vector outward = outward_of(wall);
        share = LEAST_OVERHANG / length;
        if (step_up(controller, &base, &hold, zeno_vector_scale(outward, -LEAST_OVERHANG)) <= 0.0f &&
            (!beside_wall || step_up(controller, &base, &hold, zeno_vector_scale(motion, share)) <= 0.0f))
            return 0.0f;
    }
    *ground = hold.footing;
    return zeno_lesser(share, 1.0f);
}

bool zeno_is_out_of_reach(const zeno_controller *controller, const zeno_footing *ground, zeno_position position,
                          const zeno_contact *rim)
{
    step_base base = base_of(controller, ground, rim->normal);
    return height_above(&base, touched_point(controller, position, rim->normal)) > most_height(controller, true);
}

/* Slides down `faces` to give back the height that a walk has gained over `ground`, or over its base where that falls,
 * and no more. Returns whether it ended on a `contact`. */
static bool slide_back(const zeno_controller *controller, const zeno_footing *ground, const zeno_planes *faces,
                       zeno_position *position, zeno_contact *contact)
{
    zeno_vector normal = faces->normals[0];
    zeno_vector up = base_of(controller, ground, normal).normal;
    zeno_vector travel = zeno_position_offset(ground->position, *position);
    float gain = zeno_greater(zeno_greater(travel.y, zeno_vector_dot(travel, up) / up.y), 0.0f);
    zeno_vector downhill = downhill_of(faces);
    float loss = zeno_lesser(-downhill.y, -zeno_vector_dot(downhill, up) / up.y);
    if (loss < ZENO_PARALLEL_SINE)
        return false;

    /* On a face that is nearly upright, the least error sideways is a large one in height. */
    float hover = MOST_HOVER + 0.5f * HEIGHT_SLACK / zeno_greater(normal.y, SLIDE_CLEARANCE);
    zeno_sweep slide = zeno_controller_sweep(controller, position, zeno_vector_scale(downhill, (gain + hover) / loss));
    *contact = slide.contact;
    return slide.blocked;
}

/* Moves `ground` to `position` if `contact` is ground within reach, or part of a step. */
static bool stand_at(const zeno_controller *controller, zeno_footing *ground, zeno_position position,
                     const zeno_contact *contact)
{
    step_base base = base_of(controller, ground, contact->normal);
    foothold hold = foothold_at(controller, &base, position, contact);
    if (hold.walkable ? hold.footing.rim_drop > 0.0f && hold.height > most_height(controller, true)
                      : fabsf(hold.height) > most_height(controller, false) ||
                            !leads_to_ground(controller, &base, hold, hold.height > 0.0f ? 1.0f : -1.0f))
        return false;
    *ground = hold.footing;
    return true;
}

bool zeno_ground_from_steep_face(const zeno_controller *controller, zeno_footing *ground, zeno_position position,
                                 zeno_contact contact)
{
    /* A slide would take a slow walker who has just begun to climb back to the floor. */
    bool is_climbing = ground->rim_drop < 0.0f && position.y >= ground->position.y;
    if (is_climbing && stand_at(controller, ground, position, &contact))
        return true;
    float farthest = level_distance(ground->position, position) + HEIGHT_SLACK;
    zeno_planes faces = {1, {contact.normal}};
    zeno_position end = position;
    zeno_contact met;
    while (faces.count <= 2 && slide_back(controller, ground, &faces, &end, &met)) {
        if (met.normal.y > SLIDE_CLEARANCE && level_distance(ground->position, end) <= farthest &&
            stand_at(controller, ground, end, &met))
            return true;
        faces.normals[faces.count++] = met.normal;
    }
    return !is_climbing && stand_at(controller, ground, position, &contact);
}
