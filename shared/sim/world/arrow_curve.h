/* An arrow's path: a quadratic Bezier curve. The server and the clients evaluate it with the same code. */
#ifndef ZENO_SIM_WORLD_ARROW_CURVE_H
#define ZENO_SIM_WORLD_ARROW_CURVE_H

#include "sim/rules.h"
#include "sim/ticks.h"
#include "sim/vector.h"

typedef struct zeno_arrow_curve {
    zeno_position points[3];
} zeno_arrow_curve;

/* Where arrows start and what homing arrows follow, for a player whose feet are at `position`. */
zeno_position zeno_chest_of(zeno_position position, float height);

zeno_arrow_curve zeno_arrow_curve_make(zeno_position from, zeno_position to, float arc);
zeno_position zeno_arrow_curve_point(const zeno_arrow_curve *curve, double t);

/* How many straight segments stay close to `span` of the curve's t. One does, unless the flight is only a few ticks. */
uint32_t zeno_arrow_curve_segments(const zeno_arrow_curve *curve, double span);

/* A unit vector, also where the curve has no length. */
zeno_vector zeno_arrow_curve_direction(const zeno_arrow_curve *curve, double t);

/* The game time that a kind takes from `from` to `to`; always above 0. */
zeno_game_time zeno_arrow_flight_time(const zeno_arrow_rules *kind, zeno_position from, zeno_position to,
                                      uint32_t tick_rate);

/* The point within a kind's range that is nearest to `target`. A shot at a point beyond the range flies there. */
zeno_position zeno_arrow_reach(const zeno_arrow_rules *kind, zeno_position from, zeno_position target);

#endif
