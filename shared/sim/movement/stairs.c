/* A step is climbed by lifting the capsule, moving it on and setting it down. */
#include "sim/movement/controller.h"

/* How far over a rim, in metres, the capsule has to be for the rim to bear it. */
static const float LEAST_OVERHANG = 0.002f;

static const float HEIGHT_SLACK = 0.0005f;

/* Where the ground's plane would touch the skin of a capsule that stood on it squarely. */
static zeno_vector touched_point(const zeno_controller *controller, const zeno_footing *footing, zeno_position origin)
{
    zeno_vector point = zeno_position_offset(origin, footing->position);
    point.y += footing->rim_drop;
    return zeno_vector_add_scaled(point, footing->normal, -(controller->capsule.radius + ZENO_SKIN));
}

/* Heights are those of the surfaces and not of the capsule, whose round foot would otherwise add to its reach. */
static float rise_between(const zeno_controller *controller, const zeno_footing *from, const zeno_footing *to)
{
    zeno_vector span = zeno_vector_subtract(touched_point(controller, to, from->position),
                                            touched_point(controller, from, from->position));
    return zeno_lesser(span.y, zeno_vector_dot(span, from->normal) / from->normal.y);
}

/* `made` is the fraction of `forward` that the lifted capsule had room for. */
static bool step_over(const zeno_controller *controller, zeno_footing *footing, zeno_position lifted,
                      zeno_vector forward, float *made)
{
    *made = zeno_controller_sweep(controller, &lifted, forward).fraction;
    if (*made == 0.0f)
        return false;

    float lift = (float)(lifted.y - footing->position.y);
    zeno_sweep drop = zeno_controller_sweep(controller, &lifted, (zeno_vector){.y = -(lift + HEIGHT_SLACK)});
    zeno_footing top;
    if (!drop.blocked || !zeno_footing_at(controller, lifted, &drop.contact, true, &top))
        return false;

    float rise = rise_between(controller, footing, &top);
    bool got_somewhere = top.rim_drop > 0.0f || rise > 2.0f * HEIGHT_SLACK;
    if (!got_somewhere || rise > controller->context->rules.step_height + HEIGHT_SLACK)
        return false;
    *footing = top;
    return true;
}

bool zeno_climb_step(const zeno_controller *controller, zeno_footing *footing, zeno_vector motion,
                     const zeno_contact *wall, float *share)
{
    float length = zeno_vector_length(motion);
    float lift = controller->context->rules.step_height + footing->rim_drop;
    if (lift == 0.0f || length == 0.0f || wall->normal.y < -0.5f)
        return false;
    zeno_position lifted = footing->position;
    zeno_controller_sweep(controller, &lifted, (zeno_vector){.y = lift});

    /* A short stride meets each step of a staircase by itself, however fast the character is. */
    float stride = zeno_lesser(0.75f * controller->capsule.radius / length, 1.0f);
    float made;
    if (step_over(controller, footing, lifted, zeno_vector_scale(motion, stride), &made)) {
        *share = stride * made;
        return true;
    }

    /* A slow or glancing approach does not get over the rim in one tick, so it is helped that far. */
    zeno_vector outward = zeno_vector_direction(zeno_vector_horizontal(wall->normal), (zeno_vector){0});
    *share = 0.0f;
    return made > 0.0f && footing->rim_drop == 0.0f &&
           step_over(controller, footing, lifted, zeno_vector_scale(outward, -LEAST_OVERHANG), &made);
}
