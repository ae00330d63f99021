/* One arrow's tick: it homes, is slowed by bubbles, and ends at the first thing that it touches, which is the map, a
 * mover, or a player as they move. It needs no world, so the server and a victim's client run the same code. */
#ifndef ZENO_SIM_WORLD_ARROW_SWEEP_H
#define ZENO_SIM_WORLD_ARROW_SWEEP_H

#include "sim/world/bubbles.h"
#include "sim/world/grid.h"
#include "sim/world/rewind.h"
#include "sim/world/world.h"

/* All that an arrow meets during a tick. */
typedef struct zeno_arrow_scene {
    const zeno_rules *rules;
    const zeno_collision *collision;
    const zeno_solid_source *solids; /* NULL if there are none */
    const zeno_bubbles *bubbles;
    zeno_past past;

    /* The players that it may hit: those in the grid, or with no grid the one. */
    const zeno_grid *grid;
    const zeno_player *players; /* by id, for their teams; only with a grid */
    zeno_player_id only_player;
} zeno_arrow_scene;

typedef struct zeno_arrow_end {
    zeno_position position;
    double t;
    bool hit;
    zeno_player_id victim; /* ZENO_NO_PLAYER for the map, or with no hit */
    uint32_t entity;       /* the mover that it hit, if any */
} zeno_arrow_end;

/* Moves a flying arrow, and clears `flying` if it ends. Only then does the result say anything. */
zeno_arrow_end zeno_arrow_fly(zeno_arrow *arrow, const zeno_arrow_scene *scene);

static inline bool zeno_arrow_moves_victim(const zeno_arrow_rules *kind)
{
    return kind->knockback > 0.0f || kind->stun_seconds > 0.0f;
}

/* The knockback or the stun of a kind that moves its victim. */
zeno_command zeno_arrow_hit_command(const zeno_arrow_rules *kind, zeno_player_id victim, zeno_player_id shooter,
                                    zeno_vector direction);

#endif
