#include "sim/world/internal.h"

#include "sim/world/vec3.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const double FALL_DEPTH_METRES = 20.0;

enum {
    /* A push, a kill, a score and a respawn, and as many again for a mode's and an operator's own. */
    COMMANDS_PER_PLAYER = 8,
    COMMANDS_PER_ARROW = 3,
    SPARE_COMMANDS = 1024,
    /* A cast, a jump, a landing, a fall, a crush and a shot. */
    STEP_EVENTS_PER_PLAYER = 6,
};

static bool allocate(zeno_world *world)
{
    zeno_world_internals *internals = world->internals;
    uint32_t players = world->player_capacity;
    uint32_t arrows = world->arrow_capacity;

    /* A command lists at most itself and a kill, and announces at most one event. */
    internals->command_limit = COMMANDS_PER_PLAYER * players + COMMANDS_PER_ARROW * arrows + SPARE_COMMANDS;
    internals->event_capacity = (STEP_EVENTS_PER_PLAYER + (world->step != NULL ? ZENO_STEP_ACTIONS : 0U)) * players +
                                arrows + 2 * ZENO_MOST_TIME_EFFECTS + internals->command_limit;
    internals->queued = calloc(internals->command_limit, sizeof *internals->queued);
    world->applied = calloc(2 * (size_t)internals->command_limit, sizeof *world->applied);
    world->events = calloc(internals->event_capacity + 1, sizeof *world->events);

    /* One more than is needed, because calloc may answer a size of 0 with NULL. */
    world->players = calloc(players + 1, sizeof *world->players);
    world->present = calloc(players + 1, sizeof *world->present);
    world->arrows = calloc(arrows + 1, sizeof *world->arrows);
    world->flying = calloc(arrows + 1, sizeof *world->flying);
    internals->caches = zeno_move_caches_create(players + 1);
    internals->solid_caches = calloc(players + 1, sizeof *internals->solid_caches);
    internals->grid = zeno_grid_create(players);
    world->entities = calloc(1, sizeof *world->entities);
    world->touches = world->step != NULL ? calloc(players + 1, sizeof *world->touches) : NULL;
    return zeno_history_init(&internals->history, players, world->rules.tick_rate, world->tick) && internals->queued &&
           world->applied && world->events && world->players && world->present && world->arrows && world->flying &&
           internals->caches && internals->solid_caches && internals->grid && world->entities &&
           (world->touches || world->step == NULL);
}

zeno_world *zeno_world_create(const zeno_world_options *options)
{
    assert(options->player_capacity <= ZENO_MOST_PLAYER_IDS && options->arrow_capacity <= UINT16_MAX);
    zeno_world *world = malloc(sizeof *world);
    if (!world)
        return NULL;
    *world = (zeno_world){
        .tick = options->start_tick,
        .scale = ZENO_FULL_SPEED,
        .rules = *options->rules,
        .move_context =
            zeno_move_context_make(options->collision, &options->rules->movement, options->rules->tick_rate),
        .step = options->step,
        .timeline = {.earlier_base = ZENO_FULL_SPEED, .base = ZENO_FULL_SPEED},
        .player_capacity = options->player_capacity,
        .arrow_capacity = options->arrow_capacity,
        .internals = calloc(1, sizeof *world->internals),
    };
    if (!world->internals || !allocate(world)) {
        zeno_world_destroy(world);
        return NULL;
    }
    world->entities->parts = options->parts;
    zeno_vector least;
    zeno_vector most;
    zeno_collision_bounds(options->collision, &least, &most);
    for (uint32_t i = 0; i < options->parts.count; i++) {
        zeno_entity_state placed = {.shape = ZENO_SHAPE_PART, .solid = true, .part = (uint16_t)i};
        least.y = fminf(least.y, zeno_entity_range(&placed, options->parts).least.y);
    }
    world->internals->fall_height = (double)least.y - FALL_DEPTH_METRES;
    return world;
}

void zeno_world_destroy(zeno_world *world)
{
    if (!world)
        return;
    if (world->internals) {
        zeno_history_release(&world->internals->history);
        zeno_grid_destroy(world->internals->grid);
        zeno_move_caches_destroy(world->internals->caches);
        free(world->internals->solid_caches);
        free(world->internals->queued);
        free(world->internals);
    }
    free(world->entities);
    free(world->touches);
    free(world->players);
    free(world->present);
    free(world->arrows);
    free(world->flying);
    free(world->events);
    free(world->applied);
    free(world);
}

/* Where `id` is, or belongs, in the list of those present. */
static uint32_t place_of(const zeno_world *world, zeno_player_id id)
{
    uint32_t place = world->present_count;
    while (place > 0 && world->present[place - 1] >= id)
        place--;
    return place;
}

void zeno_world_add_player(zeno_world *world, zeno_player_id id)
{
    assert(id < world->player_capacity && !world->players[id].present);
    zeno_player *player = &world->players[id];
    *player = (zeno_player){
        .present = true,
        .generation = (uint16_t)(player->generation + 1),
        .scale = zeno_timeline_scale(&world->timeline, world->tick, id),
        .arrival_tick = world->tick,
        .arrivals = (uint8_t)(player->arrivals + 1),
    };
    /* A cache fills only as far as the ground needs. Clearing it makes all of it resident now, so memory stays level.
     */
    memset(&world->internals->caches[id], 0, sizeof *world->internals->caches);
    uint32_t place = place_of(world, id);
    memmove(&world->present[place + 1], &world->present[place], (world->present_count - place) * sizeof id);
    world->present[place] = id;
    world->present_count++;
}

const zeno_solid_source *zeno_world_solids(const zeno_world *world, zeno_solid_source *source)
{
    *source = (zeno_solid_source){zeno_solids_search_pool,
                                  world->entities,
                                  world->entities->parts,
                                  world->rules.tick_rate,
                                  world->tick,
                                  world->game_time,
                                  world->scale,
                                  NULL};
    return world->entities->solids.count > 0 ? source : NULL;
}

zeno_entity zeno_world_entity(const zeno_world *world, const zeno_entity_state *state)
{
    const zeno_player *carrier = zeno_world_player(world, state->carrier);
    zeno_moment moment = zeno_world_moment(world);
    return carrier != NULL
               ? zeno_entity_of_state(state, &moment, carrier->body.character.position, carrier->input.yaw_degrees)
               : zeno_entity_of_state(state, &moment, (zeno_position){0}, 0.0f);
}

/* A player may go farther than an entity may lie. */
static float within_bounds(double coordinate)
{
    return fminf(fmaxf((float)coordinate, -ZENO_MOST_ENTITY_COORDINATE), ZENO_MOST_ENTITY_COORDINATE);
}

static bool names_player(const zeno_entity_state *state, zeno_player_id id)
{
    return state->carrier == id || (state->bubble && state->effect.caster == id);
}

static void put_down(const zeno_world *world, zeno_entity_state *state, zeno_player_id carrier)
{
    if (state->bubble && state->effect.caster == carrier)
        state->effect.caster = ZENO_NO_PLAYER;
    if (state->carrier != carrier)
        return;
    zeno_entity carried = zeno_world_entity(world, state);
    state->carrier = ZENO_NO_PLAYER;
    state->position = (zeno_vector){within_bounds(carried.position.x), within_bounds(carried.position.y),
                                    within_bounds(carried.position.z)};
    state->yaw_degrees = fmodf((float)carried.yaw_degrees, 360.0f);
}

static void drop_entities(zeno_world *world, zeno_player_id carrier)
{
    for (uint32_t index = 0; index < world->entities->limit; index++) {
        const zeno_entity_slot *held = &world->entities->slots[index];
        if (!held->present || !(names_player(&held->state, carrier) ||
                                (held->next_tick != ZENO_NEVER && names_player(&held->next, carrier))))
            continue;
        zeno_entity_slot slot = *held;
        put_down(world, &slot.state, carrier);
        put_down(world, &slot.next, carrier);
        slot.since = world->tick + 1;
        zeno_entities_put(world->entities, &slot);
    }
}

void zeno_world_remove_player(zeno_world *world, zeno_player_id id)
{
    assert(zeno_world_player(world, id));
    drop_entities(world, id);
    world->players[id].present = false;
    world->players[id].body.alive = false;
    uint32_t place = place_of(world, id);
    world->present_count--;
    memmove(&world->present[place], &world->present[place + 1], (world->present_count - place) * sizeof id);

    zeno_timeline_forget_caster(&world->timeline, id);
    zeno_world_release_arrows(world);
    zeno_world_forget_commands(world, id);
}

zeno_kind_map zeno_world_set_rules(zeno_world *world, const zeno_rules *rules)
{
    assert(rules->tick_rate == world->rules.tick_rate);
    zeno_kind_map map = zeno_kind_map_between(&world->rules, rules);
    for (uint32_t index = 0; index < world->present_count; index++) {
        zeno_player *player = &world->players[world->present[index]];
        zeno_kind_map_move_cooldowns(&map, player->arrow_cooldowns, player->skills_ready);
    }
    zeno_world_renumber_arrows(world, &map);
    zeno_world_renumber_commands(world, &map);
    zeno_timeline_renumber(&world->timeline, &map);
    world->rules = *rules;
    world->move_context = zeno_move_context_make(world->move_context.collision, &rules->movement, rules->tick_rate);
    return map;
}

void zeno_world_clear_events(zeno_world *world)
{
    world->event_count = 0;
    world->applied_count = 0;
    zeno_entities_clear_changes(world->entities);
}
