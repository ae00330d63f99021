#include "sim/world/internal.h"

#include "base/prefetch.h"
#include "sim/angle.h"

/* Returns whether time passes for anybody. */
static bool scale_time(zeno_world *world)
{
    world->scale = zeno_timeline_scale(&world->timeline, world->tick, ZENO_NO_PLAYER);
    world->game_time += world->scale;
    for (uint32_t index = 0; index < world->present_count; index++)
        world->players[world->present[index]].scale = world->scale;

    /* Only a caster can have a scale of their own. */
    bool passes = world->scale > 0;
    for (uint32_t index = 0; index < world->timeline.effect_count; index++) {
        zeno_player_id caster = world->timeline.effects[index].caster;
        if (caster != ZENO_NO_PLAYER) {
            world->players[caster].scale = zeno_timeline_scale(&world->timeline, world->tick, caster);
            passes = passes || world->players[caster].scale > 0;
        }
    }
    const zeno_bubbles *bubbles = &world->internals->bubbles;
    zeno_world_find_bubbles(world, world->tick, &world->internals->bubbles);
    for (uint32_t index = 0; bubbles->count > 0 && index < world->present_count; index++) {
        zeno_player *player = &world->players[world->present[index]];
        player->scale =
            zeno_bubbles_scale(bubbles, player->body.character.position, world->present[index], player->scale);
    }
    return passes;
}

static void cool_arrows(zeno_player *player)
{
    for (uint32_t kind = 0; kind < ZENO_MOST_ARROW_KINDS; kind++) {
        zeno_game_time remaining = player->arrow_cooldowns[kind] - player->scale;
        player->arrow_cooldowns[kind] = remaining > 0 ? remaining : 0;
    }
}

typedef struct touch_search {
    zeno_touches *touches;
    zeno_capsule_shape capsule;
} touch_search;

static void test_touch(void *context, const zeno_entity_state *state)
{
    const touch_search *search = context;
    zeno_touches_test(search->touches, state, search->capsule);
}

static void find_touches(zeno_world *world, zeno_player_id id)
{
    touch_search search = {&world->touches[id], zeno_world_capsule(world, id)};
    search.touches->count = 0;
    if (world->entities->predicted_count > 0 && world->players[id].body.alive && world->players[id].scale > 0)
        zeno_entities_search(world->entities, search.capsule.feet, (double)search.capsule.radius, test_touch, &search);
}

static void add_actions(zeno_world *world, zeno_player_id id, uint32_t actions)
{
    const zeno_player *player = &world->players[id];
    for (uint8_t action = 0; actions >> action != 0; action++) {
        if ((actions >> action & 1) == 0)
            continue;
        zeno_event *event = zeno_world_add_event(world, ZENO_EVENT_ACTION, id);
        event->kind = action;
        event->position = zeno_body_chest(&player->body, &world->rules.movement);
        event->vector = zeno_look_direction(player->input.yaw_degrees, player->input.pitch_degrees);
    }
}

static void move_player(zeno_world *world, zeno_player_id id, const zeno_input *input, const zeno_solid_source *solids)
{
    zeno_world_internals *internals = world->internals;
    zeno_player *player = &world->players[id];
    player->input = *input;
    cool_arrows(player);
    if (world->step != NULL && !input->has_touches)
        find_touches(world, id);
    zeno_body_input body_input = {
        .move = input->move,
        .scale = player->scale,
        .solids = solids,
        .solid_cache = &internals->solid_caches[id],
        .step = world->step,
        .parameters = world->rules.parameters,
        .touches = world->step != NULL ? &world->touches[id] : NULL,
        .yaw_degrees = input->yaw_degrees,
        .pitch_degrees = input->pitch_degrees,
        .held = input->buttons,
        .pressed = input->pressed,
    };
    zeno_body_outcome outcome =
        zeno_body_step(&player->body, &internals->caches[id], &body_input, &world->move_context);
    player->solids_hash = outcome.solids_hash;
    player->turn_degrees = outcome.turn_degrees;
    if (!player->body.alive)
        return;

    zeno_world_record_player(world, id);
    world->step_faults |= outcome.faults;
    add_actions(world, id, outcome.actions);
    if (outcome.move.jumped)
        zeno_world_add_event(world, ZENO_EVENT_JUMP, id);
    if (outcome.move.landed)
        zeno_world_add_event(world, ZENO_EVENT_LAND, id);
    if (player->body.character.crusher != ZENO_NO_ENTITY && world->scale > 0)
        zeno_world_add_event(world, ZENO_EVENT_CRUSHED, id)->entity = player->body.character.crusher;
    if (player->body.character.position.y <= internals->fall_height)
        zeno_world_add_event(world, ZENO_EVENT_FELL, id);
}

static void move_players(zeno_world *world, const zeno_input *inputs)
{
    zeno_solid_source source;
    const zeno_solid_source *solids = zeno_world_solids(world, &source);
    if (solids != NULL)
        zeno_solid_source_share_poses(&source, &world->internals->poses);
    for (uint32_t index = 0; index < world->present_count; index++) {
        if (index + 1 < world->present_count) {
            zeno_player_id next = world->present[index + 1];
            zeno_prefetch(&world->players[next], sizeof *world->players);
            zeno_move_cache_prefetch(&world->internals->caches[next]);
        }
        move_player(world, world->present[index], &inputs[world->present[index]], solids);
    }
}

static void take_shots(zeno_world *world, const zeno_input *inputs)
{
    for (uint32_t index = 0; index < world->present_count; index++) {
        zeno_player_id id = world->present[index];
        if (inputs[id].fire)
            zeno_world_shoot(world, id, &inputs[id].shot);
    }
}

void zeno_world_step(zeno_world *world, const zeno_input *inputs)
{
    world->tick++;
    world->internals->arrows_ended = 0;
    zeno_entities_advance(world->entities, world->tick);
    zeno_world_remove_old_bubbles(world);

    /* Casts come first, because one with no wind-up scales this very tick. */
    zeno_world_take_casts(world, inputs);
    zeno_world_announce_time_effects(world);
    if (scale_time(world))
        zeno_history_begin_tick(&world->internals->history, world->tick);

    move_players(world, inputs);

    /* Every shot takes its slot before any arrow ends, so no slot holds two arrows on one tick. */
    take_shots(world, inputs);
    zeno_world_fly_arrows(world);

    if (world->rules.movement.player_collision == ZENO_PLAYER_COLLISION_PUSH)
        zeno_world_queue_pushes(world);
}
