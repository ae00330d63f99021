#include "sim/movement/angles.h"

#include <math.h>
#include <stddef.h>

static const double RADIANS_PER_DEGREE = 0.017453292519943295;

double zeno_slope_cosine(float degrees)
{
    double radians = (double)degrees * RADIANS_PER_DEGREE;
    double sum = 1.0;
    for (int power = 20; power > 0; power -= 2)
        sum = 1.0 - sum * radians * radians / (power * (power - 1));
    return sum;
}

/* The arc-tangent's series converges quickly for the tangent of a quarter of the angle. */
float zeno_slope_degrees(float sine)
{
    static const double TERMS[] = {1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0};
    double cosine_square = 1.0 - (double)sine * (double)sine;
    double half = (double)sine / (1.0 + sqrt(cosine_square > 0.0 ? cosine_square : 0.0));
    double quarter = half / (1.0 + sqrt(1.0 + half * half));
    double sum = 0.0;
    for (size_t i = 0; i < sizeof TERMS / sizeof *TERMS; i++)
        sum = TERMS[i] - sum * quarter * quarter;
    return (float)(quarter * sum * (4.0 / RADIANS_PER_DEGREE));
}
