#include "sim/world/arrow_curve.h"

static const double MOST_SAG_METRES = 0.01;

enum {
    MOST_SEGMENTS = 16
};

static double distance_between(zeno_position a, zeno_position b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y) + (b.z - a.z) * (b.z - a.z));
}

zeno_position zeno_chest_of(zeno_position position, float height)
{
    position.y += 0.75 * (double)height;
    return position;
}

zeno_arrow_curve zeno_arrow_curve_make(zeno_position from, zeno_position to, float arc)
{
    double x = to.x - from.x;
    double y = to.y - from.y;
    double z = to.z - from.z;
    double level = sqrt(x * x + z * z);

    /* The chord turned a quarter turn upward in its own vertical plane. A vertical chord has no such plane, and takes
     * that of the x axis. */
    bool vertical = level < 1e-9;
    zeno_position control = zeno_position_between(from, to, 0.5);
    control.x -= (double)arc * y * (vertical ? 1.0 : x / level);
    control.y += (double)arc * level;
    control.z -= (double)arc * y * (vertical ? 0.0 : z / level);
    return (zeno_arrow_curve){{from, control, to}};
}

zeno_position zeno_arrow_curve_point(const zeno_arrow_curve *curve, double t)
{
    const zeno_position *p = curve->points;
    double first = (1.0 - t) * (1.0 - t);
    double middle = 2.0 * t * (1.0 - t);
    double last = t * t;
    return (zeno_position){first * p[0].x + middle * p[1].x + last * p[2].x,
                           first * p[0].y + middle * p[1].y + last * p[2].y,
                           first * p[0].z + middle * p[1].z + last * p[2].z};
}

uint32_t zeno_arrow_curve_segments(const zeno_arrow_curve *curve, double span)
{
    zeno_position middle = zeno_position_between(curve->points[0], curve->points[2], 0.5);
    double sag = 0.5 * (double)zeno_vector_length(zeno_position_offset(middle, curve->points[1])) * span * span;
    uint32_t count = 1;
    while (count < MOST_SEGMENTS && sag > MOST_SAG_METRES * count * count)
        count++;
    return count;
}

zeno_vector zeno_arrow_curve_direction(const zeno_arrow_curve *curve, double t)
{
    const zeno_position *p = curve->points;
    zeno_vector tangent =
        zeno_position_offset(zeno_position_between(p[0], p[1], t), zeno_position_between(p[1], p[2], t));
    return zeno_vector_direction(tangent, (zeno_vector){0.0f, 0.0f, -1.0f});
}

zeno_game_time zeno_arrow_flight_time(const zeno_arrow_rules *kind, zeno_position from, zeno_position to,
                                      uint32_t tick_rate)
{
    if (kind->speed <= 0.0f) {
        zeno_game_time time = zeno_game_time_of(kind->flight_seconds, tick_rate);
        return time > 0 ? time : ZENO_FULL_SPEED;
    }
    /* Not rounded to a tick, so that the speed is the same over every distance and a target can be led. */
    const double longest = 1e15;
    double time = distance_between(from, to) / (double)kind->speed * tick_rate * ZENO_FULL_SPEED + 0.5;
    if (!(time < longest))
        return (zeno_game_time)longest;
    return time >= 1.0 ? (zeno_game_time)time : 1;
}

zeno_position zeno_arrow_reach(const zeno_arrow_rules *kind, zeno_position from, zeno_position target)
{
    double distance = distance_between(from, target);
    if (distance <= (double)kind->range)
        return target;
    /* When squaring overflows, a nearer point in the same direction serves as well. */
    for (int shrinking = 0; shrinking < 2 && isinf(distance); shrinking++) {
        target = zeno_position_between(from, target, 1e-100);
        distance = distance_between(from, target);
    }
    return zeno_position_between(from, target, (double)kind->range / distance);
}
