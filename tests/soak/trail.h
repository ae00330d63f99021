/* The sweeps that the controller says it made. They are only a hint of where to look for a way from one place to
 * another: the reference checks each leg, and that the legs join up. */
#ifndef ZENO_TESTS_SOAK_TRAIL_H
#define ZENO_TESTS_SOAK_TRAIL_H

#include "soak/reference.h"

enum {
    TRAIL_MOST_LEGS = 32768
};

typedef struct trail {
    uint32_t count;
    struct {
        point from, to;
    } legs[TRAIL_MOST_LEGS];
} trail;

/* A zeno_sweep_listener whose state is a trail. */
void trail_add(void *state, zeno_position from, zeno_position to);

/* Whether the legs hold an unbroken way along which the shape keeps its clearance. */
bool trail_leads(const trail *sweeps, const reference *map, reference_shape shape, point from, point to);

#endif
