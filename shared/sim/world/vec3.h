/* Between the simulation's vectors and those of zeno/entity.h and zeno/step.h. */
#ifndef ZENO_SIM_WORLD_VEC3_H
#define ZENO_SIM_WORLD_VEC3_H

#include "sim/vector.h"
#include "zeno/entity.h"

static inline zeno_vec3 zeno_vec3_of_vector(zeno_vector vector)
{
    return (zeno_vec3){(double)vector.x, (double)vector.y, (double)vector.z};
}

static inline zeno_vec3 zeno_vec3_of_position(zeno_position position)
{
    return (zeno_vec3){position.x, position.y, position.z};
}

static inline zeno_vector zeno_vector_of_vec3(zeno_vec3 value)
{
    return (zeno_vector){(float)value.x, (float)value.y, (float)value.z};
}

static inline zeno_position zeno_position_of_vec3(zeno_vec3 value)
{
    return (zeno_position){value.x, value.y, value.z};
}

#endif
