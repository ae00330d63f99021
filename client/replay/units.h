/* A recording's whole numbers in the client's terms. */
#ifndef ZENO_REPLAY_UNITS_H
#define ZENO_REPLAY_UNITS_H

#include "recording/view.h"
#include "zeno/client.h"

static inline uint32_t zeno_replay_id_of(int32_t shown)
{
    return shown < 0 ? ZENO_CLIENT_NOBODY : (uint32_t)shown;
}

static inline zeno_position zeno_replay_position_of(const int32_t numbers[3])
{
    const double units = ZENO_VIEW_UNITS_PER_METRE;
    return (zeno_position){numbers[0] / units, numbers[1] / units, numbers[2] / units};
}

static inline zeno_vector zeno_replay_vector_of(const int32_t numbers[3])
{
    return zeno_position_offset((zeno_position){0}, zeno_replay_position_of(numbers));
}

#endif
