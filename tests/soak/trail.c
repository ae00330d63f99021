#include "soak/trail.h"

void trail_add(void *state, zeno_position from, zeno_position to)
{
    trail *sweeps = state;
    if (sweeps->count == TRAIL_MOST_LEGS || point_equal(from, to))
        return;
    sweeps->legs[sweeps->count].from = from;
    sweeps->legs[sweeps->count++].to = to;
}

/* Going backwards passes over the sweeps that were only tried. */
bool trail_leads(const trail *sweeps, const reference *map, reference_shape shape, point from, point to)
{
    for (uint32_t i = sweeps->count; i-- > 0 && !point_equal(from, to);) {
        if (!point_equal(sweeps->legs[i].to, to))
            continue;
        if (!reference_is_clear(map, shape, sweeps->legs[i].from, to))
            return false;
        to = sweeps->legs[i].from;
    }
    return point_equal(from, to) || reference_is_clear(map, shape, from, to);
}
