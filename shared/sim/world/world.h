/* The whole simulated state of a match, and the one function that steps it. A world does no I/O, reads no clock and
 * allocates nothing after it is created. Others may read its fields; only commands and inputs change them, apart from
 * the entities.
 *
 * One tick is: zeno_world_clear_events, zeno_world_step, the game mode, zeno_world_apply_commands. */
#ifndef ZENO_SIM_WORLD_WORLD_H
#define ZENO_SIM_WORLD_WORLD_H

#include "sim/world/arrow_curve.h"
#include "sim/world/body.h"
#include "sim/world/entities.h"
#include "sim/world/event.h"
#include "sim/world/kind_map.h"
#include "sim/world/timeline.h"

typedef struct zeno_player {
    bool present;
    uint16_t generation; /* rises each time the id is given to somebody */
    zeno_body body;
    zeno_input input;      /* as last stepped; yaw and pitch are here */
    zeno_time_scale scale; /* during the last tick */
    uint32_t solids_hash;  /* these two: from their last step's outcome */
    float turn_degrees;
    zeno_tick arrival_tick; /* the world's tick when they were last added, teleported or respawned */
    uint8_t arrivals;       /* counts those, and wraps; never reset */
    int32_t health;
    int32_t score;
    uint32_t deaths;
    int32_t fields[ZENO_PLAYER_FIELD_COUNT];
    uint8_t audiences[ZENO_PLAYER_FIELD_COUNT];            /* each a zeno_audience */
    zeno_game_time arrow_cooldowns[ZENO_MOST_ARROW_KINDS]; /* what remains, in the player's own game time */
    zeno_tick skills_ready[ZENO_MOST_SKILLS];              /* the first tick on which each may be cast */
} zeno_player;

typedef struct zeno_arrow {
    bool flying;
    bool was_slowed; /* by a bubble */
    uint32_t id;     /* counts the world's shots from 0 */
    uint8_t kind;
    uint16_t tag;
    zeno_player_id owner;  /* ZENO_NO_PLAYER once they have left */
    zeno_player_id target; /* whom it homes on; ZENO_NO_PLAYER once they have died or left */
    zeno_tick fired_tick;  /* the first on which it flies: that of an input's shot, or the one after a command's */
    float arc;
    zeno_arrow_curve curve;
    zeno_game_time flown;
    zeno_game_time flight_time;
    zeno_position position;
    uint32_t rewind;        /* in ZENO_REWIND_STEPS, less any ticks on which everybody was frozen */
    uint32_t target_deaths; /* the target's count at the shot, which tells that life from a later one */
} zeno_arrow;

typedef struct zeno_world_options {
    const zeno_collision *collision; /* outlives the world */
    const zeno_rules *rules;         /* copied */
    uint32_t player_capacity;        /* at most ZENO_MOST_PLAYER_IDS */
    uint32_t arrow_capacity;         /* at most 65,535 */
    zeno_tick start_tick;
    const zeno_step *step; /* optional; outlives the world */
    zeno_parts parts;      /* the map's; they outlive the world */
} zeno_world_options;

typedef struct zeno_world {
    zeno_tick tick;        /* the last that was stepped */
    zeno_time_scale scale; /* the world's, during that tick */
    uint32_t step_faults;  /* every bit that a zeno_body_outcome has had */
    zeno_game_time game_time;
    zeno_rules rules;
    zeno_move_context move_context;
    const zeno_step *step; /* the game's, or NULL */
    zeno_timeline timeline;
    int32_t fields[ZENO_MATCH_FIELD_COUNT];

    zeno_player *players; /* by id */
    uint32_t player_capacity;
    zeno_player_id *present; /* the ids in use, ascending */
    uint32_t present_count;

    zeno_entities *entities;
    zeno_touches *touches; /* by id: what the game's step was told of on the last tick; NULL without a step */

    zeno_arrow *arrows; /* by slot */
    uint32_t arrow_capacity;
    uint16_t *flying; /* the slots in use, oldest arrow first */
    uint32_t flying_count;
    uint32_t arrows_fired;
    uint32_t arrows_refused; /* because the pool was full */

    /* What has happened since zeno_world_clear_events. Every command that took effect is listed, in order, and none
     * that did not. */
    zeno_event *events;
    uint32_t event_count;
    zeno_command *applied;
    uint32_t applied_count;

    struct zeno_world_internals *internals;
} zeno_world;

/* Returns NULL when out of memory. */
zeno_world *zeno_world_create(const zeno_world_options *options);
void zeno_world_destroy(zeno_world *world);

/* Adds a player under a free id, not yet alive; a ZENO_COMMAND_RESPAWN puts them on the map. */
void zeno_world_add_player(zeno_world *world, zeno_player_id id);
void zeno_world_remove_player(zeno_world *world, zeno_player_id id);

/* Holds from the next step. The tick rate must be the same. Whatever names a kind follows it to its new number, and the
 * caller is given the map to do likewise. A removed kind's arrows expire, and a removed skill's effects run out. */
zeno_kind_map zeno_world_set_rules(zeno_world *world, const zeno_rules *rules);

void zeno_world_clear_events(zeno_world *world);

/* Whether a present player's cast would be accepted on the next step, if nobody else's came first. */
bool zeno_world_may_cast(const zeno_world *world, zeno_player_id id, uint8_t skill);

/* Likewise for a shot, if the step leaves the player as they are. */
bool zeno_world_may_shoot(const zeno_world *world, zeno_player_id id, const zeno_shot *shot);

/* Steps one tick, with an input for each id below `player_capacity`. Each present player's body takes exactly one
 * zeno_body_step, with `inputs[id]` and their scale, and changes in no other way. */
void zeno_world_step(zeno_world *world, const zeno_input *inputs);

/* Returns false, and queues nothing, when the command is unsound, its player is absent or the queue is full. Commands
 * take up room in the queue until the list is cleared, so one that was queued can always be listed. */
bool zeno_world_queue(zeno_world *world, const zeno_command *command);
void zeno_world_apply_commands(zeno_world *world);

/* Makes a world that has just been stepped end its tick as another did, from the commands that the other listed as
 * applied. What the step itself queued is dropped, because the list holds it too. Lists none of them again. Returns
 * false at a command that could not have been queued. */
bool zeno_world_repeat_commands(zeno_world *world, const zeno_command *commands, uint32_t count);

/* How many commands one tick has room for. */
uint32_t zeno_world_command_limit(const zeno_world *world);

/* Whether a command is waiting to be applied. */
bool zeno_world_has_commands(const zeno_world *world);
bool zeno_world_queue_is_half_full(const zeno_world *world);

/* The player with this id, which may be any number; NULL when there is none. */
static inline const zeno_player *zeno_world_player(const zeno_world *world, zeno_player_id id)
{
    return id < world->player_capacity && world->players[id].present ? &world->players[id] : NULL;
}

/* The end of the last tick. */
static inline zeno_moment zeno_world_moment(const zeno_world *world)
{
    return (zeno_moment){world->entities->parts, world->rules.tick_rate, (double)world->tick, (double)world->game_time};
}

/* The solids during the last tick. Returns `source`, or NULL if there are none. */
const zeno_solid_source *zeno_world_solids(const zeno_world *world, zeno_solid_source *source);

/* An entity in its public form, with a carried one where its carrier holds it. */
zeno_entity zeno_world_entity(const zeno_world *world, const zeno_entity_state *state);

/* Covers every named field that a later step can read. */
uint64_t zeno_world_hash(const zeno_world *world);

/* The same without where players stood on earlier ticks, which is most of the cost. For hashing every tick. */
uint64_t zeno_world_quick_hash(const zeno_world *world);

#endif
