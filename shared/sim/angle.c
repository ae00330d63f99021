#include "sim/angle.h"

static const double RADIANS_PER_DEGREE = 0.017453292519943295;

/* The Taylor series of the cosine for a `first_power` of 0, and of the sine over x for 1. Converges for |x| <= pi/4. */
static double series(double x, int first_power)
{
    double sum = 1.0;
    for (int power = first_power + 16; power > first_power; power -= 2)
        sum = 1.0 - sum * x * x / (power * (power - 1));
    return sum;
}

static double sine_after_quarter_turns(double degrees, unsigned quarter_turns)
{
    /* fmod and floor never round, so every C library agrees on them. */
    double within_turn = fmod(degrees, 360.0) + (degrees < 0.0 ? 360.0 : 0.0);
    double quarters = floor(within_turn / 90.0 + 0.5);
    double x = (within_turn - quarters * 90.0) * RADIANS_PER_DEGREE;
    unsigned quadrant = (unsigned)quarters + quarter_turns;
    double value = quadrant & 1U ? series(x, 0) : x * series(x, 1);
    return quadrant & 2U ? 0.0 - value : value;
}

double zeno_sine(double degrees)
{
    return sine_after_quarter_turns(degrees, 0);
}

double zeno_cosine(double degrees)
{
    return sine_after_quarter_turns(degrees, 1);
}

/* For a tangent from 0 to 1. Halving the angle twice makes the series short. */
static double arctangent_degrees(double tangent)
{
    for (int halving = 0; halving < 2; halving++)
        tangent /= 1.0 + sqrt(1.0 + tangent * tangent);
    double sum = 0.0;
    for (int power = 21; power > 0; power -= 2)
        sum = 1.0 / power - sum * tangent * tangent;
    return 4.0 * tangent * sum / RADIANS_PER_DEGREE;
}

double zeno_angle_of(double across, double along)
{
    double rise = fabs(across);
    double run = fabs(along);
    if (rise == 0.0 && run == 0.0)
        return 0.0;
    double acute = rise <= run ? arctangent_degrees(rise / run) : 90.0 - arctangent_degrees(run / rise);
    double degrees = along < 0.0 ? 180.0 - acute : acute;
    return across < 0.0 ? -degrees : degrees;
}

float zeno_yaw_of(float x, float z)
{
    double degrees = zeno_angle_of((double)-x, (double)-z);
    float yaw = (float)(degrees < 0.0 ? degrees + 360.0 : degrees);
    return yaw < 360.0f ? yaw : 0.0f;
}

zeno_vector zeno_look_direction(float yaw_degrees, float pitch_degrees)
{
    double level = zeno_cosine((double)pitch_degrees);
    return (zeno_vector){(float)(0.0 - zeno_sine((double)yaw_degrees) * level), (float)zeno_sine((double)pitch_degrees),
                         (float)(0.0 - zeno_cosine((double)yaw_degrees) * level)};
}

zeno_position zeno_turned_by_yaw(zeno_position offset, float yaw_degrees)
{
    if (yaw_degrees == 0.0f)
        return offset;
    double sine = zeno_sine((double)yaw_degrees);
    double cosine = zeno_cosine((double)yaw_degrees);
    return (zeno_position){offset.x * cosine + offset.z * sine, offset.y, offset.z * cosine - offset.x * sine};
}
