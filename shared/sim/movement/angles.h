/* The trigonometry that slopes need, from + - * / and sqrt alone, so that it gives the same bits everywhere. */
#ifndef ZENO_SIM_MOVEMENT_ANGLES_H
#define ZENO_SIM_MOVEMENT_ANGLES_H

/* For 0 to 90 degrees. */
double zeno_slope_cosine(float degrees);

/* The angle above level, from -90 to 90, whose sine is given. */
float zeno_slope_degrees(float sine);

#endif
