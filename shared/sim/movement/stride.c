/* One stride over an obstacle: the capsule is lifted, carried on and set down. */
#include "sim/movement/controller.h"

enum {
    MOST_TURNS = 48
};

/* A contact whose normal rises more than this is under the capsule, and one that falls more than the other is over it.
 */
static const float FOOT_NORMAL_Y = 0.001f;
static const float CEILING_NORMAL_Y = -0.5f;

/* A wall is beside the way if a slide along it keeps this share of the headway. */
static const float LEAST_HEADWAY = 0.1f;

/* A slide turns off its wall by this factor, which also clears a wall that leans by up to 8 degrees. */
static const float SLIDE_VEER = 1.01f;

/* What the capsule's straight side touches is at least a radius below the top of its head. */
static bool can_duck(const zeno_controller *controller, zeno_vector normal, float room_below)
{
    return normal.y <= FOOT_NORMAL_Y && room_below > (normal.y > -FOOT_NORMAL_Y ? controller->capsule.radius : 0.0f);
}

/* Down along what is overhead. Half a radius at a time cannot miss an opening, which the round ends make a radius high.
 */
static float duck(const zeno_controller *controller, zeno_position *position, zeno_vector motion,
                  const zeno_contact *overhead, bool *landed)
{
    zeno_vector normal = overhead->normal;
    float closing = -zeno_vector_dot(motion, normal);
    float depth = 0.5f * controller->capsule.radius;
    float room = zeno_greater(-normal.y, 0.0f) * depth;
    float share = closing < room ? 1.0f : room > 0.0f ? room / closing : 0.0f;
    zeno_vector way = zeno_vector_scale(motion, share);
    way.y -= closing < room ? depth * closing / room : depth;
    /* A lift that grazed the lower edge has left the capsule in the skin, where it would catch on that edge. */
    way = zeno_vector_add_scaled(way, normal, zeno_greater(ZENO_SKIN - overhead->gap, 0.0f));
    zeno_sweep sweep = zeno_controller_sweep(controller, position, way);
    *landed = sweep.blocked && sweep.contact.normal.y > FOOT_NORMAL_Y;
    return share * sweep.fraction;
}

/* Slides along walls beside the way and ducks under what is across it. Returns the share of the motion that was made,
 * or -1 if the obstacle itself still bars the way. */
static float carry(const zeno_controller *controller, zeno_position *position, const zeno_stride *stride, double floor)
{
    zeno_vector motion = stride->motion;
    float least_headway = LEAST_HEADWAY * zeno_vector_dot(motion, stride->across);
    float left = 1.0f;
    bool landed = false;
    for (int turn = 0; turn < MOST_TURNS && left > 0.0f && !landed; turn++) {
        zeno_sweep sweep = zeno_controller_sweep(controller, position, zeno_vector_scale(motion, left));
        left *= 1.0f - sweep.fraction;
        zeno_vector normal = sweep.contact.normal;
        if (left == 1.0f && sweep.contact.triangle == stride->obstacle && turn == 0)
            return -1.0f;
        if (!sweep.blocked || sweep.contact.triangle == stride->obstacle)
            break;
        zeno_vector outward = zeno_vector_direction(zeno_vector_horizontal(normal), (zeno_vector){0});
        zeno_vector aside = zeno_vector_add_scaled(motion, outward, -zeno_vector_dot(motion, normal) * SLIDE_VEER);
        if (normal.y > CEILING_NORMAL_Y && zeno_vector_dot(aside, stride->across) > least_headway &&
            zeno_vector_dot(aside, normal) >= 0.0f)
            motion = aside;
        else if (can_duck(controller, normal, (float)(position->y - floor)))
            left *= 1.0f - duck(controller, position, zeno_vector_scale(motion, left), &sweep.contact, &landed);
        else
            break;
    }
    return 1.0f - left;
}

zeno_stride_result zeno_take_stride(const zeno_controller *controller, zeno_position *position,
                                    const zeno_stride *stride, zeno_contact *contact, float *share)
{
    double start_y = position->y;
    zeno_controller_sweep(controller, position, (zeno_vector){.y = stride->lift});
    float made = carry(controller, position, stride, start_y + (double)ZENO_SKIN);
    if (made < 0.0f)
        return ZENO_STRIDE_WALLED;
    if (made < 1.0f && made * zeno_vector_length(zeno_vector_horizontal(stride->motion)) < ZENO_LEAST_ADVANCE)
        return ZENO_STRIDE_BLOCKED;

    float reach = (float)(position->y - start_y) - made * stride->motion.y + stride->drop;
    zeno_sweep drop = zeno_controller_sweep(controller, position, (zeno_vector){.y = -zeno_greater(reach, ZENO_SKIN)});
    *contact = drop.contact;
    *share = made;
    return drop.blocked ? ZENO_STRIDE_MADE : ZENO_STRIDE_MISSED;
}
