/* What the files that make up a world share: its private state and the phases of a step. Nobody else should read it,
 * but for recording/state.c, which must carry all that lasts from one tick to the next. */
#ifndef ZENO_SIM_WORLD_INTERNAL_H
#define ZENO_SIM_WORLD_INTERNAL_H

#include "sim/collision/near_solids.h"
#include "sim/world/bubbles.h"
#include "sim/world/grid.h"
#include "sim/world/rewind.h"
#include "sim/world/world.h"

typedef struct zeno_world_internals {
    zeno_history history;
    zeno_player_id first_caster; /* the id from which casts on one tick are tried */
    uint32_t next_arrow_slot;    /* where the search for a free one starts */
    zeno_command *queued;
    uint32_t queued_count;

    uint32_t arrows_ended; /* since the last step began */
    zeno_bubbles bubbles;  /* those of the last step */

    /* Fixed at creation. */
    uint32_t command_limit;
    uint32_t event_capacity;
    double fall_height;

    /* These change the cost of a step and never its result. */
    zeno_move_cache *caches; /* by id */
    zeno_solid_cache *solid_caches;
    zeno_pose_cache poses;
    zeno_grid *grid;
    bool has_had_riders;
} zeno_world_internals;

/* Lists an event about a player, or about ZENO_NO_PLAYER, and returns it for the caller to add to. */
zeno_event *zeno_world_add_event(zeno_world *world, zeno_event_type type, zeno_player_id player);

void zeno_world_take_casts(zeno_world *world, const zeno_input *inputs);
void zeno_world_announce_time_effects(zeno_world *world);

/* Lists the bubbles that run during a tick; and removes those that are long over. */
void zeno_world_find_bubbles(const zeno_world *world, zeno_tick tick, zeno_bubbles *bubbles);
void zeno_world_remove_old_bubbles(zeno_world *world);

/* A player's scale during a tick that they have yet to take. */
zeno_time_scale zeno_world_scale_ahead(const zeno_world *world, zeno_tick tick, zeno_player_id id);

/* Schedules and announces a skill as cast on `tick`. Returns false when there is no room for its effect, or when it has
 * a radius and no caster. */
bool zeno_world_cast(zeno_world *world, zeno_tick tick, uint8_t skill, zeno_player_id caster);

static inline zeno_capsule_shape zeno_world_capsule(const zeno_world *world, zeno_player_id id)
{
    return zeno_body_capsule(&world->players[id].body, &world->rules.movement);
}

/* A claimed rewind as an age in the history, within the rules. Both are in ZENO_REWIND_STEPS. */
uint32_t zeno_world_allowed_rewind(const zeno_world *world, uint32_t rewind);

/* rewind.c. The first notes where a living player is now. The last bounds how far from there, along each axis, a
 * shooter may have seen them. */
void zeno_world_record_player(zeno_world *world, zeno_player_id id);
zeno_past zeno_world_past(const zeno_world *world);
double zeno_world_seen_reach(const zeno_world *world, zeno_player_id id, uint32_t age_ticks);

void zeno_world_shoot(zeno_world *world, zeno_player_id shooter, const zeno_shot *shot);
void zeno_world_fly_arrows(zeno_world *world);

/* Lists an event about the arrow in a slot, which is at `t` on its curve. */
zeno_event *zeno_world_announce_arrow(zeno_world *world, zeno_event_type type, zeno_player_id player, uint16_t slot,
                                      double t);

/* Carries out a ZENO_COMMAND_FIRE. Returns false when its target will not do or the pool is full. */
bool zeno_world_fire(zeno_world *world, const zeno_command *command);
void zeno_world_clear_arrows(zeno_world *world);
void zeno_world_renumber_arrows(zeno_world *world, const zeno_kind_map *map);

/* Clears the owners who have left, and the targets who have died or left, from the arrows in flight. */
void zeno_world_release_arrows(zeno_world *world);

void zeno_world_queue_pushes(zeno_world *world);

/* Drops the queued commands aimed at a player, and takes their name off the rest. */
void zeno_world_forget_commands(zeno_world *world, zeno_player_id id);

/* Drops the queued commands that name a removed kind. */
void zeno_world_renumber_commands(zeno_world *world, const zeno_kind_map *map);

#endif
