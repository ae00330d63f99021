/* The simulation's values as a recording's whole numbers. */
#ifndef ZENO_REPLAY_CAPTURE_UNITS_H
#define ZENO_REPLAY_CAPTURE_UNITS_H

#include "recording/view.h"

static inline int32_t zeno_capture_whole(double value)
{
    if (!(fabs(value) < INT32_MAX))
        return value < 0.0 ? -INT32_MAX : INT32_MAX;
    return (int32_t)(value < 0.0 ? value - 0.5 : value + 0.5);
}

static inline void zeno_capture_position(int32_t *numbers, zeno_position position)
{
    numbers[0] = zeno_capture_whole(position.x * ZENO_VIEW_UNITS_PER_METRE);
    numbers[1] = zeno_capture_whole(position.y * ZENO_VIEW_UNITS_PER_METRE);
    numbers[2] = zeno_capture_whole(position.z * ZENO_VIEW_UNITS_PER_METRE);
}

static inline int32_t zeno_capture_angle(float degrees)
{
    return zeno_capture_whole((double)degrees * ZENO_VIEW_UNITS_PER_DEGREE);
}

static inline void zeno_capture_vector(int32_t *numbers, zeno_vector vector)
{
    zeno_capture_position(numbers, zeno_position_moved((zeno_position){0}, vector));
}

static inline void zeno_capture_seconds(int32_t *numbers, double seconds)
{
    numbers[0] = zeno_capture_whole(floor(seconds));
    numbers[1] = zeno_capture_whole((seconds - floor(seconds)) * ZENO_VIEW_ONE);
}

#endif
