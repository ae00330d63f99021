/* The time bubbles that run during one tick, and what they do to players and arrows. */
#ifndef ZENO_SIM_WORLD_BUBBLES_H
#define ZENO_SIM_WORLD_BUBBLES_H

#include "sim/world/arrow_curve.h"
#include "sim/world/entity.h"

/* A bubble's entity outlasts it by this long, because clients draw arrows and players in the past. */
#define ZENO_BUBBLE_LINGER_SECONDS 1.0f

typedef struct zeno_bubble {
    zeno_vector centre;
    float radius;
    zeno_time_scale scale; /* with the base scale in it */
    zeno_player_id exempt;
} zeno_bubble;

/* Set `count` to 0 to empty it. */
typedef struct zeno_bubbles {
    uint32_t count;
    zeno_bubble items[ZENO_MOST_BUBBLES];
} zeno_bubbles;

/* Whether the entity is a bubble whose last tick is before this one. */
static inline bool zeno_bubble_has_ended(const zeno_entity_state *state, zeno_tick tick)
{
    return state->bubble && tick >= state->effect.end;
}

/* Adds the entity if it is a bubble that runs during `tick`. No result depends on the order. */
void zeno_bubbles_add(zeno_bubbles *bubbles, const zeno_entity_state *state, const zeno_timeline *timeline,
                      zeno_tick tick);

/* The scale of a player who starts the tick with their feet at `position`, and who has `outside` in no bubble. */
zeno_time_scale zeno_bubbles_scale(const zeno_bubbles *bubbles, zeno_position position, zeno_player_id player,
                                   zeno_time_scale outside);

/* How far along a curve an arrow has got. */
typedef struct zeno_flight {
    const zeno_arrow_curve *curve;
    zeno_position position;
    zeno_game_time flown, flight_time;
} zeno_flight;

/* The game time that an arrow gains during the tick, which may lead past the end of its flight. It is `outside` unless
 * a bubble slows the arrow. The tick is cut at each rim that the arrow enters. */
zeno_game_time zeno_bubbles_advance(const zeno_bubbles *bubbles, const zeno_flight *flight, zeno_time_scale outside);

#endif
