#include "sim/world/shapes.h"

static const double TOUCH_METRES = 1e-6;

enum {
    MOST_ADVANCES = 32
};

double zeno_enter_sphere(zeno_position start, zeno_position motion, double radius)
{
    double outside = start.x * start.x + start.y * start.y + start.z * start.z - radius * radius;
    if (outside <= 0.0)
        return 0.0;
    double approach = -(start.x * motion.x + start.y * motion.y + start.z * motion.z);
    double speed_squared = motion.x * motion.x + motion.y * motion.y + motion.z * motion.z;
    double discriminant = approach * approach - speed_squared * outside;
    return approach > 0.0 && discriminant >= 0.0 ? outside / (approach + sqrt(discriminant)) : ZENO_NO_TOUCH;
}

double zeno_enter_capsule(zeno_position start, zeno_position motion, double radius, double length)
{
    double side =
        zeno_enter_sphere((zeno_position){start.x, 0.0, start.z}, (zeno_position){motion.x, 0.0, motion.z}, radius);
    if (side > 1.0)
        return ZENO_NO_TOUCH;
    double height = start.y + motion.y * side;
    if (height >= 0.0 && height <= length)
        return side;
    if (height > length)
        start.y -= length;
    return zeno_enter_sphere(start, motion, radius);
}

static double enter_sharp_box(zeno_position start, zeno_position motion, zeno_vector half_extent, zeno_position *normal)
{
    const double starts[] = {start.x, start.y, start.z};
    const double motions[] = {motion.x, motion.y, motion.z};
    const double halves[] = {(double)half_extent.x, (double)half_extent.y, (double)half_extent.z};
    double enter = 0.0;
    double leave = 1.0;
    *normal = (zeno_position){0};
    for (int axis = 0; axis < 3; axis++) {
        if (motions[axis] == 0.0) {
            leave = fabs(starts[axis]) <= halves[axis] ? leave : -1.0;
            continue;
        }
        double side = motions[axis] > 0.0 ? -1.0 : 1.0;
        double at_face = (side * halves[axis] - starts[axis]) / motions[axis];
        if (at_face > enter) {
            enter = at_face;
            *normal = (zeno_position){axis == 0 ? side : 0.0, axis == 1 ? side : 0.0, axis == 2 ? side : 0.0};
        }
        leave = fmin(leave, (-side * halves[axis] - starts[axis]) / motions[axis]);
    }
    return enter <= leave ? enter : ZENO_NO_TOUCH;
}

static double beyond(double offset, float half)
{
    return offset - fmin(fmax(offset, (double)-half), (double)half);
}

/* The distance to a box is convex along a line, so Newton's method never steps past the first touch. */
double zeno_enter_box(zeno_position start, zeno_position motion, zeno_vector half_extent, float radius,
                      zeno_position *normal)
{
    double fraction =
        enter_sharp_box(start, motion, zeno_vector_add(half_extent, (zeno_vector){radius, radius, radius}), normal);
    for (int advance = 0; advance < MOST_ADVANCES && fraction <= 1.0; advance++) {
        zeno_position out = {beyond(start.x + motion.x * fraction, half_extent.x),
                             beyond(start.y + motion.y * fraction, half_extent.y),
                             beyond(start.z + motion.z * fraction, half_extent.z)};
        double distance = sqrt(out.x * out.x + out.y * out.y + out.z * out.z);
        if (distance > TOUCH_METRES)
            *normal = (zeno_position){out.x / distance, out.y / distance, out.z / distance};
        if (distance <= (double)radius + TOUCH_METRES)
            return fraction;
        double approach = -(normal->x * motion.x + normal->y * motion.y + normal->z * motion.z);
        fraction = approach > 0.0 ? fraction + (distance - (double)radius) / approach : ZENO_NO_TOUCH;
    }
    return ZENO_NO_TOUCH;
}
