#include "soak/mover_judge.h"

static const double MOST_DEPTH = 0.001;
static const double MOST_SLIP = 1e-6;

/* No way within a level is longer, in metres. */
static const double LONGEST_WAY = 60;

static bool is_clear_of(const mover_tick *tick, const mover *item, double seconds, point place, double gap)
{
    point local = mover_to_local(item, seconds, place);
    return reference_is_clear(item->shape, judge_capsule(tick->runner, gap), local, local);
}

static point middle_in(const mover_tick *tick, const mover *item, double seconds, point place)
{
    return mover_to_local(item, seconds, point_raised(place, (double)tick->runner->context->rules.height / 2));
}

static bool is_within(point local, point half)
{
    return fabs(local.x) < half.x && fabs(local.y) < half.y && fabs(local.z) < half.z;
}

bool judge_is_clear_of_movers(const mover_tick *tick, point place, double gap)
{
    for (const mover *item = tick->all->items; item < tick->all->items + tick->all->count; item++) {
        point middle = middle_in(tick, item, tick->to_seconds, place);
        bool is_above_ramp = item->is_ramp && middle.y / item->half.y > middle.x / item->half.x;
        if ((is_within(middle, item->half) && !is_above_ramp) || !is_clear_of(tick, item, tick->to_seconds, place, gap))
            return false;
    }
    return true;
}

static double travel_of(const mover_tick *tick, const mover *item)
{
    return mover_travel(item, tick->from_seconds, tick->to_seconds, tick->step.before.position);
}

/* The player is on the other side of a box, and was too far from its edges to have gone round. */
static bool went_through(const mover_tick *tick, const mover *item)
{
    double way = point_distance(tick->step.before.position, tick->step.after.position);
    for (uint32_t i = 0; i < tick->all->count; i++)
        way += travel_of(tick, &tick->all->items[i]);
    way = lesser(way, LONGEST_WAY);
    point from = middle_in(tick, item, tick->from_seconds, tick->step.before.position);
    point to = middle_in(tick, item, tick->to_seconds, tick->step.after.position);
    point core = point_minus(item->half, (point){way, way, way});
    return !item->is_ramp && ((from.x * to.x < 0 && is_within(from, (point){HUGE_VAL, core.y, core.z})) ||
                              (from.y * to.y < 0 && is_within(from, (point){core.x, HUGE_VAL, core.z})));
}

/* Whether nothing else was in the way of a player who kept their place in the mover's frame. */
static bool could_go_along(const mover_tick *tick, const mover *item, double gap)
{
    point from = tick->step.before.position;
    point to = mover_to_world(item, tick->to_seconds, mover_to_local(item, tick->from_seconds, from));
    double travel = travel_of(tick, item);
    double bulge = item->path[0].yaw_degrees != item->path[1].yaw_degrees ? travel : 0;
    for (const mover *other = tick->all->items; other < tick->all->items + tick->all->count; other++)
        if (other != item &&
            !is_clear_of(tick, other, tick->from_seconds, from, travel + travel_of(tick, other) + 0.01))
            return false;
    return judge_has_room(tick->runner, from, to, gap + bulge);
}

static bool has_slipped(const mover_tick *tick, const mover *item)
{
    const judged_step *step = &tick->step;
    bool is_idle = step->before.grounded && zeno_vector_is_zero(step->before.velocity) && step->input.x == 0 &&
                   step->input.z == 0 && !step->jumped;
    if (!is_idle || step->before.mount != item->id)
        return false;
    double slip = point_distance(mover_to_local(item, tick->from_seconds, step->before.position),
                                 mover_to_local(item, tick->to_seconds, step->after.position));
    return (slip > MOST_SLIP || !step->after.grounded) && could_go_along(tick, item, 0.01);
}

static fault judge_mover(const mover_tick *tick, const mover *item)
{
    if (tick->step.after.crusher == item->id)
        return could_go_along(tick, item, MOST_DEPTH) ? FAULT_CRUSHED : FAULT_NONE;
    if (tick->step.after.crusher == 0 && went_through(tick, item))
        return FAULT_THROUGH_MOVER;
    return has_slipped(tick, item) ? FAULT_SLIPPED : FAULT_NONE;
}

fault judge_mover_tick(const mover_tick *tick)
{
    const judged_step *step = &tick->step;
    fault found = judge_way(tick->runner, step->before.position, step->after.position);
    if (found == FAULT_NONE && step->after.crusher == 0 &&
        !judge_is_clear_of_movers(tick, step->after.position, -MOST_DEPTH))
        found = FAULT_INSIDE_MOVER;
    for (uint32_t i = 0; found == FAULT_NONE && step->before.crusher == 0 && i < tick->all->count; i++)
        found = judge_mover(tick, &tick->all->items[i]);
    return found;
}
