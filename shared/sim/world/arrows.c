#include "sim/world/internal.h"

static zeno_position chest_of(const zeno_world *world, zeno_player_id id)
{
    return zeno_body_chest(&world->players[id].body, &world->rules.movement);
}

zeno_event *zeno_world_announce_arrow(zeno_world *world, zeno_event_type type, zeno_player_id player, uint16_t slot,
                                      double t)
{
    const zeno_arrow *arrow = &world->arrows[slot];
    zeno_event *event = zeno_world_add_event(world, type, player);
    event->other = type == ZENO_EVENT_ARROW_FIRED ? arrow->target : arrow->owner;
    event->arrow = arrow->id;
    event->arrow_slot = slot;
    event->tag = arrow->tag;
    event->kind = arrow->kind;
    event->position = arrow->position;
    event->vector = zeno_arrow_curve_direction(&arrow->curve, t);
    return event;
}

static bool target_is_good(const zeno_world *world, zeno_player_id shooter, zeno_position from, const zeno_shot *shot)
{
    const zeno_arrow_rules *kind = &world->rules.arrows[shot->kind];
    if (!kind->homing)
        return isfinite(shot->target.x) && isfinite(shot->target.y) && isfinite(shot->target.z);
    const zeno_player *target = zeno_world_player(world, shot->target_player);
    if (!target || !target->body.alive || shot->target_player == shooter)
        return false;
    zeno_vector chord = zeno_position_offset(from, chest_of(world, shot->target_player));
    return zeno_vector_length(chord) <= kind->range;
}

/* A slot that was freed on this tick does not count, so that the tick's events find their arrows in the pool. */
static bool has_room(const zeno_world *world)
{
    return world->flying_count + world->internals->arrows_ended < world->arrow_capacity;
}

/* `cooldown_to_pass` is how much of the cooldown will have run out by the time of the shot. */
static zeno_refusal check_shot(const zeno_world *world, zeno_player_id shooter, const zeno_shot *shot,
                               zeno_time_scale scale, zeno_game_time cooldown_to_pass)
{
    const zeno_player *player = &world->players[shooter];
    if (shot->kind >= world->rules.arrow_kind_count)
        return ZENO_REFUSAL_UNKNOWN_KIND;
    if (!zeno_body_can_act(&player->body, scale) || (player->body.blocked_arrows >> shot->kind & 1))
        return ZENO_REFUSAL_CANNOT_ACT;
    if (player->arrow_cooldowns[shot->kind] > cooldown_to_pass)
        return ZENO_REFUSAL_COOLDOWN;
    if (!target_is_good(world, shooter, chest_of(world, shooter), shot))
        return ZENO_REFUSAL_BAD_TARGET;
    return has_room(world) ? ZENO_REFUSAL_NONE : ZENO_REFUSAL_NO_ROOM;
}

bool zeno_world_may_shoot(const zeno_world *world, zeno_player_id id, const zeno_shot *shot)
{
    zeno_time_scale scale = zeno_world_scale_ahead(world, world->tick + 1, id);
    return check_shot(world, id, shot, scale, scale) == ZENO_REFUSAL_NONE;
}

/* There must be a free slot. The search goes round the pool, so all of one tick's searches make at most one lap. */
static uint16_t take_slot(zeno_world *world)
{
    uint32_t slot = world->internals->next_arrow_slot;
    while (world->arrows[slot].flying)
        slot = (slot + 1) % world->arrow_capacity;
    world->internals->next_arrow_slot = (slot + 1) % world->arrow_capacity;
    world->flying[world->flying_count++] = (uint16_t)slot;
    return (uint16_t)slot;
}

uint32_t zeno_world_allowed_rewind(const zeno_world *world, uint32_t rewind)
{
    uint32_t most =
        (uint32_t)zeno_ticks_of(world->rules.match.max_rewind_seconds, world->rules.tick_rate) * ZENO_REWIND_STEPS;
    return zeno_history_age_of(&world->internals->history, world->tick, rewind < most ? rewind : most);
}

static void launch(zeno_world *world, zeno_tick tick, zeno_player_id shooter, zeno_position from, const zeno_shot *shot)
{
    const zeno_arrow_rules *kind = &world->rules.arrows[shot->kind];
    zeno_position to = kind->homing ? chest_of(world, shot->target_player) : zeno_arrow_reach(kind, from, shot->target);
    uint16_t slot = take_slot(world);
    world->arrows[slot] = (zeno_arrow){
        .flying = true,
        .id = world->arrows_fired++,
        .kind = shot->kind,
        .tag = shot->tag,
        .owner = shooter,
        .target = kind->homing ? shot->target_player : ZENO_NO_PLAYER,
        .target_deaths = kind->homing ? world->players[shot->target_player].deaths : 0,
        .fired_tick = tick,
        .arc = kind->arc,
        .curve = zeno_arrow_curve_make(from, to, kind->arc),
        .flight_time = zeno_arrow_flight_time(kind, from, to, world->rules.tick_rate),
        .position = from,
        /* A homing arrow follows its target's present, so judging it against their past would make it miss. */
        .rewind = kind->lag_compensated && !kind->homing ? zeno_world_allowed_rewind(world, shot->rewind) : 0,
    };
    zeno_world_announce_arrow(world, ZENO_EVENT_ARROW_FIRED, shooter, slot, 0.0);
}

void zeno_world_shoot(zeno_world *world, zeno_player_id shooter, const zeno_shot *shot)
{
    zeno_refusal refusal = check_shot(world, shooter, shot, world->players[shooter].scale, 0);
    if (refusal == ZENO_REFUSAL_NONE && shot->vetoed)
        refusal = ZENO_REFUSAL_VETOED;
    if (refusal == ZENO_REFUSAL_NONE) {
        launch(world, world->tick, shooter, chest_of(world, shooter), shot);
        world->players[shooter].arrow_cooldowns[shot->kind] =
            zeno_game_time_of(world->rules.arrows[shot->kind].cooldown_seconds, world->rules.tick_rate);
        return;
    }
    if (refusal == ZENO_REFUSAL_NO_ROOM)
        world->arrows_refused++;
    zeno_event *event = zeno_world_add_event(world, ZENO_EVENT_SHOT_REFUSED, shooter);
    event->kind = shot->kind;
    event->tag = shot->tag;
    event->refusal = refusal;
}

bool zeno_world_fire(zeno_world *world, const zeno_command *command)
{
    /* Clients count their presses from 0, and must not take this arrow for one that they predicted. */
    zeno_shot shot = {.kind = (uint8_t)command->number,
                      .target = command->position,
                      .target_player = command->source,
                      .tag = UINT16_MAX};
    zeno_position from = command->player != ZENO_NO_PLAYER ? chest_of(world, command->player)
                                                           : zeno_position_moved((zeno_position){0}, command->vector);
    if (shot.kind >= world->rules.arrow_kind_count || !target_is_good(world, command->player, from, &shot) ||
        !has_room(world))
        return false;
    launch(world, world->tick + 1, command->player, from, &shot);
    return true;
}

/* The caller takes it off the list of those that fly. */
static void expire(zeno_world *world, uint16_t slot)
{
    zeno_arrow *arrow = &world->arrows[slot];
    arrow->flying = false;
    zeno_world_announce_arrow(world, ZENO_EVENT_ARROW_EXPIRED, ZENO_NO_PLAYER, slot,
                              (double)arrow->flown / (double)arrow->flight_time);
    world->internals->arrows_ended++;
}

void zeno_world_clear_arrows(zeno_world *world)
{
    for (uint32_t index = 0; index < world->flying_count; index++)
        expire(world, world->flying[index]);
    world->flying_count = 0;
}

void zeno_world_renumber_arrows(zeno_world *world, const zeno_kind_map *map)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < world->flying_count; index++) {
        uint16_t slot = world->flying[index];
        uint8_t kind = map->arrows[world->arrows[slot].kind];
        if (kind == ZENO_NO_KIND) {
            expire(world, slot);
        } else {
            world->arrows[slot].kind = kind;
            world->flying[kept++] = slot;
        }
    }
    world->flying_count = kept;
}

void zeno_world_release_arrows(zeno_world *world)
{
    for (uint32_t index = 0; index < world->flying_count; index++) {
        zeno_arrow *arrow = &world->arrows[world->flying[index]];
        const zeno_player *target = zeno_world_player(world, arrow->target);
        if (!target || target->deaths != arrow->target_deaths)
            arrow->target = ZENO_NO_PLAYER;
        if (!zeno_world_player(world, arrow->owner))
            arrow->owner = ZENO_NO_PLAYER;
    }
}
