/* The simulation's two clocks, both integers. Ticks are real time and never stop. Game time is scaled time, counted in
 * millionths of a tick, so one tick at a time scale of S millionths adds exactly S to it. */
#ifndef ZENO_SIM_TICKS_H
#define ZENO_SIM_TICKS_H

#include <stdint.h>

/* Rises with any change of behaviour. Two programs with different versions cannot predict each other. */
#define ZENO_SIMULATION_VERSION 2

typedef int64_t zeno_tick;
typedef int64_t zeno_game_time;
typedef uint32_t zeno_time_scale;

#define ZENO_FULL_SPEED 1000000

/* `fraction` is from 0 to 1. However small, it stops time only if it is 0. */
static inline zeno_time_scale zeno_time_scale_of(double fraction)
{
    zeno_time_scale scale = (zeno_time_scale)(fraction * ZENO_FULL_SPEED + 0.5);
    return scale == 0 && fraction > 0.0 ? 1 : scale;
}

/* Durations round to the nearest tick. */
static inline zeno_tick zeno_ticks_of(float seconds, uint32_t tick_rate)
{
    return (zeno_tick)((double)seconds * tick_rate + 0.5);
}

static inline zeno_game_time zeno_game_time_of(float seconds, uint32_t tick_rate)
{
    return zeno_ticks_of(seconds, tick_rate) * ZENO_FULL_SPEED;
}

static inline double zeno_game_seconds(double game_time, uint32_t tick_rate)
{
    return game_time / ((double)ZENO_FULL_SPEED * tick_rate);
}

#endif
