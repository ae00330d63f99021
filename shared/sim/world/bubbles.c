#include "sim/world/bubbles.h"

#include "sim/world/shapes.h"

/* An arrow this many metres outside a rim is in the bubble, since the rim is found on chords of its curve. */
static const float RIM_METRES = 0.02f;

void zeno_bubbles_add(zeno_bubbles *bubbles, const zeno_entity_state *state, const zeno_timeline *timeline,
                      zeno_tick tick)
{
    const zeno_time_effect *effect = &state->effect;
    if (!state->bubble || state->disabled || tick < effect->start || tick >= effect->end ||
        bubbles->count == ZENO_MOST_BUBBLES)
        return;
    bubbles->items[bubbles->count++] =
        (zeno_bubble){state->position, 0.5f * state->extent.x, zeno_timeline_apply_base(timeline, tick, effect->scale),
                      effect->caster_exempt ? effect->caster : ZENO_NO_PLAYER};
}

static zeno_position from_centre(const zeno_bubble *bubble, zeno_position position)
{
    return zeno_position_moved(position, zeno_vector_scale(bubble->centre, -1.0f));
}

static zeno_time_scale scale_at(const zeno_bubbles *bubbles, zeno_position position, float margin,
                                zeno_player_id player, zeno_time_scale scale)
{
    for (const zeno_bubble *bubble = bubbles->items; bubble < bubbles->items + bubbles->count; bubble++) {
        zeno_position offset = from_centre(bubble, position);
        double radius = (double)(bubble->radius + margin);
        if (bubble->scale < scale && (bubble->exempt != player || player == ZENO_NO_PLAYER) &&
            offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <= radius * radius)
            scale = bubble->scale;
    }
    return scale;
}

zeno_time_scale zeno_bubbles_scale(const zeno_bubbles *bubbles, zeno_position position, zeno_player_id player,
                                   zeno_time_scale outside)
{
    return scale_at(bubbles, position, 0.0f, player, outside);
}

/* The share of the way from `first_t` to `last_t` at which the curve first enters a bubble that is slower than `scale`,
 * which then becomes that bubble's; or ZENO_NO_TOUCH. */
static double find_rim(const zeno_bubbles *bubbles, const zeno_arrow_curve *curve, zeno_position from, double first_t,
                       double last_t, zeno_time_scale *scale)
{
    uint32_t count = zeno_arrow_curve_segments(curve, last_t - first_t);
    for (uint32_t index = 0; index < count; index++) {
        zeno_position to = zeno_arrow_curve_point(curve, first_t + (last_t - first_t) * (index + 1) / count);
        zeno_position motion = {to.x - from.x, to.y - from.y, to.z - from.z};
        double first = ZENO_NO_TOUCH;
        zeno_time_scale entered = *scale;
        for (const zeno_bubble *bubble = bubbles->items; bubble < bubbles->items + bubbles->count; bubble++) {
            double touch = bubble->scale < *scale
                               ? zeno_enter_sphere(from_centre(bubble, from), motion, (double)bubble->radius)
                               : ZENO_NO_TOUCH;
            if (touch <= 1.0 && (touch < first || (touch == first && bubble->scale < entered))) {
                first = touch;
                entered = bubble->scale;
            }
        }
        if (first <= 1.0) {
            *scale = entered;
            return (index + first) / count;
        }
        from = to;
    }
    return ZENO_NO_TOUCH;
}

zeno_game_time zeno_bubbles_advance(const zeno_bubbles *bubbles, const zeno_flight *flight, zeno_time_scale outside)
{
    zeno_time_scale scale = scale_at(bubbles, flight->position, RIM_METRES, ZENO_NO_PLAYER, outside);
    zeno_position position = flight->position;
    zeno_game_time gained = 0;
    double left = 1.0; /* of the tick */
    /* Each rim lowers the scale, so none is met twice. */
    for (uint32_t rims = 0; rims < bubbles->count && scale > 0; rims++) {
        double flown = (double)(flight->flown + gained);
        double span = fmin(left * scale, (double)flight->flight_time - flown);
        double outer_scale = scale;
        double share = find_rim(bubbles, flight->curve, position, flown / (double)flight->flight_time,
                                (flown + span) / (double)flight->flight_time, &scale);
        if (share > 1.0)
            break;
        gained += (zeno_game_time)ceil(span * share);
        left -= span * share / outer_scale;
        position =
            zeno_arrow_curve_point(flight->curve, (double)(flight->flown + gained) / (double)flight->flight_time);
    }
    return gained + (zeno_game_time)(left * scale);
}
