/* Trigonometry in degrees, from + - * / and sqrt alone, so that every machine gives the same bits. Results are good
 * to about 1e-14, and exact at multiples of 90 degrees. Arguments must be finite. */
#ifndef ZENO_SIM_ANGLE_H
#define ZENO_SIM_ANGLE_H

#include "sim/vector.h"

double zeno_sine(double degrees);
double zeno_cosine(double degrees);

/* The angle from the first axis to the point (along, across), from -180 to 180; 0 for the origin. */
double zeno_angle_of(double across, double along);

/* The yaw that looks along (x, z), from 0 up to but not including 360: 0 is along -z and 90 along -x. */
float zeno_yaw_of(float x, float z);

/* The unit vector that a yaw and a pitch look along. */
zeno_vector zeno_look_direction(float yaw_degrees, float pitch_degrees);

/* Turns about the y axis as a player does, so that -z becomes the way that the yaw looks. */
zeno_position zeno_turned_by_yaw(zeno_position offset, float yaw_degrees);

#endif
