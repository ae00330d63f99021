/* Slow geometry in doubles that shares no code or method with the controller's, to check it against. */
#ifndef ZENO_TESTS_CONTROLLER_REFERENCE_H
#define ZENO_TESTS_CONTROLLER_REFERENCE_H

#include "controller/scene.h"

/* The distance from a segment to the nearest triangle, or `limit` if none is nearer. */
double reference_distance(const scene *level, zeno_position from, zeno_position to, double limit);

#endif
