/* The distance from a segment to a triangle, by comparing every pair of their parts. */
#ifndef ZENO_TESTS_SOAK_DISTANCE_H
#define ZENO_TESTS_SOAK_DISTANCE_H

#include "soak/point.h"

typedef struct facet {
    point corners[3];
    point normal; /* 0 when it has no area */
} facet;

facet facet_of(point a, point b, point c);

/* The shortest vector from the triangle to the segment; 0 where they cross. */
point facet_offset(const facet *triangle, point from, point to);

#endif
