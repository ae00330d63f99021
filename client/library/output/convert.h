/* Converts between the simulation's types and those of the public API. */
#ifndef ZENO_LIBRARY_CONVERT_H
#define ZENO_LIBRARY_CONVERT_H

#include "wire/snapshot.h"
#include "zeno/client.h"

static inline zeno_xyz zeno_xyz_of(zeno_position position)
{
    return (zeno_xyz){position.x, position.y, position.z};
}

static inline zeno_xyz zeno_xyz_of_vector(zeno_vector vector)
{
    return (zeno_xyz){(double)vector.x, (double)vector.y, (double)vector.z};
}

static inline zeno_position zeno_position_of(zeno_xyz xyz)
{
    return (zeno_position){xyz.x, xyz.y, xyz.z};
}

static inline uint32_t zeno_public_id(zeno_player_id id)
{
    return id == ZENO_NO_PLAYER ? ZENO_CLIENT_NOBODY : id;
}

static inline zeno_player_id zeno_player_id_of(uint32_t public_id)
{
    return public_id < ZENO_MOST_PLAYER_IDS ? (zeno_player_id)public_id : ZENO_NO_PLAYER;
}

/* False for a NaN too. */
static inline bool zeno_xyz_is_within(zeno_xyz point, double metres)
{
    return fabs(point.x) + fabs(point.y) + fabs(point.z) < metres;
}

#endif
